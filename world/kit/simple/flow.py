"""A simple system's initiative, rounds and turns."""

from collections.abc import Callable

from world.engine.events import Term
from world.engine.state import Ask
from world.kit.simple.character import Character, rolled
from world.kit.simple.data import DEFEND, TURN, Fight, Fighter
from world.kit.simple.hooks import Hooks
from world.kit.turns import pass_turn


def hooks_of(fight: Fight) -> Hooks:
    assert isinstance(fight.ruleset, Hooks)
    return fight.ruleset


def character(fight: Fight, fighter: Fighter, *, rolling: bool = False) -> Character:
    return Character(fight.tables, fight.sheet(fighter), fighter.body, fighter.name, fight if rolling else None)


def stands(fight: Fight, fighter: Fighter) -> bool:
    return fighter.body.lost < fighter.body.life


def acting_order(fight: Fight) -> list[Fighter]:
    return sorted(fight.present, key=lambda fighter: -(fighter.body.initiative or 0))


def tell_change(fight: Fight, fighter: Fighter, stood: bool) -> None:
    if stood != stands(fight, fighter):
        fight.tell("down" if stood else "notice", f"{fighter.name} {'is out cold' if stood else 'comes to'}.")


def let_act(fight: Fight, hook: Callable[..., str | None], *fighters: Fighter) -> None:
    """Run the system's own code on these fighters, the actor first, and tell what came of it."""
    people = [character(fight, fighter, rolling=True) for fighter in fighters]
    stood = {fighter.id: stands(fight, fighter) for fighter in fighters}
    if text := hook(*people):
        fight.tell("action", text, actor=fighters[0], rolls=[roll for each in people for roll in each.rolls])
    for fighter_id, before in stood.items():
        tell_change(fight, fight.fighter(fighter_id), before)


def arrive(fight: Fight, fighter: Fighter) -> None:
    if fighter.body.initiative is None:
        me = character(fight, fighter)
        initiative = hooks_of(fight).initiative(me)
        terms: list[Term] = me.terms(initiative)
        roll = rolled(f"{fighter.name}'s initiative", initiative, terms, fight)
        fighter.body.initiative = roll.total
        fight.tell("initiative", f"{fighter.name} rolls initiative: {roll.total}.", actor=fighter, rolls=[roll])
    if fight.begun:
        fight.rules.turns.admit(acting_order(fight), fighter)


def _open_round(fight: Fight) -> None:
    fight.next_round()
    fight.rules.turns.start_round()
    fight.tell("round", f"Round {fight.round}.")


def begin(fight: Fight, fighter: Fighter) -> None:
    """The first action opens round 1. Call it once the action can no longer be refused."""
    if not fight.begun:
        _open_round(fight)
        fight.rules.turns.current = fighter.id


def _takes_turn(fight: Fight, fighter: Fighter) -> bool:
    fight.rules.occasion += 1
    if stands(fight, fighter):
        let_act(fight, hooks_of(fight).new_turn, fighter)
    return stands(fight, fighter)


def _is_able(fight: Fight, fighter_id: int | None) -> bool:
    fighter = None if fighter_id is None else fight.fighter(fighter_id)
    return bool(fighter and fighter.presence == "in" and stands(fight, fighter))


def proceed(fight: Fight) -> None:
    rules = fight.rules
    if not (_is_able(fight, rules.target) and _is_able(fight, rules.turns.current)):
        rules.target = None
    if fight.begun and not _is_able(fight, rules.turns.current):
        pass_turn(fight, rules.turns, takes_it=_takes_turn, waits_for_one=stands, open_round=_open_round)


def asks(fight: Fight) -> list[Ask]:
    rules, current = fight.rules, fight.rules.turns.current
    if rules.target is not None:
        return [Ask(rules.target, DEFEND, str(rules.occasion), reaction=True)]
    if not fight.begun:
        current = next((fighter.id for fighter in acting_order(fight) if stands(fight, fighter)), None)
    return [] if current is None else [Ask(current, TURN, str(rules.occasion))]
