"""Keeping, reading and sharing scene logs."""

from collections.abc import Callable, Iterator
from itertools import accumulate, chain

from commands.base import Command
from commands.paging import read_out
from commands.scenes.replay import replay
from world.core.errors import Refused
from world.core.matching import match, number
from world.core.page import Fields, Page, Table, Text
from world.core.words import listed
from world.present import deliver, markup
from world.scenes import logs, queries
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
        caller = self.caller
        actions: dict[str, Callable[[], None]] = {
            "": self._list if self.cmdstring == "+scenes" else self._describe,
            "start": lambda: logs.start(caller, self.args),
            "pause": lambda: logs.pause(caller),
            "resume": lambda: logs.resume(caller),
            "stop": lambda: logs.stop(caller),
            "title": lambda: logs.retitle(caller, self.args),
            "list": self._list,
            "log": self._read,
            "export": self._export,
            "share": lambda: logs.share(caller, self._chosen(), shared=True),
            "unshare": lambda: logs.share(caller, self._chosen(), shared=False),
        }
        actions[self.switch]()

    def _chosen(self) -> Scene:
        return logs.readable(self.caller, self.lhs)

    def _describe(self) -> None:
        here = None if self.args or not self.caller.location else scenes.open_scene(self.caller.location)
        scene = here or self._chosen()
        facts = [
            ("Status", scene.status),
            ("Readers", "anyone" if scene.shared else "those who took part"),
            ("Room", scene.room_name),
            ("Started", f"{scene.started:%Y-%m-%d %H:%M} UTC"),
        ]
        more = [Fields([("With", listed(queries.cast(scene)))]), Fields([("On the web", logs.address(scene))])]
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
            raise Refused(f"That log is over {LONGEST_EXPORT:,} characters. Download it from {logs.address(scene)}")
        yield ""
    parts = []
    for part in chosen.parts(scene):
        parts.append(markup.escape(part))
        yield ""
    yield "".join(parts)


def _page_number(typed: str | None) -> int:
    return number(typed, "The page", 1, 99_999) if typed else 1
