"""Late arrivals stand with their team, and follow its tactics."""

from collections.abc import Callable, Iterator, Sequence
from statistics import mode

from world.engine.state import PLAIN_TACTICS, B, Fighter


def usual_place(team: str, present: Sequence[Fighter[B]]) -> int:
    return mode([mate.position for mate in reversed(present) if mate.team == team] or [0])


def rival_teams(present: Sequence[Fighter[B]]) -> Iterator[str]:
    """Those with no player on them, once for each member."""
    played = {each.team for each in present if not each.npc}
    return (each.team for each in present if each.team and each.team not in played)


def fall_in(
    arriving: Sequence[Fighter[B]], present: Sequence[Fighter[B]], stands: Callable[[Fighter[B]], bool]
) -> None:
    """They do as most of their team does; or, if all of it has fallen, as most of it did."""
    for team in {fighter.team for fighter in arriving if fighter.follows and fighter.team}:
        mates = [mate for mate in reversed(present) if mate.team == team]
        mates = list(filter(stands, mates)) or mates
        place = mode(mate.position for mate in mates) if mates else None
        auto, tactics = mode([(mate.auto, mate.tactics) for mate in mates if mate.npc] or [(False, PLAIN_TACTICS)])
        for fighter in [fighter for fighter in arriving if fighter.team == team]:
            if "place" in fighter.follows and place is not None:
                fighter.position = place
            if "tactics" in fighter.follows:
                fighter.auto, fighter.tactics = fighter.auto or auto, tactics
    for fighter in arriving:
        fighter.follows = ()
