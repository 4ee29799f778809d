"""The skirmush command."""
