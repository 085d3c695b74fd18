"""The Library: its API, and its page."""
