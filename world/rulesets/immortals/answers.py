"""What each command does: declarations, and the answers of someone who is asked to defend."""

from world.core.errors import Refused
from world.core.matching import match, number
from world.core.words import listed
from world.engine.orders import Order
from world.rulesets.immortals import actions, damage, defenses, exchange, values
from world.rulesets.immortals.defenses import SHIELD, UNTRAINED, WEAPON, Guard
from world.rulesets.immortals.plans import item_to_wield, read_plan
from world.rulesets.immortals.sheet import NO_SHIELD, SHEETS
from world.rulesets.immortals.state import DECLARE, DEFEND, Battle, Blow, Immortal, Plan
from world.rulesets.immortals.tables import ABSORB_PRICE, CHAIN, DODGE, PARRY, RIDE_DIVISOR, VOID, VOID_PRICE


def declare(fight: Battle, fighter: Immortal, order: Order) -> None:
    text = order.args if order.verb == DECLARE else f"{order.verb} {order.args}"
    exchange.seal(fight, fighter, read_plan(fight, fighter, text))


def done(fight: Battle, fighter: Immortal, order: Order) -> None:
    order.expect_nothing()
    if not fight.rules.blows:
        exchange.seal(fight, fighter, Plan())
    elif exchange.waits_for(fight, blow := fight.rules.blows[0]) == DEFEND:
        blow.link = len(CHAIN)
    else:
        blow.accepted = True


def wield(fight: Battle, fighter: Immortal, order: Order) -> None:
    if fight.begun:
        declare(fight, fighter, order)
    else:
        actions.wield(fight, fighter, item_to_wield(fight, fighter, order.args))


def wear(fight: Battle, fighter: Immortal, order: Order) -> None:
    sheet, item = SHEETS.equip(fight.tables, fight.sheet(fighter), "wear", order.args)
    if item in fight.tables.shields or sheet.shield != fight.sheet(fighter).shield:
        wield(fight, fighter, order._replace(verb="wield", args=item or NO_SHIELD))
        return
    if fight.begun:
        raise Refused("Armor cannot be changed once the first exchange has opened. Type +wear after the fight.")
    fighter.sheet = fight.keep_sheet(sheet)
    fight.tell("gear", f"{fighter.name} wears {item or 'no armor'}.", actor=fighter)


def _closed(fight: Battle, blow: Blow, ways: list[Guard | str]) -> Refused:
    reasons = " ".join(dict.fromkeys(way for way in ways if isinstance(way, str)))
    still_open = dict.fromkeys(guard.link for guard in defenses.open_guards(fight, blow))
    return Refused(f"{reasons} Type {listed([*still_open, 'defend none'], 'or')}.")


def _read_defense(fight: Battle, fighter: Immortal, order: Order) -> tuple[str, int]:
    """`shield power 2` is the words `shield` and 2 power. A slash straight after the verb would be a switch."""
    words, overspends, amount = order.args.lower().replace("/", " ").replace("=", " ").partition("power")
    power = number(amount, "Power", 1, 99) if overspends else 0
    if power > (left := values.power(fight, fighter)):
        raise Refused(f"{fighter.name} has {left} power. Spend less, or type {order.verb} alone.")
    return words.strip(), power


def _try(fight: Battle, fighter: Immortal, ways: list[Guard | str], power: int, direction: str = "") -> None:
    blow = fight.rules.blows[0]
    if not (guards := [way for way in ways if isinstance(way, Guard)]):
        raise _closed(fight, blow, ways)
    defenses.attempt(fight, blow, defenses.strongest(fight, blow, guards), power, direction)


def void(fight: Battle, fighter: Immortal, order: Order) -> None:
    words, power = _read_defense(fight, fighter, order)
    if words:
        raise Refused(f"Type void alone, or void power {VOID_PRICE} to overspend.")
    _try(fight, fighter, defenses.ways(fight, fight.rules.blows[0], VOID), power)


def parry(fight: Battle, fighter: Immortal, order: Order) -> None:
    words, power = _read_defense(fight, fighter, order)
    blow, sheet = fight.rules.blows[0], fight.sheet(fighter)
    ways = defenses.ways(fight, blow, PARRY)
    if words and blow.link <= CHAIN.index(PARRY):
        shield = fight.tables.shields.get(sheet.shield)
        shielding = SHIELD if shield and sheet.skills.get(shield.skill) else UNTRAINED
        means = {WEAPON: WEAPON, values.in_hand(fight, fighter): WEAPON, SHIELD: shielding, UNTRAINED: UNTRAINED}
        means |= {sheet.shield: shielding} if shield else {}
        ways = [defenses.parry_guard(fight, blow, means[match(words, means, "thing to parry with")])]
    _try(fight, fighter, ways, power)


def dodge(fight: Battle, fighter: Immortal, order: Order) -> None:
    words, power = _read_defense(fight, fighter, order)
    direction = match(words, ("away", "toward"), "way to dodge") if words else ""
    _try(fight, fighter, defenses.ways(fight, fight.rules.blows[0], DODGE), power, direction)


def defend(fight: Battle, fighter: Immortal, order: Order) -> None:
    order.read_flags(())
    blow, chosen = fight.rules.blows[0], defenses.read_policy(order.args)
    if chosen == "ask":
        raise Refused("You are being asked now. Type defend alone for the best answer.")
    links = [link for link in chosen.split() if link in CHAIN]
    if links and not defenses.open_guards(fight, blow, links):
        if exchange.waits_for(fight, blow) != DEFEND:
            raise Refused("The blow is past every defense. Type ride, absorb, or done to take it.")
        raise _closed(fight, blow, [way for link in links for way in defenses.ways(fight, blow, link)])
    if chosen == "none" and exchange.waits_for(fight, blow) != DEFEND:
        blow.accepted = True
    defenses.run(fight, blow, chosen)
    if chosen == "best" and not blow.stopped:
        damage.soften_by_orders(fight, blow)


def ride(fight: Battle, fighter: Immortal, order: Order) -> None:
    order.expect_nothing()
    blow = fight.rules.blows[0]
    if not damage.rideable(fight, blow):
        guard = defenses.void_guard(fight, blow)
        why = (
            guard
            if isinstance(guard, str)
            else f"Riding takes off a third of void, so it needs {RIDE_DIVISOR} or more."
        )
        raise Refused(f"{why} Type absorb, or done to take the blow.")
    damage.ride(fight, blow)


def absorb(fight: Battle, fighter: Immortal, order: Order) -> None:
    blow = fight.rules.blows[0]
    if not (most := damage.absorbable(fight, blow)):
        left = values.power(fight, fighter)
        raise Refused(
            f"A point of damage costs {ABSORB_PRICE} power, and {fighter.name} has {left}. Type ride or done."
        )
    damage.absorb(fight, blow, number(order.args, "The damage to buy off", 1, most) if order.args else most)
    blow.accepted = True
