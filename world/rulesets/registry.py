"""Which rulesets there are."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pkgutil import resolve_name

from world.core.blame import blame
from world.core.errors import Refused
from world.engine.ruleset import AnyRuleset, Ruleset

SHIPPED: tuple[str, ...] = (
    "world.rulesets.cinematic",
    "world.rulesets.jiffy",
    "world.rulesets.horror",
    "world.rulesets.horizon",
    "world.rulesets.immortals",
)


def _resolved(path: str) -> object:
    try:
        return import_module(path)  # resolve_name would hide an import that fails inside it.
    except ModuleNotFoundError as error:
        if error.name != path:
            raise
    return resolve_name(path)


@cache
def _load(path: str) -> AnyRuleset:
    try:
        found = _resolved(path)
    except Exception as error:
        raise Refused(f"The ruleset '{path}' cannot be loaded: {blame(error)}.") from error
    ruleset = getattr(found, "RULESET", found)
    if not isinstance(ruleset, Ruleset):
        raise Refused(f"'{path}' is not a ruleset. Name a module that has a RULESET.")
    if not isinstance(getattr(ruleset, "key", None), str):
        raise Refused(f"The ruleset '{path}' has no key. Give its class a line such as key = \"duel\".")
    return ruleset


def rulesets(extra: Sequence[str] = ()) -> dict[str, AnyRuleset]:
    """By key: those shipped, then a game's own, named by dotted path."""
    return {ruleset.key: ruleset for ruleset in map(_load, (*SHIPPED, *extra))}
