"""Out-of-character talk across the game."""
