"""What a simple system says for itself. The kit asks, and does the rest."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from inspect import getmembers_static
from typing import Any, TypeVar

from world.kit.simple.character import Character, Sum

F = TypeVar("F", bound=Callable[..., Any])


def _marked(method: F, part: str) -> F:
    if not (re.fullmatch("[a-z]+", method.__name__) and method.__doc__):
        raise TypeError(
            f"the {part} {method.__name__} needs a name of the letters a to z, and a docstring for its help"
        )
    vars(method)["part"] = part
    return method


def defense(method: F) -> F:
    """(self, me, foe) gives a Sum, or raises Refused to say why not. Its name is the command."""
    return _marked(method, "defense")


def action(method: F) -> F:
    """(self, me) or (self, me, other) takes a turn, and gives the sentence that all read. Its name is the command."""
    return _marked(method, "action")


class Hooks(ABC):
    """Those that give a figure or a Sum are also asked for prompts and odds, so they change nothing."""

    dice = "2d6"
    """For +roll, and for initiative unless that says otherwise."""

    @abstractmethod
    def life(self, me: Character) -> int: ...

    @abstractmethod
    def attack(self, me: Character, foe: Character) -> Sum: ...

    def initiative(self, me: Character) -> Sum:
        return Sum(self.dice)

    def hits(self, attack: int, defense: int | None) -> bool:
        return defense is None or attack >= defense

    def damage(self, me: Character, foe: Character, margin: int) -> Sum:
        """Before armor. The margin is the attack less the defense, and 0 with no defense."""
        return Sum(me.weapon.damage)

    def healing(self, me: Character) -> int:
        """Points a day."""
        return 2

    def after_attack(self, me: Character, foe: Character, damage: int | None) -> str | None:
        """The damage is None for a miss. It may change either of them, and give a sentence."""
        return None

    def new_turn(self, me: Character) -> str | None:
        """It may change them, and give a sentence."""
        return None

    def _parts(self, part: str) -> dict[str, Callable[..., Any]]:
        found = [each for _, each in getmembers_static(type(self)) if getattr(each, "part", "") == part]
        found.sort(key=lambda method: method.__code__.co_firstlineno)
        return {method.__name__: getattr(self, method.__name__) for method in found}

    @cached_property
    def defenses(self) -> dict[str, Callable[[Character, Character], Sum]]:
        return self._parts("defense")

    @cached_property
    def own_actions(self) -> dict[str, Callable[..., str]]:
        return self._parts("action")
