"""Rolls, their distributions, and who rolls them."""
