"""The website and the browser client."""

import world.core.moved  # noqa: F401
