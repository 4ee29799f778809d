"""Initiative, rounds and turns."""

from world.core.errors import Refused
from world.core.words import listed
from world.engine import play
from world.engine.events import Roll, total
from world.engine.state import Ask
from world.kit.turns import pass_turn
from world.rulesets.cinematic.economy import attacks_left
from world.rulesets.cinematic.rolls import DIE
from world.rulesets.cinematic.state import DEFEND, REACH, TURN, Brawl, Brawler, Spent, build_of, grip_by


def acting_order(fight: Brawl) -> list[Brawler]:
    order = sorted(fight.present, key=lambda f: (-(f.body.initiative or 0), -build_of(fight, f).figures["dex"], f.id))
    for delay in fight.rules.delays:
        ids = [fighter.id for fighter in order]
        if delay.fighter in ids:
            held = order.pop(ids.index(delay.fighter))
            ids.remove(delay.fighter)
            order.insert(ids.index(delay.after) + 1 if delay.after in ids else len(ids), held)
    return order


def _roll_initiative(fight: Brawl, fighter: Brawler) -> Roll:
    terms, face = build_of(fight, fighter).initiative, fight.roll(DIE)
    fighter.body.initiative = face + total(terms)
    return Roll(f"{fighter.name}'s initiative", fighter.body.initiative, DIE, (face,), terms)


def _back_in_hold(fight: Brawl, fighter: Brawler) -> None:
    grip, fighter.body.slipped = fighter.body.slipped, None
    holder = fight.fighter(grip.holder) if grip else None
    if grip and holder and holder in fight.foes(fighter) and not (grip_by(fight, holder) or fighter.body.out):
        fight.rules.grips.append(grip)
        fighter.position = fighter.position if fight.distance(fighter, holder) <= REACH else holder.position
        fight.tell("condition", f"{fighter.name} is back in {holder.name}'s grip.", actor=fighter)


def arrive(fight: Brawl, fighter: Brawler) -> None:
    _back_in_hold(fight, fighter)
    if fighter.body.initiative is None:
        rolled = _roll_initiative(fight, fighter)
        fight.tell("initiative", f"{fighter.name} rolls initiative: {rolled.total}.", actor=fighter, rolls=[rolled])
    if fight.begun:
        fight.rules.turns.admit(acting_order(fight), fighter)


def open_fight(fight: Brawl, fighter: Brawler) -> None:
    """The first action opens round 1. Call it once an action can no longer be refused."""
    if not fight.begun and not fight.between_fights:
        fight.next_round()
        fight.rules.turns.current = fighter.id
        fighter.body.surprised = False
        fight.tell("round", "Round 1.")


def require_turn(fight: Brawl, fighter: Brawler, command: str) -> None:
    """For a verb that is free at some times and takes one's turn at others."""
    prompt = fight.prompt_of(fighter)
    if prompt is None or prompt.kind != TURN:
        raise play.not_now(fight, fighter, command)


def require_awake(fighter: Brawler) -> None:
    if fighter.body.out:
        state = "dead" if fighter.body.vitals.dead else "out cold"
        raise Refused(f"{fighter.name} is {state} and cannot do that. You can still pose.")


def spend_action(fight: Brawl, fighter: Brawler) -> None:
    open_fight(fight, fighter)
    fighter.body.spent.attacks += 1


def _start_round(fight: Brawl) -> None:
    fight.next_round()
    fight.rules.turns.start_round()
    fight.rules.delays = []
    for fighter in fight.state.fighters:
        fighter.body.spent = Spent()
    text, rolls = f"Round {fight.round}.", []
    if fight.options["initiative"] == "each_round":
        rolls = [_roll_initiative(fight, fighter) for fighter in fight.present if not fighter.body.out]
        scores = (f"{f.name} {f.body.initiative}" for f in acting_order(fight) if not f.body.out)
        text += f" Initiative: {listed(scores, limit=13)}."
    fight.tell("round", text, rolls=rolls)


def _can_act(fight: Brawl, fighter: Brawler) -> bool:
    return fighter.presence == "in" and not fighter.body.out and attacks_left(fight, fighter) > 0


def _takes_turn(fight: Brawl, fighter: Brawler) -> bool:
    body = fighter.body
    stunned, body.stunned, body.surprised = body.stunned, False, False
    if stunned and not body.out:
        fight.tell("condition", f"{fighter.name} is stunned, and loses this turn.", actor=fighter)
    fight.rules.turn += (acts := not stunned and _can_act(fight, fighter))
    return acts


def advance(fight: Brawl) -> None:
    """Move the turn on, if whoever has it can do no more."""
    turns = fight.rules.turns
    if turns.current is None or not _can_act(fight, fight.fighter(turns.current)):
        pass_turn(fight, turns, takes_it=_takes_turn, waits_for_one=fight.ruleset.is_standing, open_round=_start_round)


def loosen_grips(fight: Brawl) -> None:
    """A grapple ends when either party falls, leaves or is placed out of reach."""
    for grip in list(fight.rules.grips):
        holder, victim = pair = fight.fighter(grip.holder), fight.fighter(grip.victim)
        if any(f.body.out or f.presence != "in" for f in pair) or fight.distance(holder, victim) > REACH:
            fight.rules.grips.remove(grip)
            if victim.presence == "in" and not victim.body.out:
                fight.tell("condition", f"{victim.name} is free of {holder.name}'s grip.", actor=victim)


def asks(fight: Brawl) -> list[Ask]:
    rules = fight.rules
    if rules.attack:
        return [Ask(rules.attack.target, DEFEND, str(rules.declared), reaction=True)]
    current = rules.turns.current
    if not fight.begun:
        awake = [fighter for fighter in acting_order(fight) if not fighter.body.out]
        current = min(awake, key=lambda fighter: fighter.body.stunned).id if awake else None
    return [] if current is None else [Ask(current, TURN, str(rules.turn))]
