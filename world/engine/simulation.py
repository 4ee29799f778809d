"""Playing a fight out many times by its own rules and tactics."""

from collections import Counter
from collections.abc import Callable
from math import sqrt
from random import Random

from msgspec import Struct

from world.core.errors import Refused
from world.core.page import Block, Page, Table, Text
from world.core.words import counted
from world.engine import play
from world.engine.dice import RandomDice
from world.engine.fight import AnyFight

MOST_RUNS = 10_000
LONGEST_FIGHT = 100
"""Rounds, after which a run is a draw."""
_MOVES_A_FIGHTER = 2000
_Z = 1.96
DRAW = "No winner"


class Risk(Struct):
    name: str
    fell: int = 0
    died: int = 0


class Tally(Struct):
    runs: int = 0
    wins: dict[str, int] = {}
    lengths: dict[int, int] = {}
    risks: list[Risk] = []


def play_out(fight: AnyFight) -> int:
    """Hand everyone to their tactics until one side is left and nobody is still dying. Gives the rounds fought."""
    everyone = [*fight.present, *fight.awaited]
    for fighter in everyone:
        fighter.auto, fighter.away = True, False
    fight.state.pace = "off"
    first = fought = max(fight.round, 1)
    last_round = fight.round + LONGEST_FIGHT
    play.refresh(fight)
    if fight.awaited and fight.cleared and fight.state.prompts:  # Nobody is here to fight until some rounds pass.
        play.answer_by_default(fight, fight.state.prompts[0])
    for _ in range(_MOVES_A_FIGHTER * len(everyone)):
        if fight.round > last_round or not play.answer_one(fight):
            break
        if fight.round > fought and not fight.decided:
            fought = fight.round
    return fought - first + 1


def known_copy(fight: AnyFight, *, hidden: bool) -> AnyFight:
    """A copy to simulate, without its hidden fighters and secret orders unless the one asking may know of them."""
    known = fight.copy(fight.dice)
    for fighter in known.state.fighters:
        if fighter.presence == "hidden" and not hidden:
            known.take_out(fighter)
    if not hidden:
        known.ruleset.conceal(known)
        for fighter in known.present:
            fighter.queue, fighter.blanket = [], ""
    return known


def require_two_sides(fight: AnyFight) -> AnyFight:
    if len({fighter.side for fighter in fight.state.fighters if fighter.presence != "left"}) < 2:
        raise Refused("A simulation needs two sides. Add a foe first, with +combat/add.")
    return fight


def as_known(fight: AnyFight, *, hidden: bool) -> AnyFight:
    return require_two_sides(known_copy(fight, hidden=hidden))


def simulate(fight: AnyFight, runs: int, seed: int, progress: Callable[[Tally], bool]) -> Tally:
    """Hidden fighters take part, a wave from its round. `progress` hears of each run, and False from it ends them."""
    dice = RandomDice(Random(seed))
    names = {
        fighter.side: fighter.team or fighter.name for fighter in fight.state.fighters if fighter.presence != "left"
    }
    players = [fighter for fighter in fight.state.fighters if not fighter.npc and fighter.presence != "left"]
    tally = Tally(wins=dict.fromkeys(names.values(), 0), risks=[Risk(fighter.name) for fighter in players])
    while tally.runs < runs:
        run = fight.copy(dice)
        run.quiet, run.state.rigged, run.state.whim = True, [], seed + tally.runs
        run.bring_in(*(each for each in run.state.fighters if each.presence == "hidden" and not each.enters))
        length = play_out(run)
        sides = run.sides()
        winner = names.get(sides.pop(), DRAW) if len(sides) == 1 else DRAW
        tally.runs += 1
        tally.wins[winner] = tally.wins.get(winner, 0) + 1
        tally.lengths[length] = tally.lengths.get(length, 0) + 1
        for risk, player in zip(tally.risks, players, strict=True):
            ruleset, fighter = fight.ruleset, run.fighter(player.id)
            risk.fell += not ruleset.is_standing(run, fighter)
            risk.died += ruleset.is_dead(run, fighter)
        if not progress(tally):
            break
    return tally


def margin(hits: int, runs: int) -> float:
    """The farther end of the 95% Wilson interval, which stays honest at 0 and 100%."""
    share = hits / runs
    center = (share + _Z**2 / (2 * runs)) / (1 + _Z**2 / runs)
    spread = _Z * sqrt(share * (1 - share) / runs + _Z**2 / (4 * runs**2)) / (1 + _Z**2 / runs)
    return abs(center - share) + spread


def report(tally: Tally) -> Page:
    def share(hits: int) -> str:
        return f"{hits / tally.runs:.1%} (+/- {100 * margin(hits, tally.runs):.1f})"

    lengths = sorted(Counter(tally.lengths).elements())
    low, middle, high = (lengths[int(len(lengths) * part)] for part in (0.1, 0.5, 0.9))
    blocks: list[Block] = [
        Table(("Side", "Chance to win"), [(side, share(wins)) for side, wins in tally.wins.items()]),
        Text(f"Likely length: {counted(middle, 'round')}. Four runs in five took {low} to {high}."),
    ]
    if tally.risks:
        rows = [(risk.name, share(risk.fell), share(risk.died)) for risk in tally.risks]
        blocks.append(Table(("Player", "Ends up down", "Dies"), rows))
    blocks.append(Text("The margins of error are in points, at 95% confidence. Everyone was played by NPC tactics."))
    return Page(f"Simulation: {tally.runs:,} runs", blocks)
