"""Finding games, and checking a stranger's."""
