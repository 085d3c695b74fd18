"""What a game is: its contract, fields, gear and answers."""
