"""A fight as one viewer reads it."""
