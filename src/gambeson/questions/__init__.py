"""What can be asked: hit, odds, chances, compare, duel, the workshop and the reference."""
