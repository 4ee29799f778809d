"""A game's skirmush.toml, as typed values."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from world.core.errors import Refused
from world.core.files import read_toml
from world.core.matching import fold
from world.core.words import listed, quoted

LONGEST_NAME = 60
LARGEST_NUMBER = 1_000_000
_HOSTNAME = re.compile(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:[0-9]{1,5})?")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_TRUTH = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}

Options = dict[str, dict[str, str | int | bool]]


class Config(msgspec.Struct, frozen=True, kw_only=True):
    name: str = "Skirmush"
    ruleset: str = "cinematic"
    rulesets: list[str] = []
    extra_rulesets: list[str] = []
    features: list[str] = []
    require_approval: bool = False
    gear: str = "open"
    registration: bool = True
    day_hours: float = 24.0
    defense_seconds: float = 300.0
    dropped_seconds: float = 60.0
    reminder_seconds: float = 600.0
    idle_hours: float = 24.0
    scene_idle_days: int = 7
    xp_per_scene: int = 0
    xp_per_week: int = 0
    xp_weekly_cap: int = 5
    options: Options = {}
    hostnames: list[str] = []
    https_proxy: bool = False
    tls_certificate: str = ""
    tls_key: str = ""
    backups_kept: int = 7
    hang_seconds: int = 60


def read_config(path: Path) -> Config:
    """Refuses with the file's name, the setting and the cause. What only a ruleset can judge is left to it."""
    table = read_toml(path)
    try:
        values = _values(table)
        config = Config(**({"ruleset": values["rulesets"][0]} if values.get("rulesets") else {}) | values)
        if config.rulesets and config.ruleset not in config.rulesets:
            raise Refused(f"ruleset is {config.ruleset}, so rulesets must name that too.")
        if bool(config.tls_certificate) != bool(config.tls_key):
            raise Refused("tls_certificate and tls_key go together: set both or neither.")
        if config.https_proxy and not config.hostnames:
            raise Refused('https_proxy needs the name that browsers use, as in hostnames = ["mush.example.org"].')
    except Refused as refusal:
        raise Refused(f"{path.name}: {refusal}") from None
    return config


def _values(table: dict[str, Any]) -> dict[str, Any]:
    values = {}
    for typed, value in table.items():
        key = _spelled(typed)
        if key not in _READERS:
            nearest = get_close_matches(key, _READERS, n=1)
            advice = f"Did you mean {nearest[0]}?" if nearest else f"The settings are {listed(_READERS)}."
            raise Refused(f"there is no setting called {quoted(typed)}. {advice}")
        if key in values:
            raise Refused(f"{key} is there twice, spelled two ways. Keep one.")
        try:
            values[key] = _READERS[key](value)
        except ValueError as wanted:
            raise Refused(f"{key} must be {wanted}, not {quoted(str(value))}.") from None
    return values


def _spelled(key: str) -> str:
    return re.sub("[ -]", "_", key).replace("defence", "defense")


def _text(value: object) -> str:
    if not isinstance(value, str) or _CONTROL.search(value.strip()):
        raise ValueError("one line of text in quotes")
    return value.strip()


def _name(value: object) -> str:
    name = _text(value)
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"from 1 to {LONGEST_NAME} characters long")
    return name


def _truth(value: object) -> bool:
    if fold(str(value)) not in _TRUTH:
        raise ValueError("true or false")
    return _TRUTH[fold(str(value))]


def _gear(value: object) -> str:
    if fold(str(value)) not in ("open", "owned"):
        raise ValueError('"open" or "owned"')
    return fold(str(value))


def _number(value: object) -> float:
    """NaN, which fails every comparison, for what is not a number."""
    try:
        return float(str(value))
    except ValueError:
        return float("nan")


def _duration(value: object) -> float:
    if not 0 < _number(value) <= LARGEST_NUMBER:
        raise ValueError(f"a number above 0 and at most {LARGEST_NUMBER:,}")
    return _number(value)


def _count(value: object) -> int:
    if not (0 <= _number(value) <= LARGEST_NUMBER and _number(value).is_integer()):
        raise ValueError(f"a whole number from 0 to {LARGEST_NUMBER:,}")
    return int(_number(value))


def _hostname(value: object) -> str:
    name = fold(_text(value))
    if not _HOSTNAME.fullmatch(name):
        raise ValueError('names like "mush.example.org", with no https:// and no path')
    return name


def _package(value: object) -> str:
    if not (name := _text(value)).isidentifier():
        raise ValueError('names of folders in the home, such as ["tavern"]')
    return name


def _list_of(read: Callable[[object], str], value: object) -> list[str]:
    return list(dict.fromkeys(read(item) for item in (value if isinstance(value, list) else [value])))


def _options(value: object) -> Options:
    if not isinstance(value, dict) or not all(isinstance(table, dict) for table in value.values()):
        raise ValueError("under a heading that names their ruleset, such as [options.cinematic]")
    for ruleset, table in value.items():
        for key, setting in table.items():
            # TOML gives every line below a heading to that heading.
            if _spelled(key) in _READERS:
                raise Refused(f"{key} is not a house option: move it above the line [options.{ruleset}].")
            if not isinstance(setting, str | int):
                raise Refused(f"{key} in [options.{ruleset}] must be text in quotes, a whole number, true or false.")
    return {
        ruleset: {key: fold(setting) if isinstance(setting, str) else setting for key, setting in table.items()}
        for ruleset, table in value.items()
    }


_READERS: dict[str, Callable[[object], Any]] = {
    "name": _name,
    "ruleset": lambda value: fold(_text(value)),
    "rulesets": partial(_list_of, lambda value: fold(_text(value))),
    "features": partial(_list_of, _package),
    "extra_rulesets": partial(_list_of, _text),
    "require_approval": _truth,
    "gear": _gear,
    "registration": _truth,
    "day_hours": _duration,
    "defense_seconds": _duration,
    "dropped_seconds": _duration,
    "reminder_seconds": _duration,
    "idle_hours": _duration,
    "scene_idle_days": _count,
    "xp_per_scene": _count,
    "xp_per_week": _count,
    "xp_weekly_cap": _count,
    "options": _options,
    "hostnames": partial(_list_of, _hostname),
    "https_proxy": _truth,
    "tls_certificate": _text,
    "tls_key": _text,
    "backups_kept": _count,
    "hang_seconds": _count,
}
