"""A fight at the table, and its file."""
