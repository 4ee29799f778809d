"""Evennia typeclasses."""

import world.core.moved  # noqa: F401
