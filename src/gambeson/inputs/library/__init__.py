"""The user's stored gear and characters: where they are kept, and how they are read."""
