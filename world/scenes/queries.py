"""Reading scenes. Nothing here writes or touches a live object, so web threads may call it.

A viewer is the ids of their characters: none, for a stranger. Staff see no more than anyone else.
"""

from collections.abc import Collection, Iterator

from django.core.paginator import Page, Paginator
from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from world.core.leaves import count_of
from world.scenes.models import Guest, Line, Participant, Scene

SCENES_A_PAGE = 20
LINES_A_PAGE = 100
LARGEST_ID = 2**31 - 1
GOING_ON = (Scene.Status.LOGGING, Scene.Status.PAUSED)
PROSE = (Line.Kind.POSE, Line.Kind.EMIT)
_LINES_AT_ONCE = 50


def _taken_part(viewer: Collection[int], **only: object) -> Q:
    return Q(id__in=Participant.objects.filter(character_id__in=viewer, **only).values("scene_id"))


def _as_guest(viewer: Collection[int], role: str) -> Q:
    return Q(id__in=Guest.objects.filter(character_id__in=viewer, role=role).values("scene_id"))


def open_to(viewer: Collection[int]) -> Q:
    """Scenes that a player may read without having taken part."""
    welcome = _as_guest(viewer, Guest.Role.INVITED) | Q(is_open=True) & ~_as_guest(viewer, Guest.Role.BARRED)
    return Q(status__in=GOING_ON) & welcome


def wholly_readable(viewer: Collection[int]) -> QuerySet[Scene]:
    own = _taken_part(viewer, out_at=None) | open_to(viewer) if viewer else Q()
    return Scene.objects.filter(Q(shared=True) | own).order_by("-id")


def reads_scene(viewer: Collection[int], column: str) -> Exists:
    """A filter for another table's rows: the viewer may read all of the scene in that column."""
    return Exists(wholly_readable(viewer).filter(id=OuterRef(column)))


def scenes_page(viewer: Collection[int], number: int | str | None = 1) -> "Page[Scene]":
    """Newest first, and counted, for a game's own pages. A page number out of range gives the last."""
    return Paginator(wholly_readable(viewer).prefetch_related("participants"), SCENES_A_PAGE).get_page(number)


def scene_for(viewer: Collection[int], scene_id: int) -> Scene | None:
    """None alike for a scene that does not exist and for one that is private."""
    scene: Scene | None = Scene.objects.filter(id=scene_id).first() if 0 < scene_id <= LARGEST_ID else None
    if scene is None or scene.shared:
        return scene
    ends = list(Participant.objects.filter(scene=scene, character_id__in=viewer).values_list("out_at", flat=True))
    if None in ends or (viewer and Scene.objects.filter(open_to(viewer), id=scene_id).exists()):
        return scene
    scene.readable_to = max(ends, default=None)
    return scene if ends else None


def numbered(scene_id: int) -> Scene:
    """For the game's own use, whoever may read it."""
    scene: Scene = Scene.objects.get(pk=scene_id)
    return scene


def own_scene_of(room_id: int) -> Scene | None:
    """None for a built room."""
    scene: Scene | None = Scene.objects.filter(room_id=room_id, own_room=True, status__in=GOING_ON).first()
    return scene


def latest_of(character_id: int) -> Scene | None:
    return Scene.objects.filter(_taken_part([character_id])).order_by("-id").first()


def part_of(character_id: int, scene_id: int) -> Participant | None:
    part: Participant | None = Participant.objects.filter(scene_id=scene_id, character_id=character_id).first()
    return part


def took_part(character_id: int, scene: Scene) -> bool:
    """And was not put out."""
    return bool(Participant.objects.filter(scene=scene, character_id=character_id, out_at=None).exists())


def members(scene_id: int) -> QuerySet[Participant]:
    return Participant.objects.filter(scene_id=scene_id, member=True)


def memberships(character_id: int) -> QuerySet[Participant]:
    """In scenes that are going on, in rooms of their own."""
    going_on = {"scene__own_room": True, "scene__status__in": GOING_ON}
    return Participant.objects.filter(character_id=character_id, member=True, **going_on)


def has_any_part(character_id: int, condition: str) -> bool:
    """As a member, where some SQL holds of the `scene` and the `part`. Every login asks, and mostly hears no."""
    parts = "scenes_participant AS part JOIN scenes_scene AS scene ON scene.id = part.scene_id"
    return bool(count_of(f"{parts} WHERE part.character_id = %s AND part.member AND {condition}", [character_id]))


def rooms_of(character_id: int) -> list[tuple[int, int]]:
    """The scene and the room of each of their `memberships`."""
    if not has_any_part(character_id, "scene.own_room AND scene.status <> 'ended'"):
        return []
    return list(memberships(character_id).values_list("scene_id", "scene__room_id"))


def cast(scene: Scene) -> list[str]:
    return [participant.name for participant in scene.participants.all()]


def writers(scene_id: int, least: int) -> list[int]:
    """The characters who made at least so many poses."""
    poses = Line.objects.filter(scene_id=scene_id, kind__in=PROSE).order_by()
    ids = poses.values("author_id").annotate(made=Count("pk")).filter(made__gte=least).values("author_id")
    parts = Participant.objects.filter(scene_id=scene_id, character_id__in=ids)
    return list(parts.values_list("character_id", flat=True))


def shared_with(character_id: int) -> QuerySet[Scene]:
    return Scene.objects.filter(_taken_part([character_id]), shared=True).order_by("-id")


def lines_of(scene: Scene, *, story: bool = False) -> QuerySet[Line]:
    """The `story` is the reading view: what the players wrote, without dice or notes."""
    lines = Line.objects.filter(scene=scene, **({"kind__in": PROSE} if story else {})).defer("source")
    return lines if scene.readable_to is None else lines.filter(number__lte=scene.readable_to)


def lines_page(
    scene: Scene, number: int | str | None = 1, *, lazily: bool = False, story: bool = False
) -> "Page[Line]":
    """`lazily` fetches each line's text only when it is read, since all of them may come to megabytes."""
    lines = lines_of(scene, story=story)
    return Paginator(lines.defer("text") if lazily else lines, LINES_A_PAGE).get_page(number)


def page_of_line(scene: Scene, number: int, *, story: bool = False) -> int:
    return int(lines_of(scene, story=story).filter(number__lt=number).count()) // LINES_A_PAGE + 1


def last_lines(scene_id: int, count: int) -> list[Line]:
    """Lazily, as above."""
    return list(Line.objects.filter(scene_id=scene_id).defer("text", "source").order_by("-id")[:count])[::-1]


def all_lines(scene: Scene, *, story: bool = False) -> Iterator[Line]:
    """A few at a time, with no cursor left open between them."""
    last = 0
    while lines := list(lines_of(scene, story=story).filter(id__gt=last)[:_LINES_AT_ONCE]):
        yield from lines
        last = lines[-1].pk
