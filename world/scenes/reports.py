"""Reporting a player, a scene or pages. Staff get the lines as first written, and its subjects never see it."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db.models import Q
from django.db.models.functions import Length

from world.core.errors import Refused
from world.core.online import place_of
from world.jobs import service as jobs
from world.people import alts, finding, overheard
from world.scenes import queries, service
from world.scenes.models import Line, Participant, Scene, Wording

MOST_OF_A_PLAYER, MOST_OF_A_SCENE = 50, 300
MOST_CHARACTERS = 300_000
_A_PART = 8_000


class Report(NamedTuple):
    request: int
    path: str
    lines: int
    """How many were found for it."""


class Quoted(NamedTuple):
    time: float
    author: str
    wordings: list[str]
    """The first comes first."""
    label: str = ""
    taken_back: bool = False

    def __str__(self) -> str:
        """What a player wrote is indented, so that it cannot pass for another line."""
        first, *later = ("    " + text.replace("\n", "\n    ") for text in self.wordings)
        heading = (
            f"{self.label}{datetime.fromtimestamp(self.time, UTC):%Y-%m-%d %H:%M} UTC, {self.author or 'the game'}:"
        )
        changes = [f"Later changed to:\n{text}" for text in later]
        return "\n".join([heading, first, *changes, *["Later taken back."] * self.taken_back])


def _logged(scene: Scene, only: Q, most: int) -> list[Quoted]:
    """The last of a scene's lines that the reader of `scene` may read, with those that were cut."""
    if scene.readable_to is not None:
        only &= Q(number__lte=scene.readable_to)
    lines, wordings = (kind.objects.filter(only, scene=scene).order_by("-number", "-id") for kind in (Line, Wording))
    sizes: dict[int, int] = {}
    for rows in (lines[:most], wordings[: 20 * most]):  # Measured first, since all of them may come to megabytes.
        for number, size in rows.values_list("number", Length("text")):
            sizes[number] = sizes.get(number, 0) + size
    numbers, room = [], MOST_CHARACTERS
    for number in sorted(sizes, reverse=True)[:most]:
        numbers.append(number)
        if (room := room - sizes[number]) < 0:
            break
    found: dict[int, Quoted] = {}
    for row in (*wordings.filter(number__in=numbers).reverse(), *lines.filter(number__in=numbers)):
        earlier = found[row.number].wordings if row.number in found else []
        label = f"Scene {scene.pk}, line {row.number}, "
        found[row.number] = Quoted(
            row.time.timestamp(), row.author, [*earlier, row.text], label, isinstance(row, Wording)
        )
    return list(found.values())


def _overheard(listener: Any, speaker: Any, kind: str) -> Iterator[Quoted]:
    return (Quoted(words.time, words.speaker, [words.text]) for words in overheard.heard_by(listener, speaker, kind))


def _scene_shared_with(reporter: Any, subject: Any) -> Scene | None:
    """The one here, or else the last that was played."""
    theirs = Participant.objects.filter(character_id=subject.id).values("scene_id")
    both = Scene.objects.filter(participants__character_id=reporter.id, id__in=theirs).order_by("-touched")
    here = (room := place_of(reporter)) and service.open_scene(room)
    wrote_here = here and any(rows.filter(author_id=subject.id).exists() for rows in (here.lines, here.wordings))
    scene = here if wrote_here else both.first()
    return queries.scene_for([reporter.id], scene.pk) if scene else None


def _in_parts(lines: Iterable[Quoted]) -> list[str]:
    """The newest that fit, oldest first."""
    kept, room = [], MOST_CHARACTERS
    for line in sorted(lines, key=lambda each: each.time, reverse=True):
        if room > 0:
            kept.append(text := str(line))
            room -= len(text)
    parts: list[str] = []
    for text in reversed(kept):
        if parts and len(parts[-1]) + len(text) < _A_PART:
            parts[-1] += f"\n{text}"
        else:
            parts.append(text)
    return parts


def _send(reporter: Any, title: str, why: str, subjects: Iterable[int], lines: list[Quoted]) -> Report:
    hidden_from = {alt for each in subjects for alt in alts.one_player(each)} - set(alts.one_player(reporter.id))
    job = jobs.report(finding.acting(reporter), title, why, hidden_from, _in_parts(lines))
    return Report(job.pk, job.path, len(lines))


def _require_other(reporter: Any, subject: Any) -> None:
    if subject.id in alts.one_player(reporter.id):
        raise Refused("That is yourself. Type +request <title>=<text> to ask staff anything.")


def of_player(reporter: Any, subject: Any, why: str) -> Report:
    """Their own words alone: in a scene with the reporter, and wherever else the reporter heard them."""
    _require_other(reporter, subject)
    lines = [line for kind in (overheard.ASIDE, overheard.POSE) for line in _overheard(reporter, subject, kind)]
    if scene := _scene_shared_with(reporter, subject):
        lines += _logged(scene, Q(author_id=subject.id), MOST_OF_A_PLAYER)
    return _send(reporter, f"About {subject.key}", why, [subject.id], lines)


def of_pages(reporter: Any, subject: Any, why: str) -> Report:
    """Both sides of the conversation."""
    _require_other(reporter, subject)
    lines = [*_overheard(reporter, subject, overheard.PAGE), *_overheard(subject, reporter, overheard.PAGE)]
    return _send(reporter, f"About pages from {subject.key}", why, [subject.id], lines)


def of_scene(reporter: Any, scene: Scene, why: str, span: tuple[int, int] | None = None) -> Report:
    """Its last lines, or those from one number to another. All the rest of its cast are its subjects."""
    lines = _logged(scene, Q(number__range=span) if span else Q(), MOST_OF_A_SCENE)
    cast = scene.participants.values_list("character_id", flat=True)
    return _send(reporter, f"About scene {scene.pk}", why, cast, lines)
