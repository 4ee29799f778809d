"""A fight as a poster would put it: who against whom, and who was left standing. Anyone may know this much."""

from typing import NamedTuple

from django.core.cache import caches

from world.core.errors import Refused
from world.core.words import listed
from world.engine.fight import AnyFight
from world.fights import models
from world.fights.live import open_fight

MOST_SIDES = 3
MOST_NAMES = 3
_KEPT_SECONDS = 86_400


class Bill(NamedTuple):
    record: models.Fight
    sides: list[str]
    round: int = 0
    round_name: str = ""
    outcome: str = ""


def bill_of(record: models.Fight, fight: AnyFight | None = None) -> Bill:
    """Only a new step changes a bill, and opening its fight is most of what a list of them costs."""
    if fight:
        return _drawn(record, fight)
    last = record.steps.order_by("-number").values_list("number", "at")[0]
    cache, key = caches["pages"], f"bill-{record.pk}-{record.status}-{last[0]}-{last[1]}"
    if (kept := cache.get(key)) is None:
        try:
            kept = _drawn(record, open_fight(record).fight)[1:]
        except Refused:
            return Bill(record, [])
        cache.set(key, kept, _KEPT_SECONDS)
    return Bill(record, *kept)


def _drawn(record: models.Fight, fight: AnyFight) -> Bill:
    outcome = _outcome(fight) if record.status == "ended" else ""
    return Bill(record, _sides(fight), fight.round, fight.ruleset.round_name, outcome)


def _sides(fight: AnyFight) -> list[str]:
    """Players who left are billed too. An NPC who is gone may never have been revealed."""
    sides: dict[str | int, list[str]] = {}
    for fighter in fight.state.fighters:
        if fighter.presence == "in" or (fighter.presence == "left" and not fighter.npc):
            sides.setdefault(fighter.side, []).append(fighter.name)
    named = [listed(names, limit=MOST_NAMES) for names in sides.values()]
    if len(named) > MOST_SIDES:
        named[MOST_SIDES - 1 :] = [f"{len(named) - MOST_SIDES + 1} more sides"]
    return named


def _outcome(fight: AnyFight) -> str:
    if not fight.begun or not fight.present:
        return ""
    if fight.ruleset.is_drawn(fight):
        return "A draw"
    if not fight.decided:
        return "Ended undecided"
    standing = [fighter.name for fighter in fight.present if fight.ruleset.is_standing(fight, fighter)]
    return f"{listed(standing, limit=MOST_NAMES) or 'Nobody'} left standing"
