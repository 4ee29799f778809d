"""A fight as it stood after one step, and the story around that step, as one viewer may know them."""

from typing import NamedTuple

from msgspec.structs import replace

from world.engine.cards import Scene
from world.engine.events import Viewer
from world.engine.fight import AnyFight
from world.engine.view import Row, Views, scene_of, setting_lines
from world.fights import history
from world.fights.history import Told
from world.fights.live import Live, at_step

STEPS_A_PAGE = 40
LINES_A_PART = 6
"""A step holds all that followed by itself, which may be a round of many NPCs. It is replayed in parts."""


class Moment(NamedTuple):
    told: Told
    round: int
    rows: list[Row]
    scene: Scene
    previous: int
    next: int
    """The nearest steps with something to tell, or 0 at either end."""

    @property
    def spread_out(self) -> bool:
        return any(row.position for row in self.rows)


class Part(NamedTuple):
    told: Told
    number: int
    of: int


def parts_of(told: Told) -> list[Part]:
    starts = range(0, len(told.events) or 1, LINES_A_PART)
    pieces = (told._replace(events=told.events[start : start + LINES_A_PART]) for start in starts)
    return [Part(piece, number, len(starts)) for number, piece in enumerate(pieces, 1)]


def neighbors(live: Live, viewer: Viewer, moment: Moment, part: Part) -> list[tuple[int, int]]:
    """The step and the part before this one, and those after it. The step is 0 at either end."""
    before, after = (part.told.number, part.number - 1), (part.told.number, part.number + 1)
    if part.number == 1:
        told = history.log(live, viewer, moment.previous, 1) if moment.previous else []
        before = (moment.previous, len(parts_of(told[0])) if told else 1)
    return [before, after if part.number < part.of else (moment.next, 1)]


def moment_of(live: Live, viewer: Viewer, number: int) -> Moment:
    step = live.record.steps.get(number=number)
    fight = at_step(live.fight, step)
    looking = history.viewer_at(step, viewer)
    # They cannot look through the eyes of a fighter who had not yet come.
    looking = looking._replace(fighters=looking.fighters & {fighter.id for fighter in fight.present})
    earlier, later = range(number - 1, 0, -1), range(number + 1, live.head + 1)
    return Moment(
        history.told(live, step, viewer),
        fight.round,
        Views(fight).rows(looking),
        _with_setting(fight, looking),
        _nearest(live, viewer, earlier),
        _nearest(live, viewer, later),
    )


def as_it_stands(live: Live, viewer: Viewer) -> Moment:
    """With nothing told, and so with no reading of the database."""
    fight, scene = live.fight, _with_setting(live.fight, viewer)
    return Moment(Told(live.head, live.touched, False, []), fight.round, Views(fight).rows(viewer), scene, 0, 0)


def _with_setting(fight: AnyFight, viewer: Viewer) -> Scene:
    scene = scene_of(fight, viewer)
    return replace(scene, notes=(*setting_lines(fight), *scene.notes))


def _nearest(live: Live, viewer: Viewer, numbers: range) -> int:
    """The first with something to tell. A very long silence is crossed a page at a time."""
    for number in numbers[:STEPS_A_PAGE]:
        if history.log(live, viewer, number, 1):
            return number
    return numbers[:STEPS_A_PAGE][-1] if numbers else 0


def story(live: Live, viewer: Viewer, numbers: range) -> list[Part]:
    return [part for told in history.log(live, viewer, numbers[-1], len(numbers)) for part in parts_of(told)]
