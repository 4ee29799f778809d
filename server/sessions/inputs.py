"""Evennia's input functions: what the portal may ask of the server. Every public function here is one."""

from typing import Any

from commands import login
from server import fetching
from server.sessions import dispatch


def greet(session: Any, *credentials: str) -> None:
    """Resume a browser's login, or show the welcome screen."""
    login.greet(session, *credentials)


def text(session: Any, line: str = "", *args: Any, scene: int = 0, **kwargs: Any) -> None:
    """Run a typed line."""
    dispatch.run(session, line, scene)


def fetch(session: Any, what: str, number: int, scene: int, about: dict[str, str]) -> None:
    """Send a page the data that it asks for."""
    fetching.answer(session, what, number, scene, about)


def hang_up(session: Any) -> None:
    """The client has gone."""
    session.sessionhandler.portal_disconnect(session)
