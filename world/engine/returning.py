"""Anyone may leave a fight and come back to it, and nobody gains by that."""

from typing import Any

from msgspec.structs import replace

from world.core.errors import Refused
from world.engine import upkeep
from world.engine.fight import AnyFight, AnyFighter
from world.engine.state import Debt, Prompt


def note_turn(fight: AnyFight, fighter: AnyFighter, prompt: Prompt) -> None:
    """A turn that a player sat out is owed until the same foe has had another."""
    for truant in fight.truants:
        if truant.presence == "left" and truant.side != fighter.side:
            truant.debt = Debt(fighter.id, prompt.key)
        elif truant.debt and truant.debt.foe == fighter.id and truant.debt.key != prompt.key:
            truant.debt = None


def must_wait(fight: AnyFight, fighter: AnyFighter, prompt: Prompt) -> bool:
    debt = fighter.debt
    if debt is None or fight.round > debt.through or all(foe.id != debt.foe for foe in fight.foes(fighter)):
        return False
    return prompt.key == debt.key or not prompt.sealed


def _gravity(fight: AnyFight, sheet: Any, vitals: Any) -> tuple[int, float]:
    rules = fight.ruleset.sheets
    days = rules.days_to_heal(fight.tables, sheet, vitals)
    return -rules.health(fight.tables, sheet, vitals).current, float("inf") if days is None else days


def wounds_to_bring(fight: AnyFight, fighter: AnyFighter, now: Any) -> Any:
    """The vitals that they left with, unless they have come off worse since."""
    sheet, then = fight.sheet(fighter), fight.ruleset.vitals_of(fight, fighter)
    if _gravity(fight, sheet, now) >= _gravity(fight, sheet, then):
        return now
    rules = fight.ruleset.sheets
    mended = rules.health(fight.tables, sheet, now).level > rules.health(fight.tables, sheet, then).level
    if mended and not fight.ruleset.is_standing(fight, fighter):
        raise Refused(
            "You were down when you left, and healing outside a fight does not count in it. "
            f"Ask the referee or a fighter to type +combat/invite {fighter.name}."
        )
    return rules.with_wounds_of(then, now)


def take_up_again(fight: AnyFight, fighter: AnyFighter) -> None:
    if fighter.debt:
        fighter.debt = replace(fighter.debt, through=fight.round + 1)
    if fighter.overdue:
        fighter.overdue = False
        upkeep.catch_up(fight, fighter)
