"""A player's sheet, and the rules' charts."""
