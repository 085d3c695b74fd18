"""The `gambeson` command."""
