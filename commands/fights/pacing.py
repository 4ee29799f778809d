"""Keeping a scene moving without rushing anyone."""

import time

from commands.fights.base import FightCommand, switch
from world.core.errors import Refused
from world.core.matching import match
from world.core.page import Page, Table, Text
from world.core.words import counted, listed
from world.engine import pace
from world.engine.state import Prompt
from world.fights import access, acting, arranging, lateness
from world.fights.live import ids
from world.present.fights.lines import waiting_text

NUDGE_SECONDS = 60


def _asked(command: FightCommand, names: str) -> list[Prompt]:
    prompts = command.live.fight.state.prompts
    if names:
        chosen = ids(command.select(names))
        prompts = [prompt for prompt in prompts if prompt.fighter in chosen]
    if not prompts:
        raise Refused(f"The fight is not waiting for {'them' if names else 'anyone'}. {waiting_text(command.live)}")
    return prompts


@switch("waiting")
def waiting(command: FightCommand) -> None:
    """See who the fight is waiting for, and for how long.

    Usage: +combat/waiting

    Example: +combat/waiting
    """
    command.require_no_args()
    live = command.live
    rows = [
        (
            (fighter := live.fight.fighter(prompt.fighter)).name,
            "an answer" if prompt.reaction else "an action",
            counted(int(time.time() - prompt.since) // 60, "minute"),
            "not here" if fighter.character in live.absent else "NPC" if fighter.npc else "",
        )
        for prompt in live.fight.state.prompts
        if not live.is_idle(prompt)
    ]
    advice = "Type +combat/nudge to remind them, or +combat/skip to move on." if rows else waiting_text(live)
    command.show(Page(f"Fight {live.id}: waiting", [Table(("Name", "Owes", "For", ""), rows), Text(advice)]))


@switch("nudge")
def nudge(command: FightCommand) -> None:
    """Gently remind whoever the fight is waiting for.

    Usage: +combat/nudge [<names>]

    Example: +combat/nudge
    """
    live, caller = command.live, command.caller
    access.require_part(live, command.person, "nudge without being in the fight")
    prompts = [prompt for prompt in _asked(command, command.args) if not live.is_idle(prompt)]
    if not prompts:
        raise Refused(waiting_text(live))
    if time.time() - (caller.ndb.nudged or 0) < NUDGE_SECONDS:
        raise Refused(
            "You nudged less than a minute ago, and a pose takes time. Type +combat/waiting to see who is due."
        )
    reached = command.tracker.remind({prompt.id for prompt in prompts}, f"{caller.key} nudges you: it is your move.")
    if not reached:
        raise Refused("They are not connected. Type +combat/skip to move on, or +combat/away <name>.")
    caller.ndb.nudged = time.time()
    command.reply(f"You nudge {listed(each.key for each in reached)}.")


@switch("skip")
def skip(command: FightCommand) -> None:
    """Answer for whoever is being waited for: their best defense, or the end of their turn.

    Usage: +combat/skip [<names>]

    With no referee it takes the players' agreement.

    Example: +combat/skip
    """
    live = command.live
    names, pin = lateness.unpinned(command.args)
    prompts = [prompt for prompt in _asked(command, names) if pin in (None, prompt.id)]
    if not prompts:
        raise Refused(f"That was for an earlier prompt, so nobody was skipped. {waiting_text(live)}")
    command.publish(acting.skip(live, command.person, prompts, command.args, command.received))


def _mark_away(command: FightCommand, *, on: bool) -> None:
    fighters = command.select(command.args) if command.args else [command.own_fighter]
    command.publish(acting.mark_away(command.live, command.person, fighters, on=on))


@switch("away")
def away(command: FightCommand) -> None:
    """Step away: your turns pass and you take your best defense, so that nobody waits.

    Usage: +combat/away [<names>]

    Marking others is for the referee, or takes the players' agreement.

    Example: +combat/away
    """
    _mark_away(command, on=True)


@switch("back")
def back(command: FightCommand) -> None:
    """Come back from being away.

    Usage: +combat/back [<names>]

    Example: +combat/back
    """
    _mark_away(command, on=False)


@switch("pace")
def set_pace(command: FightCommand) -> None:
    """Have automatic NPCs wait before each turn or each round, so that people can pose.

    Usage: +combat/pace [turn | round | off]

    +combat/next lets them go on. They still defend at once. Alone, it says what the pace is.

    Example: +combat/pace turn
    """
    live = command.live
    if command.args:
        command.publish(arranging.set_pace(live, command.person, match(command.args, ("turn", "round", "off"), "pace")))
    else:
        command.reply(f"The pace is {pace.of(live.fight)}. Type +combat/pace turn, round or off to change it.")


@switch("next")
def go_on(command: FightCommand) -> None:
    """Let the automatic NPCs that are waiting take their turn.

    Usage: +combat/next

    They wait only after +combat/pace turn or round. The referee or any fighter can type it.

    Example: +combat/next
    """
    extra, pin = lateness.unpinned(command.args)
    if extra:
        command.require_no_args()
    command.publish(acting.go_on(command.live, command.person, pin, command.received))
