"""Commands parse, call a service and reply."""

import world.core.moved  # noqa: F401
