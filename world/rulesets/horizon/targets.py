"""Reading whom an order is aimed at, and with what."""

from world.core.errors import Refused
from world.core.matching import candidates, match
from world.core.words import listed, with_article
from world.engine.orders import Order
from world.rulesets.horizon import attacks, conditions, gear, harm
from world.rulesets.horizon.gear import Means
from world.rulesets.horizon.state import Fight, Fighter

FINISH = "finish"


def named(fight: Fight, fighter: Fighter, order: Order) -> Fighter:
    """The other fighter in an order that takes a name and no more."""
    order.read_flags(())
    if order.choice:
        raise Refused(f"{order.verb} takes only a name. Type {order.verb} <name>.")
    target = fight.find(order.head, fighter)
    if target is fighter:
        raise Refused(f"You cannot {order.verb} yourself. Name someone else.")
    if not conditions.is_standing(fight, target):
        raise Refused(f"{harm.state_words(fight, target)} Name someone who is standing.")
    return target


def pick(typed: str, owned: list[Means], what: str) -> Means:
    by_name = {means.name: means for means in owned}
    return by_name[match(typed, by_name, what)]


def attack_means(fight: Fight, fighter: Fighter, typed: str) -> Means:
    sheet = fight.sheet(fighter)
    owned = gear.weapons(fight.tables, sheet)
    if not typed:
        return owned[0]
    owned += [means for means in gear.powers_of(fight, fighter) if means.harmful]
    names = [means.name for means in owned]
    if not candidates(typed, names) and len(racked := candidates(typed, fight.tables.weapons)) == 1:
        raise Refused(
            f"{fighter.name} is not holding {with_article(racked[0])}. "
            f"Type wield {racked[0]}, which takes the Act, or attack with {listed(names, 'or')}."
        )
    return pick(typed, owned, "attack")


def remedy(fight: Fight, fighter: Fighter, typed: str) -> Means:
    """The healing named, or else the first that can be used."""
    owned = [means for means in gear.powers_of(fight, fighter) if means.kind == "heal"]
    if not owned:
        raise Refused(f"{fighter.name} has no healing item or inscription. Type news healing to read about them.")
    if typed:
        return pick(typed, owned, "healing item or inscription")
    return next((means for means in owned if not attacks.unusable(fight, fighter, means)), owned[0])


def expect_victim(fight: Fight, fighter: Fighter, target: Fighter, order: Order) -> None:
    """Striking the fallen can kill, so it has to be asked for."""
    flags = order.read_flags((FINISH,))
    if flags.get(FINISH):
        raise Refused(f"/{FINISH} takes nothing after it. Type /{FINISH} alone.")
    if target is fighter:
        raise Refused("You cannot attack yourself. Name someone else.")
    harm.expect_hurtable(fight, target)
    if FINISH not in flags and not conditions.is_standing(fight, target):
        raise Refused(
            f"{harm.state_words(fight, target)} Name someone else, "
            f"or to strike the fallen type {order.verb} {order.args}/{FINISH}."
        )
    expect_exposed(target)


def expect_exposed(target: Fighter) -> None:
    if conditions.has_total_cover(target):
        raise Refused(f"{target.name} has total cover and cannot be targeted. Name someone else, or type ready attack.")


def expect_within(fight: Fight, fighter: Fighter, target: Fighter, feet: int, what: str) -> None:
    if (distance := fight.distance(fighter, target)) > feet:
        raise Refused(
            f"{target.name} is {distance} ft away, and {what} reaches only {feet} ft. Type move {target.name}."
        )


def expect_patient(fight: Fight, fighter: Fighter, target: Fighter, means: Means) -> None:
    vitals = target.body.vitals
    if vitals.dead or (means.kind != "heal" and conditions.is_finished(fight, target)):
        raise Refused(f"{harm.state_words(fight, target)} Name someone else.")
    if target is not fighter:
        expect_exposed(target)
    if means.kind == "heal" and not (vitals.lost or vitals.down or means.effect.condition):
        raise Refused(f"{target.name} has no hit points to regain. To heal someone else, type treat <name>.")


def power_and_target(
    fight: Fight, fighter: Fighter, order: Order, owned: list[Means], what: str
) -> tuple[Means, Fighter]:
    """`Bob=mend`, `mend=Bob`, or `mend` for oneself."""
    if not owned:
        raise Refused(f"{fighter.name} has no {what}. Type +combat/actions to see what you can do.")
    names = [means.name for means in owned]
    if not order.choice:
        if not candidates(order.head, names) and candidates(order.head, [other.name for other in fight.present]):
            raise Refused(f"Which {what}? Type {order.verb} {order.head}={names[0]}. You have {listed(names)}.")
        means = pick(order.head, owned, what)
        if means.harmful:
            raise Refused(f"{means.name.capitalize()} needs a target. Type {order.verb} <target>={means.name}.")
        return means, fighter
    swapped = not candidates(order.choice, names) and candidates(order.head, names)
    who, which = (order.choice, order.head) if swapped else (order.head, order.choice)
    return pick(which, owned, what), fight.find(who, fighter)
