"""Evennia's hooks into its two web servers."""

from typing import Any


def at_webserver_root_creation(root: Any) -> Any:
    """The portal serves the static files, and there are no uploads. All but one address is Django's."""
    from web.scenes import stirring  # Late, since the portal imports this module too.

    root.children.clear()
    root.putChild(stirring.PATH, stirring.Stirred())
    return root


def at_webproxy_root_creation(root: Any) -> Any:
    """Evennia insists on this hook. The portal's own changes are in server.portal.web."""
    return root
