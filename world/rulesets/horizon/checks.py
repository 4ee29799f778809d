"""The checks and saves that a scene calls for, which cost nothing."""

from world.core.errors import Refused
from world.core.matching import match, number
from world.engine.orders import Order
from world.kit.skills import called
from world.rulesets.horizon import harm, rolls
from world.rulesets.horizon.state import Fight, Fighter
from world.rulesets.horizon.tables import STATS, stat_named

USUAL_DC = 10


def _figure(fight: Fight, fighter: Fighter, order: Order) -> int:
    """The figure that a free check or save must meet."""
    order.read_flags(())
    harm.expect_hurtable(fight, fighter)
    return number(order.choice, "The figure to meet", 1, 99) if order.choice else USUAL_DC


def _report(fight: Fight, fighter: Fighter, what: str, result: rolls.Result, figure: int) -> None:
    verdict = "Success" if result.meets(figure) else "Failure"
    text = f"{fighter.name}'s {what}: {result.words} against {figure}. {verdict}."
    fight.tell("check", text, actor=fighter, rolls=result.rolls)


def check(fight: Fight, fighter: Fighter, order: Order) -> None:
    name = rolls.check_named(fight.tables, fight.sheet(fighter), order.head)
    figure = _figure(fight, fighter, order)
    if fighter.body.vitals.down:
        raise Refused(f"{harm.state_words(fight, fighter)} Checks are for the conscious. You can still pose.")
    _report(fight, fighter, f"{called(fight.tables.skills, name)} check", rolls.check(fight, fighter, name), figure)


def save(fight: Fight, fighter: Fighter, order: Order) -> None:
    stat = stat_named(match(order.head, STATS, "stat"))
    figure = _figure(fight, fighter, order)
    _report(fight, fighter, f"{stat.title()} save", rolls.save(fight, fighter, stat, figure), figure)
