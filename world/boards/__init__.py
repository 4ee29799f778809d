"""Bulletin boards."""
