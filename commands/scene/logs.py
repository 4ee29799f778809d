"""Keeping, reading and sharing scene logs."""

from collections.abc import Iterator
from itertools import accumulate, chain
from typing import Any

from commands.base import Command
from commands.paging import read_out
from commands.people import finding
from commands.scene.replay import replay
from typeclasses.objects import literal
from world.engine.errors import Refused
from world.engine.matching import match, number
from world.engine.page import Fields, Page, Table, Text
from world.engine.words import listed
from world.present import deliver, markup
from world.present.addresses import web_address
from world.scenes import queries
from world.scenes import service as scenes
from world.scenes.exports import FORMATS, Format
from world.scenes.models import Scene

LONGEST_EXPORT = 200_000


class CmdScene(Command):
    """Keep a log of a scene, read it and share it.

    Usage: +scene [<number>]
           +scene/start <title>
           +scene/pause, +scene/resume, +scene/stop
           +scene/title <title>
           +scene/list [<page>]
           +scene/log [<number>][=<page>]
           +scene/export [<number>][=text|markdown|html]
           +scene/share [<number>], +scene/unshare [<number>]

    The log holds the room's says, poses, emits and combat, and never pages, whispers or ooc. Everyone in the room is
    told, and any of them can pause it. Only those who were there can read it, until one of them shares it. Without a
    number, these commands mean the scene in this room, or else your latest.

    Example: +scene/start A Quiet Drink
    Example: +scene/pause
    Example: +scene/resume
    Example: +scene/stop
    Example: +scene/share
    Example: +scene/export 1=markdown
    """

    key = "+scene"
    aliases = ("+scenes", "scene")
    switches_allowed = ("start", "pause", "resume", "stop", "title", "list", "log", "export", "share", "unshare")
    help_category = "scenes"

    def run(self) -> None:
        actions = {
            "": self._list if self.cmdstring == "+scenes" else self._describe,
            "start": self._start,
            "pause": self._pause,
            "resume": self._resume,
            "stop": self._stop,
            "title": self._retitle,
            "list": self._list,
            "log": self._read,
            "export": self._export,
            "share": self._share,
            "unshare": self._share,
        }
        actions[self.switch]()

    @property
    def _room(self) -> Any:
        return finding.room_of(self.caller)

    def _open_here(self) -> Scene:
        scene = scenes.open_scene(self._room)
        if scene is None:
            raise Refused("No scene is open here. Type +scene/start <title> to log one, or +scene/list for past ones.")
        return scene

    def _require_part(self, scene: Scene) -> None:
        if not queries.took_part(self.caller.id, scene):
            raise Refused(f"Only those who took part in scene {scene.pk} can do that. Type +scene/list to see yours.")

    def _chosen(self) -> Scene:
        if self.lhs:
            scene_id = number(self.lhs.removeprefix("#"), "A scene's number", 1, queries.LARGEST_ID)
        elif default := scenes.open_scene(self._room) or queries.latest_of(self.caller.id):
            scene_id = default.pk
        else:
            raise Refused("You have no scenes yet. Type +scene/start <title> to log one here.")
        scene = queries.scene_for([self.caller.id], scene_id)
        if scene is None:
            raise Refused(f"Scene {scene_id} is private or does not exist. Type +scene/list for those you can read.")
        return scene

    def _start(self) -> None:
        scene = scenes.start(self._room, markup.clean(self.args))
        self._room.announce(
            f"{self.caller.key} starts logging scene {scene.pk}: {scene.title}\n"
            "Poses and combat here are logged; pages, whispers and ooc are not. Anyone here can type +scene/pause."
        )

    def _pause(self) -> None:
        scene = self._open_here()
        if scene.status == Scene.Status.PAUSED:
            raise Refused("The log is already paused. Type +scene/resume to go on, or +scene/stop to end it.")
        scenes.change_status(self._room, scene, Scene.Status.PAUSED, "(The log was paused here.)")
        self._room.announce(f"{self.caller.key} pauses the log. Nothing is logged until someone types +scene/resume.")

    def _resume(self) -> None:
        scene = self._open_here()
        if scene.status == Scene.Status.LOGGING:
            raise Refused("The scene is already being logged. Type +scene/pause to pause it.")
        # Otherwise anyone who found a paused scene could pose once, and so read all of it.
        self._require_part(scene)
        scenes.change_status(self._room, scene, Scene.Status.LOGGING)
        self._room.announce(f"{self.caller.key} resumes logging scene {scene.pk}: {scene.title}")

    def _stop(self) -> None:
        scene = self._open_here()
        if not self.is_staff and any(queries.took_part(each.id, scene) for each in scenes.present(self._room)):
            self._require_part(scene)
        scenes.change_status(self._room, scene, Scene.Status.ENDED)
        sharing = "" if scene.shared else f", and open it to everyone with +scene/share {scene.pk}"
        self._room.announce(
            f"{self.caller.key} ends scene {scene.pk}. Logging has stopped.\n"
            f"Those who took part can read it with +scene/log {scene.pk} or at {_address(scene)}{sharing}."
        )

    def _retitle(self) -> None:
        scene = scenes.open_scene(self._room) or queries.latest_of(self.caller.id) or self._open_here()
        self._require_part(scene)
        scenes.retitle(scene, markup.clean(self.args))
        self._tell_cast(scene, f"{self.caller.key} renames scene {scene.pk}: {scene.title}")

    def _share(self) -> None:
        scene, shared = self._chosen(), self.switch == "share"
        self._require_part(scene)
        scenes.share(scene, shared)
        if shared:
            news = f"shares scene {scene.pk}, {scene.title}. Anyone can read it at {_address(scene)}"
            news += f"\nTo make it private again, type +scene/unshare {scene.pk}."
        else:
            news = f"makes scene {scene.pk}, {scene.title}, private to those who took part."
        self._tell_cast(scene, f"{self.caller.key} {news}")

    def _tell_cast(self, scene: Scene, text: str) -> None:
        for person in finding.by_ids([each.character_id for each in scene.participants.all()]):
            person.msg(literal(text))

    def _describe(self) -> None:
        here = None if self.args else scenes.open_scene(self._room)
        scene = here or self._chosen()
        facts = [
            ("Status", scene.status),
            ("Readers", "anyone" if scene.shared else "those who took part"),
            ("Room", scene.room_name),
            ("Started", f"{scene.started:%Y-%m-%d %H:%M} UTC"),
        ]
        more = [Fields([("With", listed(queries.cast(scene)))]), Fields([("On the web", _address(scene))])]
        advice = Text(f"Type +scene/log {scene.pk} to read it, or +help +scene for more.")
        self.show(Page(f"Scene {scene.pk}: {scene.title}", [Fields(facts), *more, advice]))

    def _list(self) -> None:
        page = queries.scenes_page([self.caller.id], _page_number(self.args))
        rows = [
            (
                str(scene.pk),
                scene.title,
                f"{scene.started:%Y-%m-%d}",
                f"{scene.status}, {'shared' if scene.shared else 'private'}",
                listed(queries.cast(scene), limit=4),
            )
            for scene in page
        ]
        advice = "Type +scene/log <number> to read one." if rows else "None yet. Type +scene/start <title> to log one."
        if page.has_next():
            advice += f" For older ones, type +scene/list {page.next_page_number()}."
        self.show(Page("Scenes", [Table(("Scene", "Title", "Date", "Status", "With"), rows), Text(advice)]))

    def _read(self) -> None:
        scene = self._chosen()
        page = queries.lines_page(scene, _page_number(self.rhs), lazily=True)
        self.show(Page(f"Scene {scene.pk}: {scene.title}"))
        onward = f"Type +scene/log {scene.pk}={page.number + 1} for the next." if page.has_next() else "End of log."
        read_out(
            self, chain(replay(self.caller, page), [f"Page {page.number} of {page.paginator.num_pages}. {onward}"])
        )

    def _export(self) -> None:
        scene = self._chosen()
        typed = self.rhs or "text"
        by_extension = {each.extension: name for name, each in FORMATS.items()}
        chosen = FORMATS[by_extension.get(typed.lower()) or match(typed, FORMATS, "format")]
        deliver.in_pieces(self.session, _exported(scene, chosen))


def _exported(scene: Scene, chosen: Format) -> Iterator[str]:
    """One message, so that it can be copied whole, after a pause at each line."""
    for size in accumulate(len(line.text) for line in queries.all_lines(scene)):
        if size > LONGEST_EXPORT:
            raise Refused(f"That log is over {LONGEST_EXPORT:,} characters. Download it from {_address(scene)}")
        yield ""
    parts = []
    for part in chosen.parts(scene):
        parts.append(markup.escape(part))
        yield ""
    yield "".join(parts)


def _page_number(typed: str | None) -> int:
    return number(typed, "The page", 1, 99_999) if typed else 1


def _address(scene: Scene) -> str:
    return web_address(f"/scenes/{scene.pk}/")
