"""Turning a typed fight command into an intent, for one's own fighter or for others."""

from typing import Literal

from commands.fight.agreement import propose
from commands.fight.base import FightCommand, ids, switch
from typeclasses.tracker import publish
from world.engine import play
from world.engine.arrivals import Leave
from world.engine.errors import Refused
from world.engine.fight import AnyFighter
from world.engine.intents import Act, Blanket, Direct, Intent, Orders, Queue
from world.engine.matching import fold, match
from world.engine.orders import parse_order, read_standing_orders
from world.engine.page import Page, Text
from world.engine.words import listed
from world.fights import lateness, service
from world.fights.live import Live
from world.present.fight import lines

Leaving = Literal["leave", "flee", "yield"]
LEAVING: dict[str, Leaving] = {"leave": "leave", "flee": "flee", "yield": "yield"}
_ORDERS = ("defense", "defence", "orders")
_ABOUT_A_FIGHTER = {
    **{name: f"+combat/{name} {{names}}" for name in ("actions", "away", "back", "skip")},
    **{name: f"+{name} {{names}}" for name in ("sheet", "gear", "health")},
    "against": "+combat/against {names}={rest}",
    "odds": "+odds {names} vs {rest}",
}
"""What a player types of their own fighter, as it is typed of another. Each command checks for itself who may."""


def bare(typed: str) -> str:
    """`+combat/attack Bob` and `+attack Bob` as `attack Bob`."""
    typed = typed.strip()
    return typed[len("+combat/") :] if typed.lower().startswith("+combat/") else typed.removeprefix("+")


def _blanket(live: Live, typed: str) -> str:
    """What `defend all=dodge` answers each attack with."""
    order = parse_order(typed)
    defense = live.ruleset.standing_orders[0]
    choice = match(order.choice or "best", [value for value in defense.values if value != "ask"], "defense")
    return "defend" if choice == "best" else f"defend {choice}"


def _intent(live: Live, fighters: list[AnyFighter], typed: str, by: str) -> Intent:
    order, first = parse_order(typed), fighters[0]
    if order.verb in _ORDERS:
        return Orders(ids(fighters), read_standing_orders(live.ruleset.standing_orders, order.args), by)
    if order.verb in LEAVING and order.verb not in live.ruleset.verbs_by_name:
        order.expect_nothing()
        return Leave(ids(fighters), LEAVING[order.verb])
    if order.verb == "queue":
        if not order.args:
            raise Refused("Queue what? Type it like +combat/queue attack Bob")
        return Queue(first.id, bare(order.args)) if len(fighters) == 1 else Direct(ids(fighters), bare(order.args), by)
    if len(fighters) > 1:
        return Direct(ids(fighters), typed, by)
    if order.verb == "cancel" and (first.queue or first.blanket):
        return Queue(first.id)
    if order.verb == "cancel" and "cancel" not in live.ruleset.verbs_by_name:
        raise Refused("There is nothing to withdraw. Type +combat to see where the fight stands.")
    if order.verb == "defend" and fold(order.head) == "all":
        play.verb_named(live.fight, "defend")
        return Blanket(first.id, _blanket(live, typed))
    return Act(first.id, typed, "" if first.npc else by)


def give(command: FightCommand, fighters: list[AnyFighter], typed: str, *, ruling: bool = False) -> None:
    live, person, tracker = command.live, command.person, command.tracker
    typed, pin = lateness.unpinned(bare(typed))
    if len(fighters) == 1:
        lateness.require_timely(live, fighters[0], typed, pin, person.id, command.received)
    own = len(fighters) == 1 and fighters[0].character == person.id
    intent = _intent(live, fighters, typed, "" if own else person.name)
    verb = live.ruleset.verbs_by_name.get(parse_order(typed).verb)
    if verb and verb.needs_referee:
        service.rehearse(live, intent)
        text = f"use {typed}" if own else f"let {listed(fighter.name for fighter in fighters)} use {typed}"
        propose(command, live, text, lambda: tracker.submit(person, intent, as_referee=ruling), consent=True)
        return
    answering = fighters if verb and verb.answers and pin is None else []
    with lateness.only_once(live, answering, f"{ids(fighters)} {typed}", person.id, command.received):
        tracker.submit(person, intent, as_referee=ruling)


def leave(command: FightCommand, how: Leaving) -> None:
    """It works from anywhere, and in a paused fight, so that nobody is ever stuck in one."""
    command.require_no_args()
    seat = command.caller.seated()
    if seat is None:
        raise Refused("You are not in a fight. Type +combat/join to enter one.")
    publish(seat.live, service.take(seat.live, command.person, Leave([seat.fighter.id], how)), command.caller)
    command.caller.send_vitals()


@switch("as")
def act_as(command: FightCommand) -> None:
    """Give any fight command for NPCs, or as the referee for a player.

    Usage: +combat/as <names>=<command>

    Names may be several, with * for any letters. Given to several, a command waits for each one's turn, and then ends
    that turn. A hidden fighter who acts is revealed.

    Example: +combat/as Thug*=attack Ann
    Example: +combat/as Thug1=+defense dodge
    Example: +combat/as Thug1=actions
    """
    fighters, typed = command.assignment("+combat/as Thug=attack Ann")
    if not typed:
        raise Refused("Give a command after the =, such as +combat/as Thug=attack Ann")
    verb, _, rest = bare(typed).partition(" ")
    about = _ABOUT_A_FIGHTER.get(verb.lower()) if verb.lower() not in command.live.ruleset.verbs_by_name else None
    if about:
        names = ", ".join(fighter.name for fighter in fighters)
        command.caller.execute_cmd(about.format(names=names, rest=rest), session=command.session)
    else:
        give(command, fighters, typed, ruling=command.require_control(fighters, "act for"))


@switch("queue")
def queue(command: FightCommand) -> None:
    """Declare a command now, to be given when your turn comes.

    Usage: +combat/queue <command>
           +combat/queue

    Up to six wait in line; queue done last to end the turn. If one is no longer possible, the queue is dropped and you
    are asked as usual. Alone, it shows your queue.

    Example: +combat/queue attack Bob
    """
    fighter = command.own_fighter
    if command.args:
        give(command, [fighter], f"queue {command.args}")
    else:
        waiting = listed(queued.command for queued in fighter.queue) or "nothing"
        command.reply(f"Queued: {waiting}. Type +combat/queue <command> to add one, or +combat/cancel to empty it.")


@switch("cancel")
def cancel(command: FightCommand) -> None:
    """Empty your queue, or withdraw an action before any die is rolled for it.

    Usage: +combat/cancel

    Example: +combat/cancel
    """
    give(command, [command.own_fighter], f"cancel {command.args}")


@switch("actions")
def actions(command: FightCommand) -> None:
    """List what you can do now, with the figures from your own sheet.

    Usage: +combat/actions [<NPC>]

    Example: +combat/actions
    """
    live = command.live
    fighter = command.select(command.args)[0] if command.args else command.own_fighter
    command.require_control([fighter], "see the actions of")
    if fighter.presence == "hidden":
        raise Refused(f"{fighter.name} is hidden, and has no actions yet. Type +combat/reveal {fighter.name}.")
    prompt = live.fight.prompt_of(fighter)
    now = Text(f"{fighter.name}: {lines.question(live, prompt)}" if prompt else lines.waiting_text(live))
    command.show(Page(f"{fighter.name}: actions", [*live.ruleset.actions(live.fight, fighter), now]))
