"""Changing one's own words. The line is marked, the room is told, and each earlier wording is kept for reports."""

import re
from collections.abc import Callable
from typing import Any

from django.db.models import F
from msgspec.structs import replace

from world.core.errors import Refused
from world.core.online import company
from world.core.saving import amend, saving
from world.core.words import quoted
from world.people import overheard
from world.people.finding import room_of
from world.present import markup, rooms
from world.present.speech import as_typed, required
from world.scenes import memory, queries, service, speaking
from world.scenes.memory import Heard
from world.scenes.models import Line, Scene, Wording
from world.scenes.speaking import LONGEST_SOURCE

MOST_CORRECTIONS = 20
_QUOTES = {mark: f"[{marks}]" for marks in ("'\u2018\u2019", '"“”') for mark in marks}
Own = Line | Heard
Rewrite = Callable[[Own], str]
"""Gives a line's new source."""


def source_of(line: Own) -> str:
    return line.source or speaking.source_of_prose(line.author, as_typed(line.text))


def as_retyped(line: Own) -> str:
    """What `replacing` takes to leave the line as it is."""
    return source_of(line).removeprefix(speaking.SAY)


def last_pose(character: Any) -> Own:
    """In this room's scene, or with none in its recap."""
    room = room_of(character)
    own = (line for line in reversed(memory.of(room).recent()) if line.author_id == character.id)
    heard, scene = next(own, None), service.open_scene(room)
    scene_id = heard.scene if heard else scene and scene.pk
    logged: Line | None = Line.objects.filter(scene_id=scene_id, author_id=character.id).last() if scene_id else None
    if not (found := logged or heard):
        raise Refused("You have no pose here to change. For one in another scene, type +in <number>=+pose/fix ...")
    return found


def numbered(character: Any, scene: Scene, number: int) -> Line:
    line: Line | None = queries.lines_of(scene).defer(None).filter(number=number).first()
    if line is None:
        raise Refused(f"Scene {scene.pk} has no line {number}. Type +scene/lines {scene.pk} for their numbers.")
    if line.kind not in queries.PROSE:
        raise Refused(f"The game's own lines are never altered. Type +scene/story {scene.pk} to read without them.")
    if line.author_id != character.id:
        raise Refused(f"Line {number} is {line.author}'s, and each changes only their own. Ask them, or +help +report.")
    return line


def fixing(wrong: str, right: str) -> Rewrite:
    """A whole word comes before part of one, and the same case before another."""

    def rewrite(line: Own) -> str:
        sign, typed = source_of(line)[0], source_of(line)[1:]
        wanted = "".join(_QUOTES.get(letter) or re.escape(letter) for letter in wrong)
        whole, part = rf"(?:(?<=%[rtb])|(?<![\w%])){wanted}(?!\w)", rf"(?<!%){wanted}"
        for pattern in (whole, f"(?i){whole}", part, f"(?i){part}"):
            found = list(re.finditer(pattern, typed))
            if len(found) > 1:
                raise Refused(f"{quoted(wrong)} is in that pose {len(found)} times. Give the word beside it too.")
            if found:
                return sign + typed[: found[0].start()] + right + typed[found[0].end() :]
        raise Refused(f"{quoted(wrong)} is not in your last pose, {quoted(line.text)}. Or type +pose/replace <text>.")

    return rewrite


def replacing(typed: str) -> Rewrite:
    """The text takes the old line's form, unless it begins with a sign or with its author's name."""

    def rewrite(line: Own) -> str:
        whole, sign = speaking.source_of_prose(line.author, typed), source_of(line)[0]
        if typed.startswith((speaking.POSE, speaking.JOINED, speaking.EMIT)):
            return typed[0] + typed[1:].removeprefix(speaking.EMIT)
        if sign == speaking.SAY and not typed.startswith(f"{as_typed(line.author)} says,"):
            return sign + (typed[1:].removesuffix(sign) if typed.startswith(sign) else typed)
        is_whole = whole[0] == speaking.JOINED or sign == speaking.EMIT or typed.startswith(('"', "“"))
        return whole if is_whole else speaking.POSE + typed

    return rewrite


def _room_of(character: Any, line: Own) -> Any:
    return room_of(character) if isinstance(line, Heard) else service.room_of(line.scene)


def _keep_wording(line: Line, growth: int = 0) -> None:
    kept = {name: getattr(line, name) for name in ("scene_id", "number", "author", "author_id", "text", "time")}
    Wording.objects.create(**kept)
    Scene.objects.filter(pk=line.scene_id).update(revision=F("revision") + 1, size=F("size") + growth)


def _correct_memory(room: Any, line: Own, changes: dict[str, Any] | None) -> None:
    for heard in memory.of(room).lines if room else ():
        if heard is line or (isinstance(line, Line) and (heard.scene, heard.number) == (line.scene_id, line.number)):
            corrected = replace(heard, **changes, corrections=heard.corrections + 1) if changes else None
            memory.of(room).correct(heard, corrected)
            return


def _tell(room: Any, author: Any, line: Own, marked: str) -> None:
    """A built room may now hold people to whom its log is private."""

    def words(listener: Any) -> str:
        is_open = isinstance(line, Heard) or line.scene.own_room or listener == author
        return marked if is_open or listener.id in cast else ""

    cast = {each.character_id for each in line.scene.participants.all()} if isinstance(line, Line) else set()
    if room:
        rooms.tell_each(room, words, logged=isinstance(line, Line))


def _require_may_change(character: Any, line: Own) -> None:
    if isinstance(line, Heard):
        made = line.corrections
    else:
        made, part = (
            line.scene.wordings.filter(number=line.number).count(),
            queries.part_of(character.id, line.scene_id),
        )
        if part and part.out_at is not None:
            raise Refused(f"You were put out, so you can only cut your lines: +scene/cut {line.scene_id}/{line.number}")
        if line.scene.size > 2 * service.MOST_CHARACTERS:
            raise Refused("This log and its corrections are at their limit. You can still cut the line.")
    if made >= MOST_CORRECTIONS:
        raise Refused(f"A line can be corrected {MOST_CORRECTIONS} times. Take it back with +pose/undo or +scene/cut.")


def correct(character: Any, line: Own, rewrite: Rewrite) -> str:
    """Gives the new text."""
    _require_may_change(character, line)
    source = rewrite(line)
    required(source[1:], "+pose/replace waves. To take the pose back, type +pose/undo")
    if len(source) > LONGEST_SOURCE:
        raise Refused(f"A pose holds {LONGEST_SOURCE:,} characters, and that is {len(source):,}. Shorten it.")
    said, room = speaking.worded(line.author, source), _room_of(character, line)
    text = markup.plain(said.marked)
    if text == line.text:
        raise Refused("That is what it says already, so nothing has changed.")
    changes = {"text": text, "source": source, "kind": Line.Kind.EMIT if said.unsigned else Line.Kind.POSE}
    if isinstance(line, Line):
        with saving():
            _keep_wording(line, len(text))
            amend(line, changes | {"edited": True})
            line.save(update_fields=[*changes, "edited"])
    _correct_memory(room, line, changes)
    told = markup.after(markup.escape(f"(Corrected by {character.key}) "), said.marked)
    _tell(room, character, line, told)
    if isinstance(line, Heard):
        overheard.keep(character, company(room), overheard.POSE, told)
    return text


def take_back(character: Any, line: Own) -> None:
    room = _room_of(character, line)
    if isinstance(line, Line):
        with saving():
            _keep_wording(line)
            Line.objects.filter(pk=line.pk).delete()
    _correct_memory(room, line, None)
    _tell(room, character, line, markup.literal(f"{character.key} takes back a pose: {quoted(line.text)}"))
