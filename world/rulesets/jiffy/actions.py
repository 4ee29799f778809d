"""Reading and checking every order that is neither an attack nor a parry."""

import re

from world.core.errors import Refused
from world.core.matching import is_number, match, number
from world.core.words import listed
from world.engine.deeds import read_act
from world.engine.fight import SEALED, not_owned
from world.engine.orders import Order
from world.engine.parts import Deed
from world.rulesets.jiffy import anatomy, attacks, clock, deeds, rulings
from world.rulesets.jiffy.sheet import gear_named
from world.rulesets.jiffy.state import IDLE, Action, Bout, Person, can_use, race_of, stop_action
from world.rulesets.jiffy.tables import (
    AMBUSH,
    BIND_TIME,
    DEED_TIME,
    DRAW_TIME,
    GUARD_TIME,
    JIFFIES_A_SECOND,
    REACH,
    STAND_TIME,
)

LONGEST_WAIT = 60
LONGEST_ACT = 30
"""In seconds."""
LONGEST_DEED = 80
"""In characters."""
LONGEST_MOVE = 200


def guard(fight: Bout, fighter: Person, order: Order) -> None:
    order.expect_nothing()
    now = fight.rules.now
    clock.order(fight, fighter, Action("guard", now, now, now + GUARD_TIME))


def wait(fight: Bout, fighter: Person, order: Order) -> None:
    now = fight.rules.now
    length = number(order.args or "1", "The jiffies to wait", 1, LONGEST_WAIT)
    clock.order(fight, fighter, Action("wait", now, now, now + length))


def begin_deed(fight: Bout, fighter: Person, deed: Deed) -> None:
    now = fight.rules.now
    clock.order(fight, fighter, Action("act", now, now, now + DEED_TIME, deed=deed))


def act(fight: Bout, fighter: Person, order: Order) -> None:
    if not re.match(r"[-0-9., ]*(=|$)", order.args):
        begin_deed(fight, fighter, read_act(fight, fighter, order))
        return
    found = re.fullmatch(r"([0-9]{1,3}(?:\.[05])?|\.5) ?= ?(.+)", order.args)
    if not found or not 0 < float(found[1]) <= LONGEST_ACT:
        raise Refused(f"Give the seconds, in halves up to {LONGEST_ACT}, and the deed. Type act 3=bar the door.")
    if len(found[2]) > LONGEST_DEED:
        raise Refused(f"Name the deed in at most {LONGEST_DEED} characters, and pose the rest.")
    now = fight.rules.now
    clock.order(fight, fighter, Action("act", now, now, now + int(float(found[1]) * JIFFIES_A_SECOND), text=found[2]))


def move(fight: Bout, fighter: Person, order: Order) -> None:
    if not order.args:
        raise Refused(f"Move where? Type move <name>, or move <position>. {fighter.name} is at {fighter.position}.")
    now, here = fight.rules.now, fighter.position
    action = Action("move", now, now, now)
    if is_number(order.args):
        what = f"One move covers up to {LONGEST_MOVE} meters, so the position"
        action.place = number(order.args, what, here - LONGEST_MOVE, here + LONGEST_MOVE)
        meters, there = abs(action.place - here), f"at position {here}"
    else:
        other = fight.find(order.args, fighter)
        action.target = other.id
        meters, there = min(LONGEST_MOVE, abs(deeds.way_to(fighter, other))), f"within reach of {other.name}"
    if not meters:
        raise Refused(f"{fighter.name} is already {there}. Type attack <target>, or move to another position.")
    action.end += -(-meters // deeds.pace(fighter))
    clock.order(fight, fighter, action)


def can_stand(fight: Bout, fighter: Person) -> bool:
    return fighter.body.prone and not anatomy.lame(race_of(fight, fighter), fighter.body.vitals)


def stand(fight: Bout, fighter: Person, order: Order) -> None:
    order.expect_nothing()
    if not fighter.body.prone:
        raise Refused(f"{fighter.name} is already standing. Type attack <target>, or guard.")
    if not can_stand(fight, fighter):
        raise Refused("Nobody can stand on a leg at 0. Type bind to treat it, or fight from the ground.")
    now = fight.rules.now
    clock.order(fight, fighter, Action("stand", now, now, now + STAND_TIME))


def draw_obstacle(fight: Bout, fighter: Person, name: str) -> str:
    """The rule that keeps a weapon out of the fighter's hand, or nothing."""
    body = fighter.body
    if body.down:
        return f"{fighter.name} is {body.down} and cannot act. You can still pose, or type +combat/leave."
    if name == body.weapon:
        return f"{fighter.name} already holds {f'the {name}' if name else 'nothing'}. Type attack <target>."
    if name and not fight.may_take_up(fighter, name):
        return not_owned(fighter.name, name)
    if name and not can_use(fight, fighter, fight.tables.weapons[name]):
        return f"{fighter.name} has too few working arms for the {name}. Type +combat/actions to see what is left."
    if abs(body.dropped.get(name, fighter.position) - fighter.position) > REACH:
        return f"The {name} lies out of reach. Type move {body.dropped[name]} first."
    return ""


def wield(fight: Bout, fighter: Person, order: Order) -> None:
    name = gear_named(fight.tables, "wield", order.args, fight.sheet(fighter).weapon)
    if why := draw_obstacle(fight, fighter, name):
        raise Refused(why)
    if not fight.begun:
        fight.tell("action", f"{fighter.name} {deeds.draw(fight, fighter, name)}.", actor=fighter)
        return
    now = fight.rules.now
    clock.order(fight, fighter, Action("draw", now, now, now + DRAW_TIME, weapon=name))


def wear(fight: Bout, fighter: Person, order: Order) -> None:
    name = gear_named(fight.tables, "wear", order.args, fight.sheet(fighter).armor)
    if fight.begun:
        raise Refused("Armor takes minutes to change, and the clock is running. Type +wear after the fight.")
    fighter.body.armor = name
    fight.tell("action", f"{fighter.name} wears {name or 'no armor'}.", actor=fighter)


def bind(fight: Bout, fighter: Person, order: Order) -> None:
    order.read_flags(())
    patient = fight.find(order.head, fighter) if order.head else fighter
    race, vitals = race_of(fight, patient), patient.body.vitals
    if fighter.body.down:
        raise Refused(f"{fighter.name} is {fighter.body.down}. Someone else can type bind {fighter.name}.")
    if vitals.dead:
        raise Refused(f"{patient.name} is dead, and past aid.")
    open_wounds = [place.name for place in anatomy.bindable(race, vitals)]
    if not open_wounds:
        raise Refused(f"{patient.name} has no wound to bind. A wound is bound once; rest heals what is left.")
    name = match(order.choice, race.names, "hit location") if order.choice else open_wounds[0]
    if name not in open_wounds:
        raise Refused(f"The {name} is unhurt or already bound. Type bind {patient.name}={open_wounds[0]}.")
    if fight.between_fights:
        deeds.give_aid(fight, fighter, patient, name)
        return
    if fight.distance(fighter, patient) > REACH:
        raise Refused(f"Binding a wound needs its patient within {REACH} meters. Type move {patient.name}.")
    now = fight.rules.now
    clock.order(fight, fighter, Action("bind", now, now, now + BIND_TIME, patient.id, aim=name))


def cancel(fight: Bout, fighter: Person, order: Order) -> None:
    order.expect_nothing()
    body, action = fighter.body, fighter.body.action
    if action is None:
        raise Refused(f"{fighter.name} has no order to take back. Type +combat to see the timeline.")
    if action.given == fight.rules.now or action.kind in IDLE:
        stop_action(fight, fighter)
        text = f"{fighter.name} takes the order back."
    elif body.last and 0 < body.streak < attacks.attacks_wanted(fight, fighter, body.last):
        text = f"{fighter.name} will finish this action, and then be asked."
    else:
        raise Refused(f"An action runs to its end once the clock has moved. {fighter.name} is free at {action.end}.")
    body.streak = 0
    fight.tell(SEALED, actor=fighter, private={fighter.id: text})


def ambush(fight: Bout, fighter: Person, order: Order) -> None:
    order.expect_nothing()
    unready = [foe for foe in fight.foes(fighter) if not (foe.body.acted or foe.body.ambushed)]
    if fighter.body.acted or fighter.body.ambushed or fighter.body.down or not unready:
        raise Refused(
            "An ambush comes before your first action, on foes who have not acted or been ambushed, and not from the"
            " ambushed. Type attack <target>."
        )
    for foe in unready:
        rulings.set_ambushed(foe, ambushed=True)
    times = listed((f"{foe.name} at {foe.body.start}" for foe in unready), limit=12)
    fight.tell(
        "action", f"{fighter.name} springs an ambush. Foes start {AMBUSH} jiffies later: {times}.", actor=fighter
    )
