"""Who is in a fight."""

from typing import Any

from world.core.errors import Refused
from world.engine.fight import AnyFight, AnyFighter
from world.engine.play import answer_by_default, refresh
from world.engine.state import Fighter

MOST_FIGHTERS = 200
LONGEST_ROSTER = 1000
"""Counting those who have left."""


def require_room(fight: AnyFight) -> None:
    if sum(fighter.presence != "left" for fighter in fight.state.fighters) >= MOST_FIGHTERS:
        raise Refused(f"A fight holds at most {MOST_FIGHTERS} fighters. +combat/remove makes room.")


def enlist(fight: AnyFight, name: str, sheet: Any, vitals: Any) -> AnyFighter:
    """Put someone on the roster, still out of sight."""
    fighters = fight.state.fighters
    require_room(fight)
    if len(fighters) >= LONGEST_ROSTER:
        raise Refused(f"{LONGEST_ROSTER} fighters have passed through this fight, which is the limit. Start a new one.")
    body = fight.ruleset.embody(fight, sheet, vitals, None)
    fighters.append(Fighter(len(fighters), name, fight.keep_sheet(sheet), body, presence="hidden"))
    return fighters[-1]


def bring_in(fight: AnyFight, fighter: AnyFighter) -> None:
    fight.bring_in(fighter)


def reveal(fight: AnyFight, *fighters: AnyFighter) -> None:
    fight.reveal(*fighters)
    refresh(fight)


def face_open_attacks(fight: AnyFight, fighter: AnyFighter) -> None:
    """Nobody slips out from under an attack that is already made."""
    while (prompt := fight.prompt_of(fighter)) and prompt.reaction:
        answer_by_default(fight, prompt)


def take_out(fight: AnyFight, fighter: AnyFighter) -> None:
    fight.take_out(fighter)
