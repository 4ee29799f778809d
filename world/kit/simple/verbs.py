"""A simple system's commands: the usual ones, and one for each of its defenses and actions."""

from collections.abc import Callable
from functools import partial
from inspect import signature

from world.engine import deeds
from world.engine.dice import MiddlingDice
from world.engine.orders import Order, Verb
from world.engine.sheet_rules import Slot
from world.kit.simple import attacks
from world.kit.simple.data import DEFEND, TURN, Fight, Fighter
from world.kit.simple.flow import begin, hooks_of, let_act
from world.kit.simple.hooks import Hooks
from world.kit.simple.sheets import SimpleSheets

USUAL = ("attack", "defend", "done", "pass", "cancel", "wield", "wear", "none", "best", "ask", "flee", "yield")


def takes_target(method: Callable[..., str]) -> bool:
    return len(signature(method).parameters) > 1


def try_action(fight: Fight, name: str, *fighters: Fighter) -> None:
    """Raises Refused if the action would, and changes nothing."""
    scratch = fight.copy(MiddlingDice())
    let_act(scratch, hooks_of(fight).own_actions[name], *(scratch.fighter(fighter.id) for fighter in fighters))


def _act(name: str, fight: Fight, fighter: Fighter, order: Order) -> None:
    method, fighters = hooks_of(fight).own_actions[name], [fighter]
    if takes_target(method):
        fighters.append(attacks.named_in(fight, fighter, order))
    else:
        order.expect_nothing()
    try_action(fight, name, *fighters)
    begin(fight, fighter)
    let_act(fight, method, *fighters)
    fight.rules.turns.finish()


def _done(fight: Fight, fighter: Fighter, order: Order) -> None:
    order.expect_nothing()
    begin(fight, fighter)
    fight.tell("action", f"{fighter.name} passes.", actor=fighter)
    fight.rules.turns.finish()


def _equip(slot: Slot, fight: Fight, fighter: Fighter, order: Order) -> None:
    sheets = SimpleSheets(hooks_of(fight))
    sheet, item = sheets.equip(fight.tables, fight.sheet(fighter), slot, order.args)
    fighter.sheet = fight.keep_sheet(sheet)
    fight.tell("gear", f"{fighter.name} {slot}s {item or 'nothing'}.", actor=fighter)
    if fight.begun:
        fight.rules.turns.finish()


def _gear_verb(slot: Slot, what: str) -> Verb:
    text = f"Change your {what}. Once the fight has begun, it takes your turn."
    return Verb(
        slot,
        partial(_equip, slot),
        f"{slot} <{what} or none>",
        text,
        f"{slot} none",
        (TURN,),
        free_while_gathering=True,
    )


def _help(method: Callable[..., object]) -> str:
    return " ".join((method.__doc__ or "").split())


def _action_verb(name: str, method: Callable[..., str]) -> Verb:
    aimed = takes_target(method)
    usage, example = (f"{name} <name>", f"{name} Bob") if aimed else (name, name)
    return Verb(name, partial(_act, name), usage, _help(method), example, (TURN,), targeted=aimed)


def verbs_of(hooks: Hooks) -> list[Verb]:
    attacking = "Attack with what is in hand. It takes your turn."
    defending = "Answer an attack with your best defense, with one that you name, or with none."
    return [
        Verb("attack", attacks.attack, "attack <target>", attacking, "attack Bob", (TURN,), targeted=True),
        *(_action_verb(name, method) for name, method in hooks.own_actions.items()),
        _gear_verb("wield", "weapon"),
        _gear_verb("wear", "armor"),
        Verb("done", _done, "done", "Pass your turn.", "done", (TURN,), ("pass",)),
        *(Verb(name, attacks.defend, name, _help(each), name, (DEFEND,)) for name, each in hooks.defenses.items()),
        Verb("defend", attacks.defend, "defend [<defense> or none]", defending, "defend none", (DEFEND,)),
        Verb("cancel", attacks.cancel, "cancel", "Withdraw your attack before it is answered.", "cancel"),
        *(verb for verb in deeds.verbs(TURN) if verb.name not in (*hooks.own_actions, *hooks.defenses)),
    ]
