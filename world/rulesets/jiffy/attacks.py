"""Reading and checking orders to attack and to parry."""

import re

from world.core.errors import Refused
from world.core.matching import candidates, match, number
from world.core.words import listed, quoted
from world.engine.cards import Outcome
from world.engine.fight import SEALED
from world.engine.orders import Order, parse_order
from world.rulesets.jiffy import blows, clock, parries, wording
from world.rulesets.jiffy.parries import Parry
from world.rulesets.jiffy.state import (
    LONGEST_STREAK,
    Action,
    Attack,
    Blow,
    Bout,
    Person,
    at_hand,
    opening_of,
    race_of,
    seen_free,
)
from world.rulesets.jiffy.tables import ATTACK_FLAGS, DISARM, DRAW_TIME, REACH

_BARE_START = re.compile(r"(?<= )(at [0-9]+)$", re.IGNORECASE)
"""`parry at 11` needs no slash, which straight after the verb would be a switch."""


def weapon_named(fight: Bout, fighter: Person, typed: str) -> str:
    """The weapon at hand that someone means by its name or by its blow: hand, or punch."""
    if typed and typed == fighter.body.weapon:
        return typed
    weapons, ready = fight.tables.weapons, at_hand(fight, fighter)
    if typed in ready:
        return typed
    if not typed and ready:
        return ready[0]
    names = {weapons[name].blow: name for name in reversed(ready)} | {name: name for name in ready}
    found = {names[name] for name in candidates(typed, names)}
    if len(found) == 1 and typed.lower() not in weapons.keys() - found:
        return found.pop()
    every = {weapon.blow: name for name, weapon in weapons.items() if weapon.limb} | {name: name for name in weapons}
    hint = f"At hand: {listed(ready) or 'nothing'}. A place to aim at goes after a slash, as in /head."
    name = every[match(typed, every, "weapon", hint)]
    if name in ready:
        return name
    if not weapons[name].limb:
        raise Refused(f"The {name} is not in hand, and drawing takes {wording.jiffies(DRAW_TIME)}. Type wield {name}.")
    why = "from the ground" if weapons[name].limb == "leg" else "with no working arm"
    raise Refused(f"{fighter.name} cannot {weapons[name].blow} {why}. Type +combat/actions to see what is left.")


def _target(fight: Bout, fighter: Person, order: Order) -> Person:
    if order.head:
        return fight.find(order.head, fighter)
    foes = fight.foes(fighter)
    if len(foes) != 1:
        names = f" Foes standing: {listed((foe.name for foe in foes), limit=12)}." if foes else ""
        raise Refused(f"Attack whom? Type {order.verb} <target>.{names}")
    return foes[0]


def read_attack(fight: Bout, fighter: Person, order: Order, aim: str = "") -> Attack:
    target = _target(fight, fighter, order)
    places = race_of(fight, target).names
    if len(order.flags) == 1 and order.flags[0] in places:
        flags = {order.flags[0]: ""}  # NPCs spell the place out, so simulation need not match it.
    else:
        flags = order.read_flags([*places, *ATTACK_FLAGS])
    times = number(flags.pop("times"), "Times", 1, LONGEST_STREAK) if "times" in flags else 0
    aims = [aim] if aim else []
    for name, value in flags.items():
        if value and name != "aim":
            raise Refused(f"/{name} takes nothing after it. Leave out {quoted(value)}.")
        aims.append(match(value, places, "hit location") if name == "aim" else name)
    if len(aims) > 1:
        raise Refused(f"An attack has one aim. Choose {listed(aims, 'or')}.")
    return Attack(target.id, weapon_named(fight, fighter, order.choice), "".join(aims), times)


def obstacle(fight: Bout, fighter: Person, attack: Attack) -> str:
    """The rule that forbids an attack, or nothing."""
    target, weapon = fight.fighter(attack.target), fight.tables.weapons[attack.weapon]
    if target is fighter:
        return "You cannot attack yourself. Type +combat to see who is here."
    if target.presence != "in" or target.body.vitals.dead:
        return f"{target.name} {'is dead' if target.presence == 'in' else 'has left'}. Type +combat to see who stands."
    if attack.weapon != fighter.body.weapon and attack.weapon not in at_hand(fight, fighter):
        return f"{fighter.name} cannot use the {attack.weapon} now. Type +combat/actions to see what is at hand."
    if not weapon.flight and (distance := fight.distance(fighter, target)) > REACH:
        return f"{target.name} is {distance} meters away, and melee reaches {REACH}. Type move {target.name}."
    if attack.aim == DISARM and (weapon.flight or not target.body.weapon):
        why = "Disarming takes a melee weapon" if weapon.flight else f"{target.name} holds no weapon"
        return f"{why}. Type attack {target.name} instead."
    return ""


def action_for(fight: Bout, fighter: Person, attack: Attack) -> Action:
    """The attack with its times, begun as soon as the fighter is free."""
    weapon, opening = fight.tables.weapons[attack.weapon], opening_of(fight, fighter)
    follow_on = opening is not None and opening.weapon == attack.weapon
    start = seen_free(fight, fighter)
    end = start + (weapon.follow_on_time if follow_on else weapon.speed)
    action = Action("shoot" if weapon.flight else "strike", start, start, end, attack.target, attack.weapon, attack.aim)
    action.follow_on = follow_on
    return action


def _checked(fight: Bout, fighter: Person, attack: Attack) -> Action:
    if why := obstacle(fight, fighter, attack):
        raise Refused(why)
    return action_for(fight, fighter, attack)


def _make(fight: Bout, fighter: Person, attack: Attack, streak: int = 1) -> None:
    clock.order(fight, fighter, _checked(fight, fighter, attack))
    fighter.body.last, fighter.body.streak = attack, streak


def attack(fight: Bout, fighter: Person, order: Order) -> None:
    _make(fight, fighter, read_attack(fight, fighter, order))


def disarm(fight: Bout, fighter: Person, order: Order) -> None:
    _make(fight, fighter, read_attack(fight, fighter, order, DISARM))


def aim(fight: Bout, fighter: Person, order: Order) -> None:
    place = match(order.choice, race_of(fight, _target(fight, fighter, order)).names, "hit location")
    _make(fight, fighter, read_attack(fight, fighter, order._replace(choice=""), place))


def attacks_wanted(fight: Bout, fighter: Person, last: Attack) -> int:
    return last.times or (LONGEST_STREAK if fight.standing_order(fighter, "attacks") == "repeat" else 1)


def again(fight: Bout, fighter: Person, order: Order) -> None:
    order.expect_nothing()
    last, streak = fighter.body.last, fighter.body.streak
    if last is None:
        raise Refused(f"{fighter.name} has made no attack to repeat. Type attack <target>.")
    _make(fight, fighter, last, streak + 1 if streak < attacks_wanted(fight, fighter, last) else 1)


def counterattack(fight: Bout, fighter: Person) -> Attack | None:
    """It keeps the place aimed at last time, if that was on the same foe."""
    opening, last = opening_of(fight, fighter), fighter.body.last
    if opening is None:
        return None
    aim = last.aim if last and last.target == opening.foe and last.aim != DISARM else ""
    return Attack(opening.foe, opening.weapon, aim)


def riposte(fight: Bout, fighter: Person, order: Order) -> None:
    order.expect_nothing()
    counter = counterattack(fight, fighter)
    if counter is None:
        raise Refused("A riposte comes straight after a parry, with no damage between. Type attack <target>.")
    _make(fight, fighter, counter, fighter.body.streak % LONGEST_STREAK + 1)


def _why_no_parry(fight: Bout, fighter: Person, blow: Blow, weapon: str) -> Refused:
    name, weapons = wording.blow_name(fight, blow), fight.tables.weapons
    able = [ready for ready in ([weapon] if weapon else at_hand(fight, fighter)) if weapons[ready].parries]
    if blow.parry in {"failed", "passed"}:
        why = f"An attack can be parried only once, and {name} has had its parry."
    elif not able:
        why = f"The {weapon} cannot parry." if weapon else f"{fighter.name} has nothing to parry with."
    else:
        start = max(fight.rules.now, blow.begins + 1)
        end = start + min(weapons[ready].parry_time for ready in able)
        why = f"A parry must finish by the time the attack lands. {name} lands at {blow.lands}"
        why += f", and this parry would run from {start} to {end}."
    other = "parry alone for the best one" if parries.open_parries(fight, fighter) else "attack <target>, or guard"
    return Refused(f"{why} Type {other}.")


def read_parry(fight: Bout, fighter: Person, order: Order) -> Parry:
    order = parse_order(_BARE_START.sub(r"/\1", f"parry {order.args}")) if order.args else order
    flags = order.read_flags(["at"])
    weapon = weapon_named(fight, fighter, order.choice) if order.choice else ""
    coming = parries.threats(fight, fighter)
    if not coming:
        raise Refused(f"No attack on {fighter.name} is evident, so there is none to parry. Type guard to await one.")
    if order.head:
        # A shooter may have left while the missile is still in the air.
        names = {fight.fighter(blow.attacker).name for blow in coming}
        name = match(order.head, sorted(names), "attacker")
        coming = [blow for blow in coming if fight.fighter(blow.attacker).name == name]
    parry = next((p for p in parries.each_open(fight, fighter) if p.blow in coming and weapon in {"", p.weapon}), None)
    if parry is None:
        raise _why_no_parry(fight, fighter, coming[0], weapon)
    if "at" not in flags:
        return parry
    length = parry.end - parry.start
    what = f"To finish by the time {wording.blow_name(fight, parry.blow)} lands, the parry's start"
    start = number(flags["at"], what, parry.start, parry.blow.lands - length)
    return parry._replace(start=start, end=start + length)


def parry(fight: Bout, fighter: Person, order: Order) -> None:
    blow, weapon, start, end = read_parry(fight, fighter, order)
    clock.order(fight, fighter, Action("parry", fight.rules.now, start, end, blow.attacker, weapon, blow=blow.id))


_BEST_PARRY = Order("parry", "", "", "", ())


def _declines(order: Order) -> bool:
    return bool(order.args) and match(order.args, ("parry", "best", "none"), "defense") == "none"


def defend(fight: Bout, fighter: Person, order: Order) -> None:
    if not _declines(order):
        parry(fight, fighter, _BEST_PARRY)
        return
    if fighter.id not in parries.unanswered(fight):
        raise Refused(f"No attack is waiting for {fighter.name}'s answer. Type attack <target>, or guard.")
    clock.decline(fight, fighter)
    fight.tell(SEALED, actor=fighter, private={fighter.id: f"{fighter.name} does not parry."})


def rehearse(fight: Bout, fighter: Person, order: Order) -> Outcome:
    """It goes by what the one who asks can see, so an attacker's aim and a target's sealed order play no part."""
    answer: Parry | None
    if order.verb in {"parry", "defend"}:
        answer = read_parry(fight, fighter, order if order.verb == "parry" else _BEST_PARRY)
        blow = answer.blow
        blow.aim = ""
        if order.verb == "defend" and _declines(order):
            answer = None
    else:
        if fighter.body.down:
            raise Refused(f"{fighter.name} is {fighter.body.down} and cannot attack.")
        blow = blows.blow_of(fight, fighter, _checked(fight, fighter, read_attack(fight, fighter, order)))
        answer = parries.expected_parry(fight, blow)
    if answer:
        parries.roll_parry(fight, blow, answer.weapon)
    return blows.land(fight, blows.judge(fight, blow))
