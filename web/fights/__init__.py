"""The list of fights, and their replays."""
