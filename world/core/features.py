"""What a feature declares. The shipped ones and a game's own are assembled from one list."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

import evennia
from django.conf import settings
from django.dispatch import Signal

from world.core.errors import Refused


class Link(NamedTuple):
    path: str
    label: str
    personal: bool = False
    """Whether it is only for those who are signed in."""


class Notice(NamedTuple):
    """Something that waits for a player. The text says what to type."""

    text: str
    things: int = 1
    """How many it adds to the count in the browser."""
    path: str = ""
    """The page of the site that deals with it."""
    command: str = ""
    """What shows it, for a button in the browser."""


@dataclass(frozen=True, kw_only=True)
class Feature:
    commands: Sequence[type] = ()
    """Subclasses of `commands.base.Command`, or any of Evennia's or its contribs'."""
    routes: Sequence[Any] = ()
    """Made with `django.urls.path`."""
    replaces: Sequence[str] = ()
    """Other features' commands, by any of their names, and pages, such as "/scenes/", to leave out."""
    navigation: Sequence[Link] = ()
    subscribers: Sequence[tuple[Signal, Callable[..., object]]] = ()
    notices: Sequence[Callable[[Any], Iterable[Notice]]] = ()
    """Each is asked what waits for a character. It only reads, and is quick."""
    chores: Sequence[Callable[[], object]] = ()
    """Each is called twice a minute, and works out from what is stored whether anything is due."""
    personal_commands: Callable[[Any], Iterable[Any]] = lambda character: ()
    """Instances of commands that one character alone has. A declared command of the same name comes first."""


_LATER: list[Any] = []


def later(*parts: Any) -> list[Any]:
    """Mark shipped commands or routes that came after games could have their own. A game's own keeps its name."""
    _LATER.extend(parts)
    return list(parts)


def is_later(part: Any) -> bool:
    return part in _LATER


@cache
def installed() -> dict[str, Feature]:
    """By name, with their subscribers listening."""
    evennia._init()  # Contribs import names that Evennia fills in only now.
    features = {name: _declared(path) for name, path in settings.SKIRMUSH_FEATURES.items()}
    for feature in features.values():
        for signal, subscriber in feature.subscribers:
            signal.connect(subscriber)
    return features


def _declared(path: str) -> Feature:
    feature = getattr(import_module(path), "FEATURE", None)
    if not isinstance(feature, Feature):
        raise Refused(f"{path} must have a line FEATURE = Feature(...).")
    return feature
