"""The Table: the API of fights, and their pages."""
