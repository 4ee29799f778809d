"""A fight in sentences: the board for a screen reader, and the brief views for anyone."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from world.core.words import counted, listed
from world.engine.events import Viewer
from world.engine.fight import AnyFight, AnyFighter
from world.engine.view import Row, Views

_MOST_FOES = 12


def _health(row: Row) -> str:
    health = row.health
    return health.words if health.current is None else f"{health.words} at {health.current} of {health.max}"


def _bearing(row: Row) -> list[str]:
    effects = {each.name: each.rounds for each in row.effects}
    flags = {"hidden": row.hidden, "away": row.away, "automatic": row.auto and row.standing}
    marks = [*(name for name in row.conditions if name not in effects), *(flag for flag, on in flags.items() if on)]
    timed = [name + (f" for {counted(rounds, 'round')}" if rounds else "") for name, rounds in effects.items()]
    under = f"under the effect{'s' * (len(timed) > 1)} {listed(timed)}"
    return [f"marked {listed(marks)}"] * bool(marks) + [under] * bool(timed)


def _state(fight: AnyFight, row: Row, *, placed: bool) -> str:
    """To follow 'is' or 'are'."""
    fighter = next(each for each in fight.state.fighters if each.name == row.name)
    has = fight.ruleset.card_in_words(fight, fighter, row.cells) if row.standing else []
    place = [f"at {row.position} {fight.ruleset.unit}"] * placed
    return ", ".join([_health(row), *place, *_bearing(row), *[f"with {listed(has)}"] * bool(has)])


def _alike(states: dict[str, list[str]]) -> list[str]:
    return [f"{listed(names)} {'are' if names[1:] else 'is'} {state}" for state, names in states.items()]


def _is_spread(fight: AnyFight) -> bool:
    return any(fighter.position for fighter in fight.present)


def oneself(fight: AnyFight, row: Row) -> str:
    team = f" You are on team {row.team}." if row.team else ""
    return f"You are {_state(fight, row, placed=_is_spread(fight))}.{team}"


def fighters(fight: AnyFight, rows: Sequence[Row], own: str, *, in_turns: bool) -> list[str]:
    """The listener, then a line for each team, in which those who are alike are told together."""
    placed = any(row.position for row in rows)
    teams: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in [row for row in rows if row.name != own]:
        teams[row.team][_state(fight, row, placed=placed)].append(row.name)
    lines = [oneself(fight, row) for row in rows if row.name == own]
    lines += [f"On {f'team {team}' if team else 'no team'}, {'. '.join(_alike(teams[team]))}." for team in teams]
    order = [row for row in rows if row.standing and not row.hidden]
    if in_turns and order[1:] and all(row.initiative is not None for row in order):
        lines.append(f"The order of initiative is {listed(row.name for row in order)}.")
    return lines


def foes(fight: AnyFight, fighter: AnyFighter, viewer: Viewer) -> str:
    """The nearest first."""
    views, standing = Views(fight), sorted(fight.foes(fighter), key=lambda foe: fight.distance(fighter, foe))
    states = defaultdict(list)
    for foe in standing[:_MOST_FOES]:
        row, gap = views.row(foe, viewer), fight.distance(fighter, foe)
        place = "within reach" if gap <= fight.ruleset.touch_reach else f"{gap} {fight.ruleset.unit} away"
        states[listed([_health(row), *_bearing(replace(row, auto=False)), place])].append(foe.name)
    rest = f" {len(standing) - _MOST_FOES} more are on the board." if standing[_MOST_FOES:] else ""
    return f"Against you: {'; '.join(_alike(states))}.{rest}" if standing else "No foe is standing."
