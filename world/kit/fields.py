"""Reading the fields that a referee or a player sets."""

from collections.abc import Callable, Iterable, Mapping

from world.core.errors import Refused
from world.core.matching import candidates, fold, match, number
from world.core.words import capitalized, quoted
from world.engine.fight import AnyFight, AnyFighter
from world.engine.sheet_rules import MOST_HEALTH

Setter = Callable[[AnyFight, AnyFighter, str], str]
"""It takes the value as typed, and gives the change in public words."""

_SWITCHES = dict.fromkeys(("on", "yes", "true", "1", ""), True) | dict.fromkeys(("off", "no", "false", "0"), False)
_USUAL_NAMES = (
    ("init", "initiative", "initiations"),
    ("hp", "lp", "health", "life", "life points", "hit points"),
    ("ammo", "ammunition", "rounds"),
)


def is_on(field: str, typed: str) -> bool:
    """A field that is named with no value is on."""
    word = "off" if candidates(typed, ("on", "off")) == ["off"] or fold(typed) == "none" else fold(typed)
    if word not in _SWITCHES:
        raise Refused(f"{capitalized(field)} is either on or off, not {quoted(typed)}.")
    return _SWITCHES[word]


def field_named(typed: str, fields: Iterable[str], hint: str = "") -> str:
    """Initiative, health and ammunition answer to the names that other systems give them."""
    known = dict.fromkeys(fields)
    alike = next((names for names in _USUAL_NAMES if fold(typed) in names), ())
    return next((name for name in (fold(typed), *alike) if name in known), "") or match(typed, known, "field", hint)


def adjust(setters: Mapping[str, Setter], fight: AnyFight, fighter: AnyFighter, field: str, value: str) -> str:
    return setters[field_named(field, setters)](fight, fighter, value)


def initiative(low: int, high: int) -> Setter:
    """For a body with the field `initiative`."""

    def set_it(fight: AnyFight, fighter: AnyFighter, value: str) -> str:
        fighter.body.initiative = number(value, "Initiative", low, high)
        return f"initiative {fighter.body.initiative}"

    return set_it


def switched(name: str, on: bool) -> str:
    return name if on else f"not {name}"


def item_named(typed: str, items: Iterable[str], what: str, hint: str = "") -> str:
    """Empty for none."""
    return "" if fold(typed) in ("none", "nothing") else match(typed, items, what, hint)


def own_health(value: str, *, staff: bool) -> tuple[int, str]:
    """`health=200` on a sheet, and the change in words. 0 goes back to what the rules work out."""
    if not staff:
        raise Refused("Health follows from your other figures. Only staff can set it outright.")
    health = number(value, "Health", 0, MOST_HEALTH)
    return health, f"Health {health or 'as the rules work it out'}"
