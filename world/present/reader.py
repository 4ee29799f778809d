"""What presenters need to know about one connection."""

from typing import Any

from msgspec import Struct

from world.logins.browser import is_browser

STANDARD_WIDTH = 78
NARROWEST = 20
WIDEST = 160


class Reader(Struct, frozen=True):
    width: int = STANDARD_WIDTH
    screen_reader: bool = False
    gmcp: bool = False
    """Whether the client takes data, over GMCP or the websocket."""
    browser: bool = False
    brief: bool = False


def takes_data(session: Any) -> bool:
    return bool(session.protocol_flags.get("OOB"))


def of(session: Any) -> Reader:
    flags = session.protocol_flags
    width = flags.get("SCREENWIDTH", {}).get(0) or STANDARD_WIDTH
    if STANDARD_WIDTH < width <= 80:
        width = STANDARD_WIDTH
    width = min(max(width, NARROWEST), WIDEST)
    return Reader(
        width, bool(flags.get("SCREENREADER")), takes_data(session), is_browser(session), bool(flags.get("BRIEF"))
    )
