"""What one viewer may know of a fight as it stands. Boards, GMCP and the site are drawn from this alone."""

from functools import cached_property

from msgspec import Struct

from world.engine.cards import FULL_HEALTH, Card, Health, Mark, Scene, graded_health
from world.engine.events import BYSTANDER, Viewer
from world.engine.fight import AnyFight, AnyFighter

__all__ = ["FULL_HEALTH", "Card", "Gauge", "Health", "Mark", "Row", "Scene", "Views", "gauge", "graded_health"]


class Gauge(Struct, frozen=True, omit_defaults=True):
    words: str
    level: int
    current: int | None = None
    max: int | None = None


class Row(Struct, frozen=True):
    name: str
    team: str
    initiative: int | None
    standing: bool
    health: Gauge
    position: int
    cells: dict[str, str]
    conditions: tuple[str, ...]
    npc: bool
    away: bool
    auto: bool
    hidden: bool


class Views:
    """Every viewer's rows for one state. A row that looks the same to many is made once."""

    def __init__(self, fight: AnyFight) -> None:
        self.fight = fight
        self._order = fight.ruleset.acting_order(fight)
        self._places = {fighter.id: place for place, fighter in enumerate(self._order)}
        self._rows: dict[tuple[int, Viewer], Row] = {}

    @cached_property
    def _public(self) -> list[Row]:
        return [self.row(fighter, BYSTANDER) for fighter in self._order]

    def rows(self, viewer: Viewer) -> list[Row]:
        fight = self.fight
        if viewer.referee or fight.ruleset.deceives:
            hidden = [fighter for fighter in fight.state.fighters if viewer.referee and fighter.presence == "hidden"]
            return [self.row(fighter, viewer) for fighter in (*self._order, *hidden)]
        rows = self._public.copy()
        for own in viewer.fighters & self._places.keys():
            rows[self._places[own]] = self.row(fight.fighter(own), viewer)
        return rows

    def row(self, fighter: AnyFighter, viewer: Viewer) -> Row:
        if not (self.fight.ruleset.deceives or viewer.knows(fighter.id)):
            viewer = BYSTANDER
        row = self._rows.get((fighter.id, viewer))
        if row is None:
            row = self._rows[fighter.id, viewer] = _row(self.fight, fighter, viewer)
        return row


def gauge(fight: AnyFight, fighter: AnyFighter, viewer: Viewer) -> Gauge:
    health = fight.ruleset.health(fight, fighter)
    figures = (health.current, health.maximum) if viewer.knows(fighter.id) else ()
    return Gauge(health.words, health.level, *figures)


def _row(fight: AnyFight, fighter: AnyFighter, viewer: Viewer) -> Row:
    ruleset = fight.ruleset
    card = ruleset.card(fight, fighter, viewer)
    return Row(
        name=fighter.name,
        team=fighter.team,
        initiative=card.initiative,
        standing=ruleset.is_standing(fight, fighter),
        health=gauge(fight, fighter, viewer),
        position=fighter.position,
        cells=card.cells,
        conditions=card.conditions + tuple(f"{mod.reason} {mod.value:+}" for mod in fighter.mods),
        npc=fighter.npc,
        away=fighter.away,
        auto=fighter.auto,
        hidden=fighter.presence == "hidden",
    )
