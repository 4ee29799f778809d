"""A player's sheet is private, so to others the figures from it are one sum in each roll.

It is done as rolls are read back, and so holds for every stored fight and for any ruleset.
"""

import re

from msgspec.structs import replace

from world.engine.events import Event, Roll, Term, Viewer, total
from world.engine.fight import AnyFight, AnyFighter

OWN_FIGURES = "Own figures"


def _rollers(fight: AnyFight, event: Event, roll: Roll) -> list[AnyFighter]:
    """A roll is labelled with whose it is, as in "Bob's Dodge", or else belongs to the event's actor."""
    fighters = fight.state.fighters
    names = {roll.label[: found.start()] for found in re.finditer("'s ", roll.label)}
    named = [fighter for fighter in fighters if fighter.name in names]
    return named or [fighter for fighter in fighters if fighter.id == event.actor]


def _summed(fight: AnyFight, roll: Roll) -> Roll:
    is_own = [term.op == "+" and fight.ruleset.sheets.is_figure(fight.tables, term) for term in roll.terms]
    if not any(is_own):
        return roll
    own = total(term for term, private in zip(roll.terms, is_own, strict=True) if private)
    terms = [term for term, private in zip(roll.terms, is_own, strict=True) if not private]
    terms.insert(is_own.index(True), Term(OWN_FIGURES, own))
    return replace(roll, terms=tuple(terms))


def with_sheets_private(fight: AnyFight, viewer: Viewer, event: Event, *, undone: bool = False) -> Event:
    """Of an `undone` step the roster no longer says who was a player, so there every roll is taken for one's."""
    if viewer.referee or not event.rolls:
        return event

    def is_open(roll: Roll) -> bool:
        if roll.owner is not None:  # Nobody else sees it at all.
            return True
        rollers = [] if undone else _rollers(fight, event, roll)
        return bool(rollers) and all(fighter.npc or viewer.knows(fighter.id) for fighter in rollers)

    return replace(event, rolls=tuple(roll if is_open(roll) else _summed(fight, roll) for roll in event.rolls))
