"""What each order does. Every one refuses before it spends anything."""

from world.core.errors import Refused
from world.core.matching import candidates, is_number, number, same_name
from world.core.words import listed, with_article
from world.engine import deeds, powers
from world.engine.cards import Outcome
from world.engine.orders import Order
from world.engine.parts import Deed
from world.kit.skills import called
from world.rulesets.horizon import (
    aftercare,
    attacks,
    conditions,
    flow,
    gear,
    harm,
    movement,
    reactions,
    readying,
    rolls,
    targets,
)
from world.rulesets.horizon.conditions import DODGING, GRAPPLED, HIDING, PRONE
from world.rulesets.horizon.gear import Means
from world.rulesets.horizon.state import FARTHEST, TRIGGERS, Fight, Fighter, Offer
from world.rulesets.horizon.tables import REACH, Sheet

PASSIVE = 10
"""What stands in for the die of someone, or something, that does not roll."""


def expect_act(fight: Fight, fighter: Fighter) -> None:
    if fight.between_fights and fighter.body.vitals.down:
        raise Refused(f"{harm.state_words(fight, fighter)} A friend can type treat {fighter.name}.")
    if held := conditions.stops_acting(fight, fighter):
        raise Refused(f"{fighter.name} is {held} and can take no Act. Type move <name or position>, or done.")
    if fight.rules.turn.acted:
        raise Refused(f"A turn has one Act, and {fighter.name} has used it. Type move <name or position>, or done.")


def _spend_act(fight: Fight, fighter: Fighter) -> None:
    flow.begin(fight, fighter)
    fight.rules.turn.acted = True


def _plain_act(fight: Fight, fighter: Fighter, order: Order) -> None:
    order.expect_nothing()
    expect_act(fight, fighter)
    _spend_act(fight, fighter)


def _apply(fight: Fight, fighter: Fighter, target: Fighter, means: Means, order: Order) -> None:
    if fight.between_fights:
        aftercare.tend(fight, fighter, target, means, order)
        return
    attacks.expect_usable(fight, fighter, means)
    if means.harmful:
        targets.expect_victim(fight, fighter, target, order)
    else:
        order.read_flags(())
        targets.expect_patient(fight, fighter, target, means)
    targets.expect_within(fight, fighter, target, means.effect.distance, attacks.mention(means))
    _spend_act(fight, fighter)
    if means.harmful:
        outcome = attacks.strike(fight, fighter, target, means)
        reactions.set_off(fight, fighter, "attack")
        if not outcome.hit and means.kind == "attack" and not means.effect.range:
            reactions.offer_counter(fight, target, fighter)
    else:
        attacks.aid(fight, fighter, target, means)
    if means.source == "inscription":
        reactions.set_off(fight, fighter, "trace")


def _reaction_means(fight: Fight, fighter: Fighter, offer: Offer, order: Order) -> Means:
    order.read_flags(())
    target = fight.fighter(offer.target)
    if order.head and fight.find(order.head, fighter) is not target:
        raise Refused(f"This {offer.reason} is against {target.name} only. Type attack {target.name}, or pass.")
    held = reactions.reaction_weapons(fight, fighter, target)
    return targets.pick(order.choice, held, "melee weapon in hand") if order.choice else held[0]


def attack(fight: Fight, fighter: Fighter, order: Order) -> None:
    if offer := reactions.offer_to(fight, fighter):
        reactions.take(fight, offer, _reaction_means(fight, fighter, offer, order))
        return
    expect_act(fight, fighter)
    target = fight.find(order.head, fighter)
    _apply(fight, fighter, target, targets.attack_means(fight, fighter, order.choice), order)


def rehearse(fight: Fight, fighter: Fighter, order: Order) -> Outcome:
    """Distance is left out, since a move may come first."""
    offer = reactions.offer_to(fight, fighter)
    if offer and order.verb in {"done", "pass"}:
        return Outcome(offer.target, False, 0, False)
    if not conditions.is_standing(fight, fighter):
        raise Refused(f"{harm.state_words(fight, fighter)} Only someone standing has odds.")
    target = fight.find(order.head, fighter)
    means = targets.attack_means(fight, fighter, order.choice)
    attacks.expect_usable(fight, fighter, means)
    targets.expect_victim(fight, fighter, target, order)
    return attacks.strike(fight, fighter, target, means, alone=True)


def _invoke(fight: Fight, fighter: Fighter, order: Order, *, inscribed: bool) -> None:
    expect_act(fight, fighter)
    owned = [m for m in gear.powers_of(fight, fighter) if (m.source == "inscription") == inscribed]
    what = "inscription" if inscribed else "item or ability"
    means, target = targets.power_and_target(fight, fighter, order, owned, what)
    _apply(fight, fighter, target, means, order)


def trace(fight: Fight, fighter: Fighter, order: Order) -> None:
    _invoke(fight, fighter, order, inscribed=True)


def _means_a_power(fight: Fight, fighter: Fighter, order: Order) -> bool:
    """These rules' own items and abilities are tried first."""
    own = [means.name for means in gear.powers_of(fight, fighter) if means.source != "inscription"]
    held = [power.name for power in powers.held_by(fight, fighter)]
    named = order.choice or order.head
    if same_name(named, held) and not same_name(named, own):
        return True
    return bool(held) and not (candidates(order.choice, own) or candidates(order.head, own))


def use(fight: Fight, fighter: Fighter, order: Order) -> None:
    if _means_a_power(fight, fighter, order):
        deeds.use(fight, fighter, order)
    else:
        _invoke(fight, fighter, order, inscribed=False)


def improvise(fight: Fight, fighter: Fighter, deed: Deed) -> None:
    expect_act(fight, fighter)
    power = fight.state.powers.get(deed.power)
    harmful = bool(power and power.harmful)
    if power and harmful and not power.area and deed.target is not None:
        target = fight.fighter(deed.target)
        if conditions.has_total_cover(target):
            raise Refused(f"{target.name} has total cover. Type another action, or done.")
    _spend_act(fight, fighter)
    deeds.perform(fight, fighter, deed, rolls.wound_terms(fighter))
    if harmful:
        attacks.show_oneself(fight, fighter)
        reactions.set_off(fight, fighter, "attack")


def treat(fight: Fight, fighter: Fighter, order: Order) -> None:
    expect_act(fight, fighter)
    patient = fight.find(order.head, fighter) if order.head else fighter
    _apply(fight, fighter, patient, targets.remedy(fight, fighter, order.choice), order)


def dodge(fight: Fight, fighter: Fighter, order: Order) -> None:
    _plain_act(fight, fighter, order)
    conditions.inflict(fight, fighter, DODGING, rounds=1)
    fight.tell("action", f"{fighter.name} dodges, and is attacked at disadvantage for a round.", actor=fighter)


def disengage(fight: Fight, fighter: Fighter, order: Order) -> None:
    _plain_act(fight, fighter, order)
    fight.rules.turn.disengaged = True
    fight.tell("action", f"{fighter.name} disengages, and draws no opportunity attacks this turn.", actor=fighter)


def dash(fight: Fight, fighter: Fighter, order: Order) -> None:
    if not conditions.speed(fight, fighter):
        raise Refused(f"{fighter.name} has a speed of 0, so a dash would go nowhere. Type another action, or done.")
    _plain_act(fight, fighter, order)
    fight.rules.turn.dashed = True
    fight.tell("action", f"{fighter.name} dashes, with {movement.feet_left(fight, fighter)} ft to go.", actor=fighter)


def assist(fight: Fight, fighter: Fighter, order: Order) -> None:
    expect_act(fight, fighter)
    ally = targets.named(fight, fighter, order)
    if fighter.team and ally.team and ally.team != fighter.team:
        raise Refused(f"Help is for allies, and {ally.name} is on another team. Name someone on yours.")
    if conditions.has(ally, "helped"):
        raise Refused(f"{ally.name} already has help, and advantage does not stack. Type another action.")
    _spend_act(fight, fighter)
    conditions.inflict(fight, ally, "helped")
    text = f"{fighter.name} helps {ally.name}, whose next attack or check has advantage."
    fight.tell("action", text, actor=fighter)


def ready(fight: Fight, fighter: Fighter, order: Order) -> None:
    expect_act(fight, fighter)
    readied, what = readying.read(fight, fighter, order)
    if not conditions.can_react(fight, fighter):
        raise Refused(f"A readied action needs a reaction, and {fighter.name} cannot react. Type another action.")
    _spend_act(fight, fighter)
    fighter.body.readied = readied
    text = f"{fighter.name} readies {what} for the first enemy who {TRIGGERS[readied.trigger]}."
    fight.tell("action", text, actor=fighter)


def hide(fight: Fight, fighter: Fighter, order: Order) -> None:
    if fighter.body.cover is None:
        raise Refused(f"Hiding needs cover, which the referee gives with +combat/set {fighter.name}/cover=half.")
    if conditions.has(fighter, HIDING):
        raise Refused(f"{fighter.name} is already hiding. Type another action, or done.")
    _plain_act(fight, fighter, order)
    figure = PASSIVE + max((fight.sheet(foe).insight for foe in fight.foes(fighter)), default=0)
    result = rolls.check(fight, fighter, "stealth")
    if result.meets(figure):
        conditions.inflict(fight, fighter, HIDING)
    verdict = "is hidden" if result.meets(figure) else "is still in sight"
    skill = called(fight.tables.skills, "stealth")
    text = f"{fighter.name} tries to hide: {skill} {result.words} against {figure}. {fighter.name} {verdict}."
    fight.tell("action", text, actor=fighter, rolls=result.rolls)


def _wrestle(fight: Fight, fighter: Fighter, other: Fighter | None, opening: str, won: str, lost: str) -> bool:
    """Opposed Might. A tie changes nothing."""
    mine = rolls.check(fight, fighter, "might")
    theirs = rolls.check(fight, other, "might") if other else rolls.Result(PASSIVE, str(PASSIVE))
    wins = mine.meets((theirs.total or 0) + 1)
    text = f"{opening}: Might {mine.words} against {theirs.words}. {won if wins else lost}"
    fight.tell("action", text, actor=fighter, rolls=mine.rolls + theirs.rolls)
    return wins


def grapple(fight: Fight, fighter: Fighter, order: Order) -> None:
    expect_act(fight, fighter)
    target = targets.named(fight, fighter, order)
    targets.expect_exposed(target)
    targets.expect_within(fight, fighter, target, REACH, "a grapple")
    if any(holder is fighter for holder in conditions.sources(fight, target, GRAPPLED)):
        raise Refused(f"{fighter.name} already holds {target.name}. Type attack {target.name}, or another action.")
    _spend_act(fight, fighter)
    fight.note_attack(fighter, target)
    opening = f"{fighter.name} grabs at {target.name}"
    if _wrestle(fight, fighter, target, opening, f"{target.name} is grappled.", "No hold."):
        conditions.inflict(fight, target, GRAPPLED, fighter)
    attacks.show_oneself(fight, fighter)
    reactions.set_off(fight, fighter, "attack")


def escape(fight: Fight, fighter: Fighter, order: Order) -> None:
    if not conditions.has(fighter, GRAPPLED):
        raise Refused(f"{fighter.name} is not grappled. Type move to get away, or flee to leave the fight.")
    _plain_act(fight, fighter, order)
    holder = max(conditions.sources(fight, fighter, GRAPPLED), key=lambda f: fight.sheet(f).might, default=None)
    opening = f"{fighter.name} strains against {holder.name if holder else 'the hold'}"
    if _wrestle(fight, fighter, holder, opening, f"{fighter.name} breaks free.", f"{fighter.name} is still held."):
        conditions.lift(fighter, GRAPPLED)


def move(fight: Fight, fighter: Fighter, order: Order) -> None:
    flags = order.read_flags(("away",))
    if order.choice or not order.head or flags.get("away") or (flags and is_number(order.head)):
        raise Refused(
            f"Type move <name>, move <name>/away or move <position>. {fighter.name} is at {fighter.position}."
        )
    if is_number(order.head):
        goal = movement.plan_to(fight, fighter, number(order.head, "A position", -FARTHEST, FARTHEST))
    elif (other := fight.find(order.head, fighter)) is fighter:
        raise Refused("Name someone else to move toward, or a position.")
    elif flags:
        goal = movement.plan_away(fight, fighter, other)
    else:
        goal = movement.plan_toward(fight, fighter, other, movement.closing_reach(fight, fighter, other))
    flow.begin(fight, fighter)
    movement.set_out(fight, fighter, goal)


def stand(fight: Fight, fighter: Fighter, order: Order) -> None:
    order.expect_nothing()
    if not conditions.has(fighter, PRONE):
        raise Refused(f"{fighter.name} is not prone. Type another action, or done.")
    movement.expect_mobile(fight, fighter)
    cost = conditions.speed(fight, fighter) // 2
    if not movement.can_stand(fight, fighter):
        raise Refused(f"Standing costs half your speed, {cost} ft, which is more than is left. Type another action.")
    flow.begin(fight, fighter)
    fight.rules.turn.moved += cost
    conditions.lift(fighter, PRONE)
    fight.tell("move", f"{fighter.name} stands up, which costs {cost} ft.", actor=fighter)


def done(fight: Fight, fighter: Fighter, order: Order) -> None:
    order.expect_nothing()
    if offer := reactions.offer_to(fight, fighter):
        fight.rules.offers.remove(offer)
        fight.tell("action", f"{fighter.name} lets the {offer.reason} go.", actor=fighter)
        return
    turn = fight.rules.turn
    if flow.owes_save(fight, fighter):
        turn.save_due = False
        harm.death_save(fight, fighter)
        return
    flow.begin(fight, fighter)
    if not (turn.acted or turn.moved or (fighter.auto and fight.decided)):
        fight.tell("action", f"{fighter.name} lets the turn pass.", actor=fighter)
    elif not (fighter.auto or fight.events):
        fight.tell("action", f"{fighter.name} is done.", actor=fighter)
    fight.rules.turns.finish()


def cancel(fight: Fight, fighter: Fighter, order: Order) -> None:
    order.expect_nothing()
    rules = fight.rules
    if rules.walk and rules.turns.current == fighter.id:
        rules.offers = []
        movement.end_walk(fight, fighter, rules.walk)
    elif readied := fighter.body.readied:
        fighter.body.readied = None
        fight.tell("action", f"{fighter.name} drops the readied {readied.means}.", actor=fighter)
    else:
        raise Refused(
            f"{fighter.name} has no interrupted move or readied action to cancel. Type +combat for the board."
        )


def _change_gear(fight: Fight, fighter: Fighter, changed: Sheet, deed: str) -> None:
    """Free while the fight gathers; after that it is a Use Item."""
    if changed == fight.sheet(fighter):
        raise Refused(f"That would change nothing for {fighter.name}. Type +gear to see what you have.")
    if fight.begun:
        expect_act(fight, fighter)
        _spend_act(fight, fighter)
    fighter.sheet = fight.keep_sheet(changed)
    fight.tell("gear", f"{fighter.name} {deed}{', which takes the Act' if fight.begun else ''}.", actor=fighter)


def wield(fight: Fight, fighter: Fighter, order: Order) -> None:
    changed, name = gear.wielding(fight.tables, fight.sheet(fighter), order.args)
    _change_gear(fight, fighter, changed, f"wields {with_article(name) if name else 'nothing'}")


def wear(fight: Fight, fighter: Fighter, order: Order) -> None:
    sheet = fight.sheet(fighter)
    changed, _ = gear.wearing(fight.tables, sheet, order.args)
    if fight.begun and changed.armor != sheet.armor:
        raise Refused(f"Armor takes too long to change in a fight. You can type wear shield, or wear {gear.NO_SHIELD}.")
    worn = [changed.armor or "no armor", *([with_article(changed.shield)] if changed.shield else [])]
    _change_gear(fight, fighter, changed, f"now has {listed(worn)}")
