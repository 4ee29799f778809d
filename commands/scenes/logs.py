"""+scene, and keeping and correcting a log."""

from typing import Any

from commands.scenes import joining, reading  # noqa: F401  Importing a module registers its switches.
from commands.scenes.base import SWITCHES, SceneCommand, switch
from world.core.errors import Refused
from world.core.online import audience
from world.present.speech import as_plain, required
from world.scenes import corrections, details, logs, members, service

_RELEASED = ("start", "pause", "resume", "stop", "title", "list", "log", "export", "share", "unshare")
_SECOND_SWITCHES = {"open": "new", "slow": "new", "afar": "join", "story": "export"}
"""Each goes with one other."""


@switch("start")
def start(command: SceneCommand) -> None:
    logs.start(command.caller, command.args)


@switch("pause")
def pause(command: SceneCommand) -> None:
    logs.pause(command.caller, command.numbered_or_here())


@switch("resume")
def resume(command: SceneCommand) -> None:
    scene = command.numbered_or_here()
    had_stopped = not scene.goes_on
    logs.resume(command.caller, scene)
    if had_stopped:
        command.reply(f"Type +scene/join {scene.pk} to go there, or +in {scene.pk}=:<pose> to play from here.")


@switch("stop")
def stop(command: SceneCommand) -> None:
    scene = command.numbered_or_here()
    is_told = command.caller in audience(service.room_of(scene))
    logs.stop(command.caller, scene)
    if not is_told:
        command.reply(f"Scene {scene.pk} has stopped.")


@switch("title")
def title(command: SceneCommand) -> None:
    logs.retitle(command.caller, command.args)


@switch("share", "unshare")
def share(command: SceneCommand) -> None:
    logs.share(command.caller, command.scene(), shared=command.switch == "share")


@switch("set")
def set_detail(command: SceneCommand) -> None:
    usage = "+scene/set 12/summary=Two thieves meet."
    scene, part = command.scene_and_part(usage)
    if command.rhs is None:
        raise Refused(f"That needs = and a value. Type it like {usage}")
    if not details.change(command.caller, scene, {details.named(part): as_plain(command.rhs)}):
        command.reply(f"That is how it stood already. Type +scene {scene.pk} to see.")


@switch("edit")
def edit(command: SceneCommand) -> None:
    scene, number = command.scene_and_line("+scene/edit 12/40=<text>")
    line = corrections.numbered(command.caller, scene, number)
    if command.rhs is None:
        command.reply(f"+scene/edit {scene.pk}/{number}={corrections.as_retyped(line)}")
        return
    rewrite = corrections.replacing(required(command.rhs, f"+scene/edit {scene.pk}/{number}=waves."))
    text = corrections.correct(command.caller, line, rewrite)
    if members.why_out_of_reach(command.caller, scene):
        command.reply(f"Line {number} now reads: {text}")


@switch("cut")
def cut(command: SceneCommand) -> None:
    scene, number = command.scene_and_line("+scene/cut 12/40")
    line = corrections.numbered(command.caller, scene, number)
    corrections.take_back(command.caller, line)
    command.reply(f"Line {number} is cut. It was: {corrections.source_of(line)}")


class CmdScene(SceneCommand):
    """Begin a scene or join one, keep its log, and read and share it.

    Usage: +scene [<number>], +scenes [<page>]
           +scene/new[/open][/slow] <title>
           +scene/invite <number>=<names>, +scene/uninvite <number>=<name>
           +scene/join[/afar] <number>, +scene/return, +scene/leave [<number>]
           +scene/watch <number>, +scene/unread [<number>], +scene/catchup [<number>]
           +scene/start <title>
           +scene/pause, +scene/resume, +scene/stop [<number>]
           +scene/set <number>/<part>=<text>, +scene/title <title>
           +scene/log [<number>][=<page>], and likewise /story and /lines
           +scene/edit <number>/<line>[=<text>], +scene/cut <number>/<line>
           +scene/search <words>[, character=<name>][, tag=<tag>][, plot=<plot>]
           +scene/export[/story] [<number>][=text|markdown|html]
           +scene/share [<number>], +scene/unshare [<number>]

    /new gives a scene a room of its own, which is private unless it is /open. Its members play there, with +in from
    anywhere, or on its web page, and can be in many scenes at once. /return steps out and stays a member. Its owner
    puts someone out with /uninvite. /start logs the built room where you stand, and anyone there can pause it.

    A log holds says, poses, emits and combat, and never pages, whispers or ooc. /story leaves out the dice, and /lines
    shows each line's number. /set takes summary, place, tags, warning, plot, pace (live or slow) and privacy. Once it
    has stopped only its cast can read it, until one of them shares it. Staff read only what is sent with +report.
    Without a number, these commands mean the scene in this room, or else your latest.

    Example: +scene/start A Quiet Drink
    Example: +scene/pause
    Example: +scene/resume
    Example: +scene/stop
    Example: +scene/share
    Example: +scene/export 1=markdown
    Example: +scene/new Rooftop at Dusk
    Example: +scene/invite Bob
    Example: +scene/set summary=Two thieves meet.
    Example: +scene/search thieves
    Example: +scene/return
    """

    key = "+scene"
    aliases = ("+scenes", "scene")
    switches_allowed = (*dict.fromkeys([*_RELEASED, *SWITCHES, *_SECOND_SWITCHES]),)
    later_switches = tuple(name for name in switches_allowed if name not in _RELEASED)

    def run(self) -> Any:
        seconds = [name for name in self.switches if _SECOND_SWITCHES.get(name) in self.switches]
        self.switch = next((name for name in self.switches if name not in seconds), "")
        if self.switch in _SECOND_SWITCHES and self.switch not in SWITCHES:
            raise Refused(
                f"/{self.switch} goes with another: type +scene/{_SECOND_SWITCHES[self.switch]}/{self.switch}"
            )
        if self.switch:
            return SWITCHES[self.switch](self)
        return reading.list_scenes(self) if self.cmdstring == "+scenes" else reading.describe(self)
