"""Rounds and turns, and coming and going."""

from world.engine.events import Term
from world.engine.state import Ask
from world.kit.turns import pass_turn
from world.rulesets.horizon import attacks, conditions, gear, harm, movement, reactions, rolls
from world.rulesets.horizon.state import DEATH_SAVE, REACT, TURN, Fight, Fighter, Turn
from world.rulesets.horizon.tables import REACH, Power


def ranked(fight: Fight) -> list[Fighter]:
    sheets = fight.sheets
    return sorted(fight.present, key=lambda f: (-(f.body.initiative or 0), -sheets[f.sheet].finesse, f.npc, f.id))


def whose_turn(fight: Fight) -> Fighter | None:
    if not fight.begun:
        return next((fighter for fighter in ranked(fight) if conditions.can_take_turn(fight, fighter)), None)
    current = fight.rules.turns.current
    return None if current is None else fight.fighter(current)


def _fire_triggers(fight: Fight, fighter: Fighter) -> None:
    sheet, body = fight.sheet(fighter), fighter.body
    if (sheet.cr or 0) < attacks.TRIGGER_CR or not conditions.is_standing(fight, fighter):
        return
    for means in gear.powers(fight.tables, sheet):
        threshold = means.effect.escalation if isinstance(means.effect, Power) else 0
        if 0 < threshold <= attacks.escalation(fight) and means.name not in body.fired:
            body.fired.append(means.name)
            body.used.pop(means.name, None)
            text = f"Escalation {threshold}: {fighter.name}'s {means.name}"
            if means.kind in {"heal", "boon"}:
                fight.tell("trigger", f"{text} fires.", actor=fighter)
                attacks.aid(fight, fighter, fighter, means)
            else:
                fight.tell("trigger", f"{text} is recharged.", actor=fighter)


def _open_round(fight: Fight) -> None:
    fight.next_round()
    fight.rules.turns.start_round()
    level = attacks.escalation(fight)
    fight.tell("round", f"Round {fight.round}{f': escalation +{level}' if level else ''}.")
    conditions.expire(fight, None)
    for fighter in fight.present:
        _fire_triggers(fight, fighter)


def begin(fight: Fight, fighter: Fighter) -> None:
    """The first action ends the gathering."""
    if not fight.begun:
        _open_round(fight)
        fight.rules.turns.current = fighter.id
        conditions.count_turn(fighter)


def _dies_alone(fight: Fight, fighter: Fighter) -> bool:
    """Whether a player's death saves would all be rolled at once, with only tactics left to pass the turns."""
    if fighter.npc or fighter.auto or not fight.decided:
        return False
    return all(other.auto or other.away or not conditions.can_take_turn(fight, other) for other in fight.present)


def _start_turn(fight: Fight, fighter: Fighter) -> None:
    body = fighter.body
    fight.rules.turn = Turn()
    conditions.expire(fight, fighter.id)
    if body.readied and conditions.is_standing(fight, fighter):
        fight.tell("condition", f"{fighter.name}'s readied {body.readied.means} lapses.", actor=fighter)
    body.reacted, body.readied = False, None
    if body.vitals.dying and _dies_alone(fight, fighter):
        fight.rules.turn.save_due = True
    elif body.vitals.dying:
        harm.death_save(fight, fighter)
    if conditions.is_standing(fight, fighter) and (held := conditions.stops_acting(fight, fighter)):
        loss = "can only move" if conditions.can_take_turn(fight, fighter) else "loses the turn"
        fight.tell("condition", f"{fighter.name} is {held} and {loss}.", actor=fighter)


def can_act(fight: Fight, fighter: Fighter) -> bool:
    return not (fight.rules.turn.acted or conditions.stops_acting(fight, fighter))


def owes_save(fight: Fight, fighter: Fighter) -> bool:
    return fight.rules.turn.save_due and fight.rules.turns.current == fighter.id and fighter.body.vitals.dying


def _goes_on(fight: Fight, fighter: Fighter) -> bool:
    if fighter.presence == "in" and owes_save(fight, fighter):
        return True
    if fighter.presence != "in" or not conditions.is_standing(fight, fighter):
        return False
    return can_act(fight, fighter) or movement.feet_left(fight, fighter) > 0


def _time_matters(fight: Fight, fighter: Fighter) -> bool:
    """Whether more turns can bring this fighter anything."""
    if conditions.can_take_turn(fight, fighter) or fighter.body.vitals.dying:
        return True
    return conditions.is_standing(fight, fighter) and any(case.ends is not None for case in fighter.body.conditions)


def _takes_turn(fight: Fight, fighter: Fighter) -> bool:
    _start_turn(fight, fighter)
    return _goes_on(fight, fighter)


def proceed(fight: Fight) -> None:
    rules = fight.rules
    conditions.settle(fight)
    if not fight.begun:
        return
    fighter = whose_turn(fight)
    while True:
        if rules.offers:
            rules.offers = [offer for offer in rules.offers if reactions.is_live(fight, offer)]
        if rules.offers:
            return
        if not (rules.walk and fighter):
            break
        movement.walk_on(fight, fighter, rules.walk)
        conditions.settle(fight)
    if fighter is None or not _goes_on(fight, fighter):
        pass_turn(fight, rules.turns, takes_it=_takes_turn, waits_for_one=_time_matters, open_round=_open_round)


def asks(fight: Fight) -> list[Ask]:
    if offers := fight.rules.offers:
        return [Ask(offer.fighter, REACT, str(offer.number), reaction=True) for offer in offers]
    fighter = whose_turn(fight)
    if fighter is None:
        return []
    return [Ask(fighter.id, DEATH_SAVE if owes_save(fight, fighter) else TURN, f"{max(fight.round, 1)}.{fighter.id}")]


def arrive(fight: Fight, fighter: Fighter) -> None:
    if fighter.body.initiative is None:
        rolled = rolls.throw(fight, [Term("Finesse", fight.sheet(fighter).finesse, "combat")], rolls.Lean())
        fighter.body.initiative = rolled.total
        later = f", and acts from round {fight.round + 1}" if 0 < fight.round != fighter.enters else ""
        text = f"{fighter.name} rolls initiative: {rolled.total}{later}."
        fight.tell("initiative", text, actor=fighter, rolls=[rolled.record(f"{fighter.name}'s initiative")])
    if fight.begun:
        fight.rules.turns.miss(fighter.id)
    # Someone who left in a hold comes back to it.
    for holder in conditions.sources(fight, fighter, conditions.GRAPPLED):
        if holder in fight.foes(fighter) and fight.distance(fighter, holder) > REACH:
            fighter.position = holder.position + REACH


def depart(fight: Fight, fighter: Fighter) -> None:
    rules = fight.rules
    for offer in list(rules.offers):
        if offer.target == fighter.id and reactions.is_live(fight, offer):
            reactions.take(fight, offer, reactions.reaction_weapons(fight, fight.fighter(offer.fighter), fighter)[0])
    rules.offers = [offer for offer in rules.offers if fighter.id not in (offer.fighter, offer.target)]
    fighter.body.readied = None
    if rules.turns.current == fighter.id:
        rules.walk = None
        rules.turns.finish()
