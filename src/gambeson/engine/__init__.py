"""What a game is, and how any game's rules become explanations, exact odds and simulations."""
