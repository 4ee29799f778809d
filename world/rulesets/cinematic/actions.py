"""What else a turn can be spent on: moving, gear, aiming, stances, escaping and waiting."""

from math import ceil

from world.core.errors import Refused
from world.core.matching import is_number, match, number
from world.core.words import bracketed, counted, with_article
from world.engine.orders import Order
from world.rulesets.cinematic import economy, flow
from world.rulesets.cinematic.characters import CHARACTERS
from world.rulesets.cinematic.declaring import find_target
from world.rulesets.cinematic.rolls import action_terms, any_roll_terms, hindrances, roll, stopped_by, success_levels
from world.rulesets.cinematic.state import (
    REACH,
    Brawl,
    Brawler,
    Delay,
    Edge,
    brace,
    build_of,
    can_hold,
    grip_by,
    grip_on,
    in_hand,
    let_go,
    loaded,
)
from world.rulesets.cinematic.wording import roll_notes

RUN = 5
FARTHEST = 1_000_000


def only_head(order: Order) -> str:
    if order.choice or order.flags:
        raise Refused(f"{order.verb} takes nothing after an equals sign or a slash. Leave that part out.")
    return order.head


def done(fight: Brawl, fighter: Brawler, order: Order) -> None:
    order.expect_nothing()
    flow.open_fight(fight, fighter)
    fight.rules.turns.finish()
    extras = economy.extras_left(fight, fighter) if economy.defenses_left(fight, fighter) else 0
    kept = f", keeping {counted(extras, 'extra action')} for defense" if extras else ""
    fight.tell("done", f"{fighter.name} ends the turn{kept}.", actor=fighter)


def hold(fight: Brawl, fighter: Brawler, order: Order) -> None:
    rules = fight.rules
    if fighter.body.spent.attacks or any(delay.fighter == fighter.id for delay in rules.delays):
        raise Refused("A turn can be held once a round, before any action is spent. Act now, or type done.")
    later = [f.id for f in fight.present if f is not fighter and not f.body.out and f.id not in rules.turns.gone]
    if not later:
        raise Refused("Nobody else is left to act in this round. Act now, or type done.")
    after = fight.find(order.head, fighter) if only_head(order) else None
    if after and after.id not in later:
        raise Refused(f"{after.name} has no later turn in this round. Type hold alone to go last.")
    flow.open_fight(fight, fighter)
    rules.delays.append(Delay(fighter.id, after.id if after else None))
    rules.turns.current = None
    until = f"after {after.name}" if after else "the end of the round"
    fight.tell("hold", f"{fighter.name} holds the turn until {until}.", actor=fighter)


def full(fight: Brawl, fighter: Brawler, order: Order) -> None:
    stance, spent = match(only_head(order), ("defense", "offense"), "stance"), fighter.body.spent
    if spent.stance:
        raise Refused(f"{fighter.name} is on Full {spent.stance.title()} until this round ends.")
    if spent.attacks:
        raise Refused(f"Full {stance.title()} comes before a round's first attack action. Try it next round.")
    if stance == "offense":
        flow.require_turn(fight, fighter, "full offense")
        if spent.defenses:
            raise Refused(f"Full Offense allows no defense, and {fighter.name} has made one. Try it next round.")
    flow.open_fight(fight, fighter)
    brace(fight, fighter)
    spent.stance = "offense" if stance == "offense" else "defense"
    terms = "+2 on attacks, and no defense" if stance == "offense" else "+3 on defenses, and no attack"
    fight.tell("stance", f"{fighter.name} goes on Full {stance.title()}: {terms} this round.", actor=fighter)


def pace_of(fight: Brawl, fighter: Brawler) -> int:
    pace = build_of(fight, fighter).pace
    return max(1, pace // 2) if "leg" in fighter.body.crippled else pace


def move(fight: Brawl, fighter: Brawler, order: Order) -> None:
    if not only_head(order):
        raise Refused(f"Where to? {fighter.name} is at {fighter.position}. Type move <name> or move <position>.")
    if fighter.body.prone:
        raise Refused(f"{fighter.name} is prone. Type stand first, which takes an action.")
    if grip_on(fight, fighter):
        raise Refused(f"{fighter.name} is grappled and cannot move. Type escape, which takes an action.")
    pace, spent = pace_of(fight, fighter), fighter.body.spent
    free = pace - spent.yards
    most = free + RUN * pace * economy.attacks_left(fight, fighter)
    other = None if is_number(order.head) else fight.find(order.head, fighter)
    goal = other.position if other else number(order.head, "A position", -FARTHEST, FARTHEST)
    way = 1 if goal > fighter.position else -1
    yards = min(most, fight.distance(fighter, other) - REACH) if other else abs(goal - fighter.position)
    if yards <= 0:
        where = f"within reach of {other.name}" if other else f"at {goal}"
        raise Refused(f"{fighter.name} is already {where}. Type +combat to see everyone's position.")
    if yards > most:
        limit = fighter.position + way * most
        raise Refused(f"{fighter.name} can cover {counted(most, 'yard')} this turn. Type move {limit} to go that far.")
    flow.open_fight(fight, fighter)
    runs = max(0, ceil((yards - free) / (RUN * pace)))
    spent.attacks += runs
    spent.yards += yards - runs * RUN * pace
    fighter.position += way * yards
    text = f"{fighter.name} {'runs' if runs else 'moves'} {counted(yards, 'yard')} to position {fighter.position}"
    if other:
        gap = fight.distance(fighter, other)
        text += f", within reach of {other.name}" if gap <= REACH else f", {gap} yards from {other.name}"
    fight.tell("move", text + bracketed([counted(runs, "action")] if runs else []) + ".", actor=fighter)


def stand(fight: Brawl, fighter: Brawler, order: Order) -> None:
    order.expect_nothing()
    if not fighter.body.prone:
        raise Refused(f"{fighter.name} is not prone. Type +combat/actions to see what you can do.")
    flow.spend_action(fight, fighter)
    fighter.body.prone = False
    fighter.body.recoveries += 1
    fight.tell("stand", f"{fighter.name} stands up.", actor=fighter)


def escape(fight: Brawl, fighter: Brawler, order: Order) -> None:
    order.expect_nothing()
    grip = grip_on(fight, fighter)
    if grip is None:
        raise Refused(f"Nobody has hold of {fighter.name}. To get away from the fight, type flee.")
    holder = fight.fighter(grip.holder)
    flow.open_fight(fight, fighter)
    tried = roll(fight, fighter, "escape", [*build_of(fight, fighter).terms("2 x str"), *action_terms(fight, fighter)])
    needed = stopped_by(tried.total, fight.options["ties"])
    terms = [*hindrances(fight, holder, 0, injury=False), *any_roll_terms(holder, "defense")]
    kept = roll(fight, holder, "grip", [*build_of(fight, holder).terms("2 x str"), *terms], needed)
    flow.spend_action(fight, fighter)
    if kept.total < needed:
        let_go(fight, holder)
    result = f"{fighter.name} breaks free" if kept.total < needed else f"{holder.name} holds on"
    notes = bracketed(roll_notes(fight, tried))
    text = f"{fighter.name} struggles{notes}: {tried.total} against {kept.label} {kept.total}."
    fight.tell("escape", f"{text} {result}.", actor=fighter, rolls=[tried, kept])


def release(fight: Brawl, fighter: Brawler, order: Order) -> None:
    order.expect_nothing()
    grip = grip_by(fight, fighter)
    if grip is None:
        raise Refused(f"{fighter.name} has hold of nobody. Type +combat/actions to see what you can do.")
    let_go(fight, fighter)
    fight.tell("release", f"{fighter.name} lets go of {fight.fighter(grip.victim).name}.", actor=fighter)


def can_aim(fight: Brawl, fighter: Brawler) -> bool:
    held = in_hand(fight, fighter)
    return bool(held and fight.tables.weapons[held].range)


def aim(fight: Brawl, fighter: Brawler, order: Order) -> None:
    if not can_aim(fight, fighter):
        raise Refused("Aiming needs a gun, a bow or a throwing weapon in hand. Type wield <weapon>.")
    target = find_target(fight, fighter, order) if only_head(order) else None
    flow.open_fight(fight, fighter)
    skill = "per + gf" if fight.tables.weapons[in_hand(fight, fighter)].use == "gun" else "per + gm"
    rolled = roll(fight, fighter, "aim", [*build_of(fight, fighter).terms(skill), *action_terms(fight, fighter)])
    flow.spend_action(fight, fighter)
    levels = success_levels(rolled.total)
    fighter.body.aim = Edge(levels, target.id if target else None) if levels else None
    text = f"{fighter.name} aims{f' at {target.name}' if target else ''}{bracketed(roll_notes(fight, rolled))}"
    result = f"for {levels:+} on the next shot" if levels else "which is too low to help"
    fight.tell("aim", f"{text}: {rolled.total}, {result}.", actor=fighter, rolls=[rolled])


def reload(fight: Brawl, fighter: Brawler, order: Order) -> None:
    held = in_hand(fight, fighter)
    if loaded(fight, fighter, held) is None:
        raise Refused(f"{fighter.name} is holding nothing that needs reloading. Type +gear to see your weapon.")
    if only_head(order):
        match(order.head, [held], "weapon in hand", "Type reload alone.")
    if held not in fighter.body.fired:
        raise Refused(f"The {held} is already full. Type attack <target>.")
    flow.spend_action(fight, fighter)
    del fighter.body.fired[held]
    fight.tell("reload", f"{fighter.name} reloads the {held}.", actor=fighter)


def wield(fight: Brawl, fighter: Brawler, order: Order) -> None:
    sheet, name = CHARACTERS.equip(fight.tables, fight.sheet(fighter), "wield", only_head(order))
    held = in_hand(fight, fighter)
    if name == held:
        raise Refused(f"{fighter.name} is already holding {f'the {name}' if name else 'nothing'}.")
    flow.require_awake(fighter)
    if not can_hold(fight, fighter, name):
        raise Refused(
            f"The {name} takes two hands, and {fighter.name}'s arm is crippled. Type news weapons for others."
        )
    fighter.body.spent.attacks += fight.begun and bool(name)
    fighter.body.recoveries += fighter.body.dropped
    fighter.sheet, fighter.body.dropped, fighter.body.aim = fight.keep_sheet(sheet), False, None
    text = f"readies {with_article(name)}{' (1 action)' * fight.begun}" if name else f"puts away the {held}"
    fight.tell("gear", f"{fighter.name} {text}.", actor=fighter)


def wear(fight: Brawl, fighter: Brawler, order: Order) -> None:
    sheet, name = CHARACTERS.equip(fight.tables, fight.sheet(fighter), "wear", only_head(order))
    worn = build_of(fight, fighter).worn
    if name == worn:
        raise Refused(f"{fighter.name} is already wearing {f'the {name}' if name else 'no armor'}.")
    if fighter.body.spent.attacks:
        raise Refused("Changing armor takes a whole turn. Do it first thing on your next one.")
    flow.require_awake(fighter)
    fighter.sheet = fight.keep_sheet(sheet)
    if fight.begun:
        fighter.body.spent.attacks += 1
        fight.rules.turns.finish()
    text = f"puts on the {name}" if name else f"takes off the {worn}"
    fight.tell("gear", f"{fighter.name} {text}{' (the whole turn)' * fight.begun}.", actor=fighter)
