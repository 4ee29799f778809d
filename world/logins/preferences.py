"""Display settings that an account remembers. Evennia applies them to each connection as it logs in."""

from typing import Any

from world.logins import browser

_SAVED = "_saved_protocol_flags"
_CHOSEN_AT_WELCOME = "CHOSEN_AT_WELCOME"


def choose(session: Any, **flags: bool) -> None:
    """Before logging in, the choice waits on the connection for an account to remember it."""
    if session.account:
        _save(session.account, flags)
    else:
        session.update_flags(**{_CHOSEN_AT_WELCOME: {**session.protocol_flags.get(_CHOSEN_AT_WELCOME, {}), **flags}})
    for each in session.account.sessions.all() if session.account else [session]:
        each.update_flags(**flags)
        tell_browser(each)


def carry_over(session: Any, account: Any) -> None:
    """Have an account remember what was chosen at the welcome screen."""
    if chosen := session.protocol_flags.get(_CHOSEN_AT_WELCOME):
        _save(account, chosen)
        session.update_flags(**{_CHOSEN_AT_WELCOME: {}})


def tell_browser(session: Any) -> None:
    if browser.is_browser(session):
        flags = session.protocol_flags
        session.msg(preferences={"screen_reader": flags["SCREENREADER"], "color": not flags["NOCOLOR"]})


def _save(account: Any, flags: dict[str, bool]) -> None:
    account.attributes.add(_SAVED, {**account.attributes.get(_SAVED, {}), **flags})
