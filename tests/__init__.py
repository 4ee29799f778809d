"""Skirmush's tests."""
