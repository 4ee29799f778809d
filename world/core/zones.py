"""Time zones, by the names that people know them by."""

import re
from datetime import datetime
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from world.core.errors import Refused
from world.core.matching import fold, match

UTC = "UTC"
HOW_TO_CHOOSE = "Name the nearest large city that keeps your time, as in: +timezone Europe/London"
# The zones that bear these names keep no summer time, and those who type them do.
_SHORT = {
    "utc gmt": UTC,
    "est edt eastern": "America/New_York",
    "cst cdt central": "America/Chicago",
    "mst mdt mountain": "America/Denver",
    "pst pdt pacific": "America/Los_Angeles",
    "bst uk": "Europe/London",
    "cet cest": "Europe/Paris",
    "aest aedt": "Australia/Sydney",
}


@cache
def _by_name() -> dict[str, str]:
    keys = [key for key in files("tzdata").joinpath("zones").read_text().split() if "/" in key and "Etc/" not in key]
    cities = {key.rpartition("/")[2]: key for key in reversed(keys)} | {key: key for key in keys}
    short = {name: key for names, key in _SHORT.items() for name in names.split()}
    return {fold(name.replace("_", " ")): key for name, key in cities.items()} | short


def zone_named(typed: str) -> str:
    if re.search(r"[+-] ?[0-9]", fold(typed)):
        raise Refused(f"An offset does not say when your clocks change. {HOW_TO_CHOOSE}")
    return _by_name()[match(typed.replace("_", " "), _by_name(), "time zone", HOW_TO_CHOOSE)]


def on_clock(moment: datetime, zone: str) -> str:
    """'Tue 15 Jan 2030, 20:00 GMT'."""
    local = moment.astimezone(ZoneInfo(zone))
    name = local.tzname() or ""
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M} {name if name.isalpha() else UTC + name}"


def on_calendar(moment: datetime, zone: str) -> str:
    return f"{moment.astimezone(ZoneInfo(zone)):%Y-%m-%d}"
