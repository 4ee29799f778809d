"""Ranks, ownership and the roll of players."""
