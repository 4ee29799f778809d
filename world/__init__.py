"""The game itself: rules, records and their presentation."""
