"""Orders that name what a ruleset does not know of, a mark or a weapon's guise, put into words that it does."""

import re
from typing import Any, NamedTuple

from world.core.errors import Refused
from world.core.matching import candidates, fold
from world.engine import marks
from world.engine.fight import AnyFight, AnyFighter
from world.engine.naming import checked_name
from world.engine.orders import Order, parse_order
from world.engine.ruleset import AnyRuleset
from world.engine.sheet_rules import Slot

MOST_GUISES = 5
"""The oldest gives way."""
AS = re.compile(r"\s+as\s+(?:an?\s+|the\s+)?", re.IGNORECASE)
_SLOTS: dict[str, Slot] = {"wield": "wield", "wear": "wear"}


class TakenUp(NamedTuple):
    sheet: Any
    item: str
    typed: str
    """Without any guise."""
    guises: dict[str, str]


def taken_up(ruleset: AnyRuleset, tables: Any, sheet: Any, slot: Slot, text: str, guises: dict[str, str]) -> TakenUp:
    """`club as bar stool` gives it a guise, `bar stool` then means the club, and `club` is a plain club again."""
    typed, *called = AS.split(text, maxsplit=1) if slot == "wield" else [text]
    meant = next((name for name, guise in guises.items() if fold(guise) == fold(typed)), typed)
    sheet, item = ruleset.sheets.equip(tables, sheet, slot, meant)
    if called and not item:
        raise Refused("Name a weapon whose figures it has. Type wield <weapon> as <name>.")
    kept = [(name, guise) for name, guise in guises.items() if name != item or meant != typed]
    kept += [(item, checked_name(guise, "A weapon's name")) for guise in called]
    return TakenUp(sheet, item, meant, dict(kept[-MOST_GUISES:]))


def with_foe(fight: AnyFight, fighter: AnyFighter, advice: str) -> str:
    """With the nearest foe's name where it says <target>, so that it can be typed as it is heard."""
    foes = fight.foes(fighter) if "<target>" in advice else []
    nearest = min(foes, key=lambda foe: fight.distance(fighter, foe), default=None)
    return advice.replace("<target>", nearest.name) if nearest else advice


def _with(order: Order, head: str, choice: str) -> Order:
    return parse_order(f"{order.verb} {'/'.join((head + (f'={choice}' if choice else ''), *order.flags))}")


def _taking_up(fight: AnyFight, fighter: AnyFighter, slot: Slot, order: Order) -> tuple[Order, dict[str, str]]:
    try:
        taken = taken_up(fight.ruleset, fight.tables, fight.sheet(fighter), slot, order.head, fighter.guises)
    except Refused:
        if AS.search(order.head):
            raise
        return order, fighter.guises  # The ruleset's verb may know a form that its sheets do not.
    fight.require_own(fighter, taken.item)
    return order if taken.typed == order.head else _with(order, taken.typed, order.choice), taken.guises


def for_the_rules(fight: AnyFight, fighter: AnyFighter, verb: str, order: Order) -> tuple[Order, dict[str, str]]:
    """The order as the ruleset reads it, and the fighter's guises once it is accepted."""
    if verb in _SLOTS:
        return _taking_up(fight, fighter, _SLOTS[verb], order)
    if verb == "move":
        marks.require_free(fighter)
        if mark := marks.meant(fight, order.head):
            if mark.nearest(fighter.position) == fighter.position:
                raise Refused(f"{fighter.name} is at {mark.name} already. Type +combat to see where everyone is.")
            order = _with(order, str(mark.nearest(fighter.position)), order.choice)
    elif verb == "attack" and len(order.choice) > 2:
        meant = next((name for name, guise in fighter.guises.items() if candidates(order.choice, [guise])), None)
        order = _with(order, order.head, meant) if meant else order
    return order, fighter.guises
