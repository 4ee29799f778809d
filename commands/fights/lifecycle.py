"""Starting, joining, pausing and ending a fight."""

import re

from commands.fights import acting
from commands.fights.base import FightCommand, switch
from typeclasses.tracker import live_of, publish, tracker_of
from world.core.errors import Refused
from world.core.matching import candidates, earlier_first, fold, match
from world.core.online import audience, company, connected
from world.engine.naming import checked_name
from world.engine.orders import read_options, require_short
from world.fights import history, running, service
from world.fights.live import Live
from world.people import finding
from world.present.notify import notify
from world.sheets import library

_FLAGS = ("mock", "private")


@switch("start")
def start(command: FightCommand) -> None:
    """Make this room's tracker. You are not a fighter until you join.

    Usage: +combat/start [<ruleset>] [mock] [private] [<option>=<value> ...]

    A mock fight leaves no wounds. A private one can be read afterwards only by those who took part. Type news rulesets
    for the rulesets, and news options for their options, such as nonlethal and clock=<minutes>. defense=<minutes> is
    the time to answer an attack, and slow does away with every deadline.

    Example: +combat/start
    Example: +combat/start mock clock=10
    Example: +combat/start slow
    """
    require_short(command.args)
    words = re.sub(r"\s*=\s*", "=", command.args).replace(",", " ").split()
    ruleset, flags, given = library.default_ruleset(), set(), {}
    for word in words:
        if "=" not in word and candidates(word, library.rulesets()):
            ruleset = library.ruleset_named(word)
    bare = [*library.rulesets(), *_FLAGS, *ruleset.presets, *(o.name for o in ruleset.all_options if "on" in o.values)]
    for name, equals, value in (word.partition("=") for word in words):
        name = name if equals else match(name, earlier_first(name, bare, ruleset.earlier_options), "ruleset or option")
        if not equals and name in _FLAGS:
            flags.add(name)
        elif equals or name not in library.rulesets():
            given[name] = value
    chosen, room = read_options(ruleset.all_options, ruleset.presets, given), command.room
    live, report = service.start(
        command.person, room.id, room.key, ruleset, chosen, mock="mock" in flags, private="private" in flags
    )
    publish(live, report)


@switch("join")
def join(command: FightCommand) -> None:
    """Step into this room's fight.

    Usage: +combat/join [<team>]

    Those who name the same team are allies, and you stand where yours does. With none, you fight alone.

    Example: +combat/join Hunters
    """
    team = checked_name(command.args, "A team's name") if command.args else ""
    command.publish(service.join(command.live, command.person, team))


@switch("leave")
def leave(command: FightCommand) -> None:
    """Get out of your fight, with your wounds.

    Usage: +combat/leave

    While foes stand it counts as fleeing, and an attack already made on you is resolved first. It works from anywhere,
    and in a paused fight. If you rejoin, it is as you left: the same wounds, team, holds, actions and ammunition. If a
    foe had a turn meanwhile, you lose yours until that foe has had another.

    Example: +combat/leave
    """
    acting.leave(command, "leave")


def _paused(command: FightCommand) -> Live:
    """The one that the caller most likely means."""
    seat = command.caller.seated()
    if seat and not seat.live.active:
        return seat.live
    paused = history.visible_to(command.person).filter(status="paused")
    record = (
        paused.filter(room_id=command.room.id).first()
        or history.own_fights(command.person).filter(status="paused").first()
    )
    if record is None:
        raise Refused(
            "There is no such fight here. Type +combat/list to see the fights, or +combat/start to begin one."
        )
    return live_of(record)


@switch("stop")
def stop(command: FightCommand) -> None:
    """End the fight. Wounds stay, and heal with time.

    Usage: +combat/stop [<number of a paused fight>]

    Once only one side stands, any fighter may. Before that it is for the referee, or takes the players' agreement.

    Example: +combat/stop
    """
    tracker = tracker_of(command.room)
    live = command.numbered_fight(command.args) if command.args else tracker.live if tracker else _paused(command)
    publish(live, running.stop(live, command.person, command.room), command.caller)


@switch("pause")
def pause(command: FightCommand) -> None:
    """Put the fight by, and free the room. It resumes on the same prompt.

    Usage: +combat/pause

    Its fighters do not heal meanwhile, and can get out with +combat/leave. A fight idle for a day pauses itself.

    Example: +combat/pause
    """
    command.require_no_args()
    command.publish(running.pause(command.live, command.person))


@switch("resume")
def resume(command: FightCommand) -> None:
    """Carry on with a paused fight, in this room.

    Usage: +combat/resume [<number>]

    Example: +combat/resume
    """
    live, room = command.numbered_fight(command.args) if command.args else _paused(command), command.room
    publish(live, running.resume(live, command.person, room))
    elsewhere = [each for each in connected() if live.fighter_of(each.id) and each not in audience(room)]
    notify(elsewhere, f"Fight {live.id} has resumed in {room.key}. Go there, or type +combat/leave.")


@switch("referee")
def referee(command: FightCommand) -> None:
    """Name the referee, who sees secrets, acts for absent players and can take things back.

    Usage: +combat/referee <name>|none

    Staff always have these powers. The starter has them until joining, and having used them cannot join.

    Example: +combat/referee me
    """
    live = command.live
    if not command.args:
        now = live.record.referee_name if live.record.referee_id else "nobody"
        command.reply(f"The referee is {now}. Type +combat/referee <name> to name another.")
        return
    named = None
    if fold(command.args) != "none":
        named = finding.acting(command.admitted(finding.player(command.caller, command.args, company(command.room))))
    command.publish(running.appoint(live, command.person, named))
