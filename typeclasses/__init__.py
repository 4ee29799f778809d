"""Evennia typeclasses."""
