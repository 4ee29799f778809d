"""How many of a foe make a fair fight, found by simulation."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from world.core.errors import Refused
from world.core.page import Page, Table, Text
from world.core.words import counted, listed
from world.engine import roster, simulation, stored
from world.engine.belongings import Belongings, hand_over
from world.engine.fight import AnyFight, AnyFighter

USUAL_CHANCE, EVEN_CHANCE = 70, 50
MOST_FOES = 30
MOST_SHOWN = 6
_PARTY, _FOES = "The party", "Foes"
_TRIAL = 12
"""Runs that tell which way to look next."""
_MOST_RUNS = 300
_SHARE_OF_TIME = 0.6
"""Of what is left for a foe, that one number of it may take."""
_NEAR = 20
"""Points of chance, within which a foe is called a match."""


class Foe(Struct, frozen=True):
    name: str
    sheet: str
    belongings: Belongings | None = None


class Question(Struct, frozen=True):
    foes: list[Foe]
    """The strongest first."""
    chance: int
    team: str = ""
    """That of the foes who are there already."""


class Answer(Struct, frozen=True):
    name: str
    number: int
    runs: int
    won: int
    deaths: int
    """Of players, in all the runs."""

    @property
    def chance(self) -> int:
        return round(100 * self.won / self.runs)


class Sides(NamedTuple):
    party: list[AnyFighter]
    others: list[AnyFighter]


def sides_of(fight: AnyFight) -> Sides:
    """The players, whatever their teams, with their NPC teammates; and all other NPCs."""
    everyone = [fighter for fighter in fight.state.fighters if fighter.presence != "left"]
    teams = {fighter.side for fighter in everyone if not fighter.npc}
    if not any(fight.ruleset.is_standing(fight, fighter) for fighter in fight.present if not fighter.npc):
        raise Refused("A suggestion is for the players in the fight, and none stands. They can type +combat/join.")
    others = [each for each in everyone if each.side not in teams and fight.ruleset.is_standing(fight, each)]
    return Sides([each for each in everyone if each.side in teams], others)


def _with(fight: AnyFight, foe: Foe, number: int) -> AnyFight:
    trial, ruleset = fight.copy(fight.dice), fight.ruleset
    party, others = sides_of(trial)
    sheet = stored.decode(ruleset, "sheet", foe.sheet, ruleset.state_version)
    for place in range(number):
        others.append(npc := roster.enlist(trial, f"Suggested{place}", sheet, ruleset.sheets.vitals_type()))
        npc.follows = ("place",)
        hand_over(trial, npc, foe.belongings or Belongings())
    for team, members in ((_PARTY, party), (_FOES, others)):
        for fighter in members:
            fighter.team = team
    return trial


def _tried(
    fight: AnyFight, foe: Foe, number: int, runs: int, seed: int, spent: Callable[[], float], until: float
) -> Answer:
    def goes_on(so_far: simulation.Tally) -> bool:
        return spent() < until or (so_far.runs < _TRIAL and spent() < 1)

    tally = simulation.simulate(_with(fight, foe, number), runs, seed, goes_on)
    return Answer(foe.name, number, tally.runs, tally.wins.get(_PARTY, 0), sum(risk.died for risk in tally.risks))


def _fewest_too_many(is_too_many: Callable[[int], bool], least: int, most: int) -> int:
    """By doubling the stride and then halving the gap. It gives `most` if even that is too few."""
    low, high, stride = least - 1, least, 1
    while high < most and not is_too_many(high):
        low, high, stride = high, min(most, high + stride), stride * 2
    while high - low > 1:
        low, high = (low, middle) if is_too_many(middle := (low + high) // 2) else (middle, high)
    return high


def answers(fight: AnyFight, question: Question, seed: int, spent: Callable[[], float]) -> Iterator[Answer]:
    """For each foe, the numbers on either side of the chance. `spent` gives the share of the time that is gone."""
    party, others = sides_of(fight)
    room = roster.MOST_FIGHTERS - len(party) - len(others)
    most = max(1, min(room, MOST_FOES if len(question.foes) == 1 else 2 + 2 * len(party)))
    least = 1
    for place, foe in enumerate(question.foes, 1):
        if place > 1 and spent() >= 1:
            return

        def is_too_many(number: int, foe: Foe = foe) -> bool:
            return spent() >= 1 or _tried(fight, foe, number, _TRIAL, seed, spent, 1).chance < question.chance

        number = _fewest_too_many(is_too_many, least, most)
        least, number, tried = max(1, number - 2), max(1, number - 1), set[int]()
        # So few runs can be one out. It steps on until the chance lies between two numbers.
        while 1 <= number <= most and number not in tried and not (tried and spent() >= 1):
            tried.add(number)
            until = spent() + (place / len(question.foes) - spent()) * _SHARE_OF_TIME
            yield (answer := _tried(fight, foe, number, _MOST_RUNS, seed + _TRIAL, spent, until))
            number += 1 if answer.chance >= question.chance else -1


def _nearest(found: Sequence[Answer], chance: int) -> list[Answer]:
    """The best number of each foe, the best match first."""
    best: dict[str, Answer] = {}
    for answer in sorted(found, key=lambda answer: abs(answer.chance - chance)):
        best.setdefault(answer.name, answer)
    return list(best.values())


def report(fight: AnyFight, question: Question, found: Sequence[Answer]) -> Page:
    party, others = sides_of(fight)
    ranked = _nearest(found, question.chance)
    close = [answer for answer in ranked if abs(answer.chance - question.chance) <= _NEAR]
    by_number = sorted(found, key=lambda answer: answer.number)
    shown = by_number if len(question.foes) == 1 else close[:MOST_SHOWN] or ranked[:1]
    players = sum(not fighter.npc for fighter in party)
    rows = [
        (
            f"{answer.number} {answer.name}",
            f"{answer.chance}% (+/- {round(100 * simulation.margin(answer.won, answer.runs))})",
            f"{round(100 * answer.deaths / answer.runs / players)}%",
        )
        for answer in shown
    ]
    best, team = ranked[0], f"/team {question.team}" * bool(question.team)
    verdict = "Nearest" if close else "Nothing comes near. The nearest"
    besides = f", besides the {counted(len(others), 'foe')} already here" * bool(others)
    names = listed((fighter.name for fighter in party), limit=8)
    return Page(
        f"Foes for a {question.chance}% chance",
        [
            Text(f"For {names}{' as one side' * (len(party) > 1)}{besides}:"),
            Table(("Foes", "Chance to win", "A player dies"), rows),
            Text(f"{verdict}: type +combat/add {best.number} {best.name}{team}"),
            Text("Everyone was played by NPC tactics, which are often better than a newcomer's."),
        ],
    )
