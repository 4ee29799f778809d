"""Read positions: which lines of a scene have reached each of its cast. A page may call all but `mark_read`."""

from collections.abc import Iterable, Mapping, Sequence

from django.db import connection
from django.db.models import F, QuerySet

from world.core.leaves import MOST_COUNTED
from world.core.saving import saving
from world.scenes import queries
from world.scenes.models import Line, Participant

Run = Sequence[int]
"""The numbers of a first line and a last."""
_MOST_RUNS = 30
"""Past this the oldest is forgotten, and its lines are shown again."""
# By hand, because it is stored for each listener to each pose.
_MOVE_ON = "UPDATE scenes_participant SET read_to = %s WHERE scene_id = %s AND character_id = %s AND read_to = %s"


def joined(runs: Iterable[Run]) -> list[list[int]]:
    """In order, with those that touch or overlap made one."""
    found: list[list[int]] = []
    for first, last in sorted(map(tuple, runs)):
        if found and first <= found[-1][1] + 1:
            found[-1][1] = max(found[-1][1], last)
        else:
            found.append([first, last])
    return found


def unread(part: Participant, besides: Iterable[Run] = ()) -> QuerySet[Line]:
    """Oldest first. Nobody has to read their own lines."""
    lines = Line.objects.filter(scene_id=part.scene_id, number__gt=part.read_to).exclude(author_id=part.character_id)
    for run in joined([*part.read_also, *besides])[-_MOST_RUNS:]:
        lines = lines.exclude(number__range=run)
    return (lines if part.out_at is None else lines.filter(number__lte=part.out_at)).order_by("number")


def unread_count(part: Participant, besides: Iterable[Run] = (), most: int = MOST_COUNTED) -> int:
    """It stops one past `most`."""
    return int(unread(part, besides)[: most + 1].count())


def first_unread(part: Participant) -> int | None:
    number: int | None = unread(part).values_list("number", flat=True).first()
    return number


def behind(character_id: int) -> QuerySet[Participant]:
    """Their parts in scenes that may have unread lines, the newest first."""
    parts = Participant.objects.filter(character_id=character_id, member=True, read_to__lt=F("scene__last_line"))
    return parts.order_by("-scene_id")


def mark_read(reached: Mapping[tuple[int, int], Iterable[Run]]) -> None:
    """By scene and character."""
    with saving(), connection.cursor() as cursor:
        for (scene_id, character_id), runs in reached.items():
            (first, last), *others = runs = joined(runs)
            cursor.execute(_MOVE_ON, [last, scene_id, character_id, first - 1])
            if (others or not cursor.rowcount) and (part := queries.part_of(character_id, scene_id)):
                _add_runs(part, runs)


def _add_runs(part: Participant, runs: list[list[int]]) -> None:
    """The position moves over whatever needs no reading, such as a gap where a line was taken back."""
    part.read_also = joined([*part.read_also, *runs])
    gap = first_unread(part)
    part.read_to = gap - 1 if gap else max(part.read_to, part.read_also[-1][1])
    part.read_also = [run for run in part.read_also if run[1] > part.read_to][-_MOST_RUNS:]
    part.save(update_fields=["read_to", "read_also"])
