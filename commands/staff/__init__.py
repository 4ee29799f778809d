"""Ranks, passwords and keeping order."""
