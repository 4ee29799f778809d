"""The in-game manual."""
