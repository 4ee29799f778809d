"""The welcome screen. Ours has no art or color, because it goes out before the client has said what it is."""

from typing import Any

from django.conf import settings

from world.logins import browser, names
from world.present.markup import escape, literal
from world.sheets import library


def ways_in() -> list[str]:
    new = (
        f"New here? Type: create Name password\n  A name has {names.SHORTEST} to {names.LONGEST} characters,"
        " a password at least 8."
    )
    closed = "New here? Only staff can create characters in this game. Ask them for one."
    return [new if settings.SKIRMUSH.registration else closed, "Been here before? Type: connect Name password"]


def sign_out(tabs: list[Any], reason: str = "You signed out in another tab of this browser.") -> None:
    for tab in tabs:
        tab.sessionhandler.logout(tab)
        show(tab, reason)


def show(session: Any, reason: str = "") -> None:
    """The reason is why a browser that was signed in no longer is."""
    lines = [
        "Using a screen reader? Type: screenreader",
        *ways_in(),
        'Put a name with spaces in quotes: connect "Mary Jane" password',
        "WHO shows who is on. QUIT hangs up.",
    ]
    greeting = literal(library.own_text("welcome") or f"Welcome to {settings.SERVERNAME}.")
    session.msg("\n".join([greeting, "", *map(escape, lines)]))
    if browser.is_browser(session):
        why = {"reason": reason} if reason else {}
        session.msg(login={"state": "out", "registration": settings.SKIRMUSH.registration, **why})
