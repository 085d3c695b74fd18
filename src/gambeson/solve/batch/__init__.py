"""Whole fights simulated many runs at once, as arrays of state numbers over cached transitions."""
