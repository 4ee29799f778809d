"""The game itself: rules, records and their presentation."""

import world.core.moved  # noqa: F401
