"""Scenes in rooms of their own: beginning one, coming and going, and playing from elsewhere."""

from typing import Any

from commands.relay import run_in
from commands.scenes.base import SceneCommand, switch
from world.core.errors import Refused
from world.core.leaves import MOST_COUNTED
from world.core.matching import is_number
from world.core.online import scene_in
from world.core.words import counted_up_to
from world.people import finding
from world.scenes import logs, members, places, queries, reading, receipts
from world.scenes.models import Scene


def _from_afar(scene: Scene) -> str:
    return f"Type +in {scene.pk}=:<pose> to play from where you are, or go to {logs.address(scene)}"


def _go(command: SceneCommand, scene: Scene, room: Any) -> None:
    if "afar" in command.switches or not places.bring(command.caller, room):
        fighting = "You stay in your fight here. " if "afar" not in command.switches else ""
        command.reply(f"You are in scene {scene.pk}, {scene.title}. {fighting}{_from_afar(scene)}")


@switch("new")
def new(command: SceneCommand) -> None:
    pace = Scene.Pace.SLOW if "slow" in command.switches else Scene.Pace.LIVE
    scene = members.new(command.caller, command.args, is_open="open" in command.switches, pace=pace)
    _go(command, scene, members.reach(command.caller, scene))
    who = (
        f"open: anyone can type +scene/join {scene.pk}"
        if scene.is_open
        else f"private. Type +scene/invite {scene.pk}=<name>"
    )
    command.reply(f"This is scene {scene.pk}, and it is {who}. Its page is {logs.address(scene)}")


def _scene_and_names(command: SceneCommand) -> tuple[Scene, str]:
    typed, names = ("", command.args) if command.rhs is None else (command.lhs, command.rhs)
    if not names or is_number(names):
        raise Refused(f"That needs a scene's number, = and a name. Type it like +scene/{command.switch} 12=Bob")
    return command.scene(typed), names


@switch("invite")
def invite(command: SceneCommand) -> None:
    scene, names = _scene_and_names(command)
    for guest in finding.players(command.caller, names):
        try:
            members.invite(command.caller, scene, guest)
        except Refused as refusal:
            command.reply(str(refusal))


@switch("uninvite")
def uninvite(command: SceneCommand) -> None:
    scene, name = _scene_and_names(command)
    members.put_out(command.caller, scene, finding.player_in_full(command.caller, name))


def _numbered(command: SceneCommand) -> Scene:
    if not command.args:
        raise Refused(f"Which scene? Type +scenes for the numbers, and then +scene/{command.switch} <number>.")
    return command.scene()


@switch("join")
def join(command: SceneCommand) -> None:
    scene = _numbered(command)
    room = members.join(command.caller, scene)
    if command.caller.location == room:
        raise Refused("You are there already. Type +scene/return to step out.")
    _go(command, scene, room)
    part = queries.part_of(command.caller.id, scene.pk)
    if unread := part and reading.unread_count(part, receipts.on_the_way(command.caller, scene.pk)):
        command.reply(f"It has {counted_up_to(MOST_COUNTED, unread, 'unread line')}. Type +scene/unread {scene.pk}.")


@switch("return")
def step_out(command: SceneCommand) -> None:
    room = command.caller.location
    if not (scene := scene_in(room)):
        raise Refused("You are not in a scene's own room. Type +scene/join <number> to go to one.")
    places.send_back(command.caller, room)
    command.reply(
        f"You are still in scene {scene}. Type +in {scene}=:<pose> to play, or +scene/join {scene} to go back."
    )


@switch("watch")
def watch(command: SceneCommand) -> None:
    members.watch(command.caller, scene := _numbered(command))
    command.reply(f"You are watching scene {scene.pk}, {scene.title}. Type +scene/leave {scene.pk} to stop.")


@switch("leave")
def leave(command: SceneCommand) -> None:
    scene = command.scene() if command.args else logs.here(command.caller)
    members.leave(command.caller, scene)
    if scene.goes_on:
        command.reply(f"You are out of scene {scene.pk}. Type +scenes for the others.")


class CmdIn(SceneCommand):
    """Play in one of your scenes from wherever you are.

    Usage: +in <scene>=<command>

    It takes any speech, roll, +pose, +recap, look or fight command. You read each of your scenes as it happens, with
    its number in front. If you are fighting in one, fight commands reach it without +in. Type +scenes for the numbers.

    Example: +in 2=:waves.
    Example: +in 2=+roll 2d6
    """

    key = "+in"
    works_afar = False

    def run(self) -> None:
        if not (self.lhs and self.rhs and is_number(self.lhs.removeprefix("#"))):
            raise Refused("That needs a scene's number, = and a command, like +in 12=:waves. Type +scenes for yours.")
        run_in(members.reach(self.caller, self.scene()), self.caller, self.session, self.rhs)
