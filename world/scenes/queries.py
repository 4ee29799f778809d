"""Reading scenes. Nothing here writes or touches a live object, so web threads may call it.

A viewer is the ids of their characters: none, for a stranger. Staff see no more than anyone else.
"""

from collections.abc import Collection, Iterator

from django.core.paginator import Page, Paginator
from django.db.models import Count, Q, QuerySet

from world.scenes.models import Line, Participant, Scene

SCENES_A_PAGE = 20
LINES_A_PAGE = 100
LARGEST_ID = 2**31 - 1
_LINES_AT_ONCE = 50


def _taken_part(viewer: Collection[int]) -> Q:
    return Q(id__in=Participant.objects.filter(character_id__in=viewer).values("scene_id"))


def _visible(viewer: Collection[int]) -> QuerySet[Scene]:
    return Scene.objects.filter(Q(shared=True) | _taken_part(viewer)).order_by("-id")


def scenes_page(viewer: Collection[int], number: int | str | None = 1) -> "Page[Scene]":
    """Newest first. A page number that is no number gives the first page; one out of range gives the last."""
    return Paginator(_visible(viewer).prefetch_related("participants"), SCENES_A_PAGE).get_page(number)


def scene_for(viewer: Collection[int], scene_id: int) -> Scene | None:
    """None alike for a scene that does not exist and for one that is private."""
    return _visible(viewer).filter(id=scene_id).first() if 0 < scene_id <= LARGEST_ID else None


def latest_of(character_id: int) -> Scene | None:
    return Scene.objects.filter(_taken_part([character_id])).order_by("-id").first()


def took_part(character_id: int, scene: Scene) -> bool:
    return Participant.objects.filter(scene=scene, character_id=character_id).exists()


def cast(scene: Scene) -> list[str]:
    return [participant.name for participant in scene.participants.all()]


def writers(scene_id: int, least: int) -> list[int]:
    """The characters who made at least so many poses."""
    poses = Line.objects.filter(scene_id=scene_id, kind__in=(Line.Kind.POSE, Line.Kind.EMIT)).order_by()
    names = poses.values("author").annotate(made=Count("pk")).filter(made__gte=least).values("author")
    return list(Participant.objects.filter(scene_id=scene_id, name__in=names).values_list("character_id", flat=True))


def shared_with(character_id: int) -> QuerySet[Scene]:
    return Scene.objects.filter(_taken_part([character_id]), shared=True).order_by("-id")


def lines_page(scene: Scene, number: int | str | None = 1, *, lazily: bool = False) -> "Page[Line]":
    """`lazily` fetches each line's text only when it is read, since all of them may come to megabytes."""
    lines = Line.objects.filter(scene=scene)
    return Paginator(lines.defer("text") if lazily else lines, LINES_A_PAGE).get_page(number)


def last_lines(scene_id: int, count: int) -> list[Line]:
    """Lazily, as above."""
    return list(Line.objects.filter(scene_id=scene_id).defer("text").order_by("-id")[:count])[::-1]


def all_lines(scene: Scene) -> Iterator[Line]:
    """A few at a time, with no cursor left open between them."""
    last = 0
    while lines := list(Line.objects.filter(scene=scene, id__gt=last)[:_LINES_AT_ONCE]):
        yield from lines
        last = lines[-1].pk
