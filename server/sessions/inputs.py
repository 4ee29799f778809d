"""Evennia's input functions: what the portal may ask of the server. Every public function here is one."""

from typing import Any

from commands import login
from server.sessions import dispatch


def greet(session: Any, browser_key: str = "") -> None:
    """Resume a browser's login, or show the welcome screen."""
    login.greet(session, browser_key)


def text(session: Any, line: str = "", *args: Any, **kwargs: Any) -> None:
    """Run a typed line."""
    dispatch.run(session, line)


def hang_up(session: Any) -> None:
    """The client has gone."""
    session.sessionhandler.portal_disconnect(session)
