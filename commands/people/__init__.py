"""Finding people, reaching them, and getting around."""
