"""Giving fight commands, for one's own fighter or for others."""

from functools import partial

from commands.fights.base import FightCommand, switch
from commands.relay import pass_on
from typeclasses.tracker import publish
from world.core.errors import Refused
from world.core.page import Page, Text, map_text
from world.core.words import listed
from world.engine import phrasing
from world.engine.arrivals import Leave
from world.engine.fight import AnyFighter
from world.fights import access, acting, service
from world.present import notices
from world.present.fights import lines
from world.present.inventions import powers_at_hand

_ABOUT_A_FIGHTER = {
    **{name: f"+combat/{name} {{names}}" for name in ("actions", "away", "back", "skip")},
    **{name: f"+{name} {{names}}" for name in ("sheet", "gear", "health")},
    "against": "+combat/against {names}={rest}",
    "odds": "+odds {names} vs {rest}",
}
"""What a player types of their own fighter, as it is typed of another. Each command checks for itself who may."""


def give(command: FightCommand, fighters: list[AnyFighter], typed: str) -> None:
    command.publish(acting.give(command.live, command.person, fighters, typed, command.received))


def leave(command: FightCommand, how: acting.Leaving) -> None:
    """It works from anywhere, and in a paused fight, so that nobody is ever stuck in one."""
    command.require_no_args()
    seat = command.caller.seated()
    if seat is None:
        raise Refused("You are not in a fight. Type +combat/join to enter one.")
    publish(seat.live, service.take(seat.live, command.person, Leave([seat.fighter.id], how)), command.caller)
    command.caller.send_vitals()
    notices.recount([command.caller])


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
    verb, _, rest = acting.bare(typed).partition(" ")
    about = _ABOUT_A_FIGHTER.get(verb.lower()) if verb.lower() not in command.live.ruleset.verbs_by_name else None
    if about:
        names = ", ".join(fighter.name for fighter in fighters)
        pass_on(command.caller, command.session, about.format(names=names, rest=rest))
    else:
        give(command, fighters, typed)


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
    access.require_control(live, command.person, [fighter], "see the actions of")
    if fighter.presence == "hidden":
        raise Refused(f"{fighter.name} is hidden, and has no actions yet. Type +combat/reveal {fighter.name}.")
    prompt = live.fight.prompt_of(fighter)
    now = Text(f"{fighter.name}: {lines.question(live, prompt)}" if prompt else lines.waiting_text(live))
    blocks = [*live.ruleset.actions(live.fight, fighter), *powers_at_hand(live.fight, fighter), now]
    page = map_text(Page(f"{fighter.name}: actions", blocks), partial(phrasing.with_foe, live.fight, fighter))
    command.show_rules(page, live.ruleset)
