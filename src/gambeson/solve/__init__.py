"""Exact odds, chains, volleys, duels and simulation. Nothing here knows a game by name."""
