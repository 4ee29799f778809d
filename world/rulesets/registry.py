"""Which rulesets there are."""

from collections.abc import Sequence
from functools import cache
from pkgutil import resolve_name

from world.engine.errors import Refused
from world.engine.ruleset import AnyRuleset, Ruleset

SHIPPED: tuple[str, ...] = (
    "world.rulesets.cinematic",
    "world.rulesets.jiffy",
    "world.rulesets.horror",
    "world.rulesets.horizon",
    "world.rulesets.immortals",
)


@cache
def _load(path: str) -> AnyRuleset:
    try:
        found = resolve_name(path)
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        raise Refused(f"The ruleset '{path}' cannot be loaded: {error}.") from error
    ruleset = getattr(found, "RULESET", found)
    if not isinstance(ruleset, Ruleset):
        raise Refused(f"'{path}' is not a ruleset. Name a module that has a RULESET.")
    return ruleset


def rulesets(extra: Sequence[str] = ()) -> dict[str, AnyRuleset]:
    """By key: those shipped, then a game's own, named by dotted path."""
    return {ruleset.key: ruleset for ruleset in map(_load, (*SHIPPED, *extra))}
