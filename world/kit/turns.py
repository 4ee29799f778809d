"""Passing the turn down the acting order, round after round."""

from collections.abc import Callable

from world.engine.fight import AnyFight, AnyFighter
from world.engine.turns import Turns


def pass_turn(
    fight: AnyFight,
    turns: Turns,
    *,
    takes_it: Callable[[AnyFight, AnyFighter], bool],
    waits_for_one: Callable[[AnyFight, AnyFighter], bool],
    open_round: Callable[[AnyFight], None],
) -> None:
    """Offer it to each in order until one `takes_it`. Rounds go on for as long as anyone `waits_for_one`."""
    turns.finish()
    while any(waits_for_one(fight, fighter) for fighter in fight.present):
        gone = set(turns.gone)
        for fighter in fight.ruleset.acting_order(fight):
            if fighter.id not in gone:
                turns.current = fighter.id
                if takes_it(fight, fighter):
                    return
                turns.current = None
                turns.gone.append(fighter.id)
        open_round(fight)
