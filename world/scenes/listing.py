"""Lists of scenes, which cost the same however many are stored; and searching them, which does not."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Min

from world.core.errors import Refused
from world.core.leaves import MOST_COUNTED, ROWS_A_PAGE, Leaf, leaf_of
from world.core.matching import fold
from world.people.finding import ids_called
from world.scenes import order, queries, reading
from world.scenes.models import LINE_WORDS, SCENE_WORDS, Guest, Line, Participant, Scene

_MOST_BEHIND = 40


class Listed(NamedTuple):
    scene: Scene
    cast: list[str]
    role: str = ""
    """The viewer's: member, or one of a guest's."""
    unread: int = 0
    due: bool = False
    """The viewer's pose is."""
    line: int = 0
    """The first that a search found."""

    @property
    def unread_words(self) -> str:
        return f"{min(self.unread, MOST_COUNTED)}{'+' * (self.unread > MOST_COUNTED)} unread" if self.unread else ""


def _ids(rows: Any, column: str = "id") -> list[int]:
    return list(rows.values_list(column, flat=True))


def _current(character_id: int) -> list[int]:
    """Their own that are going on or unread, and then those that they could join."""
    going_on = Scene.objects.filter(status__in=queries.GOING_ON).order_by("-touched")
    own = going_on.filter(participants__character_id=character_id, participants__member=True)
    behind = reading.behind(character_id)[:_MOST_BEHIND]
    return [*_ids(own), *_ids(behind, "scene_id"), *_ids(going_on.filter(queries.open_to([character_id])))]


def _newest(viewer: Collection[int], count: int) -> list[int]:
    shared = Scene.objects.filter(shared=True).order_by("-id")[:count]
    own = Participant.objects.filter(character_id__in=viewer).order_by("-scene_id")[:count]
    return sorted({*_ids(shared), *_ids(own, "scene_id")}, reverse=True)[:count]


def scenes(viewer: Collection[int], page: int = 1, size: int = ROWS_A_PAGE) -> Leaf:
    """Its rows are Listed. A page past the end gives the last."""
    current = [each for character_id in viewer for each in _current(character_id)]
    ids = list(dict.fromkeys([*current, *_newest(viewer, page * size + 1)]))
    return _listed(viewer, leaf_of(ids, min(page, max(len(ids) - 1, 0) // size + 1), size))


def shared_with(character_id: int, most: int) -> list[Listed]:
    return _listed([], Leaf(_ids(queries.shared_with(character_id)[:most]))).rows


def _listed(viewer: Collection[int], leaf: Leaf, lines: dict[int, int] | None = None) -> Leaf:
    """From a leaf of ids."""
    found, casts = Scene.objects.in_bulk(leaf.rows), defaultdict(list)
    parts = Participant.objects.filter(scene__in=leaf.rows)
    for part in parts.values_list("scene_id", "character_id", "name", "member", "read_to", "posed", named=True):
        casts[part.scene_id].append(part)
    roles = dict(Guest.objects.filter(character_id__in=viewer, scene__in=leaf.rows).values_list("scene_id", "role"))
    rows = []
    for scene in map(found.get, leaf.rows):
        cast = casts[scene.pk]
        row = Listed(scene, [each.name for each in cast], roles.get(scene.pk, ""), line=(lines or {}).get(scene.pk, 0))
        if own := next((each for each in cast if each.character_id in viewer and each.member), None):
            due = order.due(order.of_members(cast)) if scene.own_room and scene.goes_on else None
            behind = own.read_to < scene.last_line and queries.part_of(own.character_id, scene.pk)
            unread = reading.unread_count(behind) if behind else 0
            row = row._replace(role="member", unread=unread, due=due is not None and due[0] == own.character_id)
        rows.append(row)
    return leaf._replace(rows=rows)


class Sought(NamedTuple):
    words: str = ""
    character: str = ""
    tag: str = ""
    plot: str = ""


def search(viewer: Collection[int], sought: Sought, page: int = 1) -> Leaf:
    """Newest first. The words are in one pose, or in the title, summary, place and plot. It may be slow."""
    if not any(sought):
        raise Refused("Search for what? Type it like +scene/search rain, character=Bob, tag=noir, plot=The Heist")
    readable = queries.wholly_readable(viewer)
    tag, plot, name = fold(sought.tag).lstrip("#"), fold(sought.plot), fold(sought.character)
    if name:
        known = Participant.objects.order_by().values_list("name", "character_id").distinct()
        ids_of_name = {each for called, each in known if fold(called) == name} | ids_called(sought.character)
        readable = readable.filter(participants__character_id__in=ids_of_name)
    ids = [
        each
        for each, tags, own_plot in readable.values_list("id", "tags", "plot")
        if (not tag or tag in map(fold, tags)) and plot in fold(own_plot)
    ]
    lines: dict[int, int] = {}
    if sought.words and ids:
        poses = Line.objects.filter(LINE_WORDS.matching(sought.words), kind__in=queries.PROSE).order_by()
        lines = dict(poses.values_list("scene_id").annotate(first=Min("number")))
        described = set(_ids(Scene.objects.filter(SCENE_WORDS.matching(sought.words))))
        ids = [each for each in ids if each in lines or each in described]
    return _listed(viewer, leaf_of(list(dict.fromkeys(ids)), page), lines)
