"""Evennia's hooks into its two web servers."""

from typing import Any


def at_webserver_root_creation(root: Any) -> Any:
    """The portal serves the static files, and there are no uploads. Whatever reaches the server is Django's."""
    root.children.clear()
    return root


def at_webproxy_root_creation(root: Any) -> Any:
    """Evennia insists on this hook. The portal's own changes are in server.portal.web."""
    return root
