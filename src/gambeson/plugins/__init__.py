"""Finding games, and checking those that plugins add."""
