"""The games that come with Gambeson. None imports another."""
