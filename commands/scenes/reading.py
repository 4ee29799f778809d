"""Listing, finding and reading scenes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, chain
from typing import Any

from commands.paging import read_out
from commands.scenes import replay
from commands.scenes.base import SceneCommand, switch
from typeclasses import turns
from world.core.errors import Refused
from world.core.leaves import Leaf, page_number
from world.core.matching import match
from world.core.online import place_of, scene_in
from world.core.pacing import slow_reading
from world.core.page import Fields, Page, Table, Text
from world.core.words import listed
from world.people import finding
from world.present import deliver, markup, notices
from world.scenes import listing, logs, queries, reading, receipts, service
from world.scenes.exports import FORMATS, Format
from world.scenes.listing import Listed, Sought
from world.scenes.models import Guest, Participant, Scene

LONGEST_EXPORT = 200_000
_FILTERS = {"character": "character", "with": "character", "tag": "tag", "plot": "plot", "page": "page"}


def describe(command: SceneCommand) -> None:
    room = None if command.args else place_of(command.caller)
    scene = (room and service.open_scene(room)) or command.scene()
    readers = "anyone" if scene.shared else "any player" if scene.takes_anyone else "those who took part"
    facts = [("Status", scene.status), ("Readers", readers), ("Place" if scene.own_room else "Room", scene.room_name)]
    facts += [("Started", f"{scene.started:%Y-%m-%d %H:%M} UTC")]
    long = [("With", listed(queries.cast(scene)))]
    if queries.scene_for([command.caller.id], scene.pk):  # A bystander in its room knows only the rest.
        facts += [("Plot", scene.plot), ("Tags", ", ".join(scene.tags))]
        long += [("Warning", scene.warning), ("Summary", scene.summary)]
    advice = f"Type +scene/log {scene.pk} to read it, or +help +scene for more."
    if scene.own_room and scene.goes_on and scene.readable_to is None:
        facts += [("Pace", scene.pace), ("Owner", "".join(finding.names_of([scene.owner])))]
        long += [("Has left", listed(each.name for each in scene.participants.filter(member=False)))]
        for role in (Guest.Role.INVITED, Guest.Role.WATCHING):
            long += [(role.capitalize(), listed(each.name for each in scene.guests.filter(role=role)))]
        if scene_in(command.caller.location) != scene.pk:
            advice = f"Type +scene/join {scene.pk} to go there, or +scene/log {scene.pk} to read it."
    blocks = [Fields([pair for pair in facts if pair[1]])]
    blocks += [Fields([pair]) for pair in (*long, ("On the web", logs.address(scene))) if pair[1]]
    command.show(Page(f"Scene {scene.pk}: {scene.title}", [*blocks, Text(advice)]))


def _status(scene: Scene) -> str:
    return f"{scene.status}, {'open' if scene.takes_anyone else 'shared' if scene.shared else 'private'}"


def _for_you(row: Listed, character_id: int) -> str:
    moves = row.role == "member" and row.scene.goes_on and turns.awaits(row.scene.room_id, character_id)
    role = row.role if row.role in (Guest.Role.INVITED, Guest.Role.WATCHING) else ""
    return ", ".join(filter(None, ["your move" * moves, "your pose" * row.due, row.unread_words, role]))


def _table(leaf: Leaf, last: str, cells: list[str]) -> Table:
    rows = [
        (str(scene.pk), scene.title, f"{scene.started:%Y-%m-%d}", _status(scene), listed(cast, limit=4), cell)
        for (scene, cast, *_), cell in zip(leaf.rows, cells, strict=True)
    ]
    columns = ("Scene", "Title", "Date", "Status", "With", last)
    return Table(columns, rows) if any(cells) else Table(columns[:-1], [row[:-1] for row in rows])


@switch("list")
def list_scenes(command: SceneCommand) -> None:
    leaf = listing.scenes([command.caller.id], page_number(command.args))
    advice = "Type +scene/log <number> to read one, +scene/join <number> to go to one, or +scene/new <title>."
    if not leaf.rows:
        advice = "None yet. Type +scene/new <title> to begin one, or +scene/start <title> to log this room."
    elif any(row.unread for row in leaf.rows):
        advice = "Type +scene/unread <number> for what is new, and +in <number>=:<pose> to answer."
    table = _table(leaf, "For you", [_for_you(row, command.caller.id) for row in leaf.rows])
    command.show(Page("Scenes", [table, Text(advice + leaf.onward("+scene/list {}"))]))


@switch("search")
def search(command: SceneCommand) -> Any:
    words, *parts = re.split(r"(?:^|[,\s]+)(\w+)\s*=", command.args[:500])
    given = {
        _FILTERS[match(name, _FILTERS, "filter")]: value.strip()
        for name, value in zip(parts[::2], parts[1::2], strict=True)
    }
    page = page_number(given.pop("page", ""))
    if given.get("character"):
        with suppress(Refused):  # A log may name a character who is gone.
            given["character"] = finding.player(command.caller, given["character"]).key
    again = re.sub(r",?\s*\bpage\s*=\s*\d*", "", command.args)

    def show(leaf: Leaf) -> None:
        if not leaf.rows:
            raise Refused("No scene that you can read matches all of that. Try fewer words, or type +scenes.")
        pages = [f"line {row.line}" * bool(row.line) for row in leaf.rows]
        advice = "Type +scene/log <number> to read one, or +scene/log <number>/<line> to begin there."
        command.show(
            Page(
                "Scenes found",
                [_table(leaf, "At", pages), Text(advice + leaf.onward(f"+scene/search {again}, page={{}}"))],
            )
        )

    command.holds_input = True
    return slow_reading(listing.search, [command.caller.id], Sought(words.strip(), **given), page).addCallback(show)


@switch("log", "story", "lines")
def read(command: SceneCommand) -> None:
    story = command.switch == "story"
    if "/" in command.lhs:
        scene, line = command.scene_and_line(f"+scene/{command.switch} 12/40")
        wanted = queries.page_of_line(scene, line, story=story)
    else:
        scene, line, wanted = command.scene(), 0, page_number(command.rhs)
        wanted = -1 if command.switch == "lines" and not command.rhs else wanted  # The newest are those to correct.
    page = queries.lines_page(scene, wanted, lazily=True, story=story)
    command.show(Page(f"Scene {scene.pk}: {scene.title}", [Text(f"Warning: {scene.warning}")] * bool(scene.warning)))
    onward = (
        f"Type +scene/{command.switch} {scene.pk}={page.number + 1} for the next." if page.has_next() else "End of log."
    )
    lines = replay.reading(command, (each for each in page if each.number >= line), numbered=command.switch == "lines")
    read_out(command, chain(lines, [f"Page {page.number} of {page.paginator.num_pages}. {onward}"]))


def _own_part(command: SceneCommand) -> Participant:
    """With no number, in the first of their scenes that has anything new."""
    behind = [] if command.args else (part for part in reading.behind(command.caller.id) if reading.first_unread(part))
    if part := next(iter(behind), None) or queries.part_of(command.caller.id, (scene := command.scene()).pk):
        return part
    raise Refused(f"Only its cast have a place kept in scene {scene.pk}. Type +scene/log {scene.pk} to read it.")


@switch("unread")
def unread(command: SceneCommand) -> None:
    part = _own_part(command)
    number, scene = part.scene_id, part.scene
    waiting = reading.unread(part, receipts.on_the_way(command.caller, number)).defer("text", "source")
    lines = list(waiting[: queries.LINES_A_PAGE + 1])
    if not lines:
        command.reply(f"Nothing is new in scene {number}. Type +scene/log {number} to read it all.")
        return
    ending = (
        f"That is all. Type +in {number}=:<pose> to answer." if scene.own_room and scene.goes_on else "That is all."
    )
    if lines[queries.LINES_A_PAGE :]:
        ending = f"There is more: type +scene/unread {number} again, or +scene/catchup {number} to skip it."
    command.show(Page(f"New in scene {number}: {scene.title}"))
    read_out(command, chain(replay.reading(command, lines[: queries.LINES_A_PAGE]), [ending]))


@switch("catchup")
def catch_up(command: SceneCommand) -> None:
    part = _own_part(command)
    reading.mark_read({(part.scene_id, part.character_id): [(1, part.scene.last_line)]})
    notices.recount([command.caller])
    command.reply(f"Scene {part.scene_id} is marked as read. Type +scenes for the others.")


@switch("export")
def export(command: SceneCommand) -> None:
    scene, typed = command.scene(), command.rhs or "text"
    by_extension = {each.extension: name for name, each in FORMATS.items()}
    chosen = FORMATS[by_extension.get(typed.lower()) or match(typed, FORMATS, "format")]
    deliver.in_pieces(command.session, _exported(scene, chosen, story="story" in command.switches))


def _exported(scene: Scene, chosen: Format, *, story: bool) -> Iterator[str]:
    """One message, so that it can be copied whole, after a pause at each line."""
    for size in accumulate(len(line.text) for line in queries.all_lines(scene, story=story)):
        if size > LONGEST_EXPORT:
            raise Refused(f"That log is over {LONGEST_EXPORT:,} characters. Download it from {logs.address(scene)}")
        yield ""
    parts = []
    for part in chosen.parts(scene, story=story):
        parts.append(markup.escape(part))
        yield ""
    yield "".join(parts)
