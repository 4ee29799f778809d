"""What one viewer may know of a fight as it stands. Boards, GMCP and the site are drawn from this alone."""

from functools import cached_property

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from world.core.words import bracketed, counted
from world.engine import marks, phrasing, play, power_tactics
from world.engine.cards import FULL_HEALTH, Card, Health, Mark, Scene, graded_health
from world.engine.events import BYSTANDER, Viewer
from world.engine.fight import AnyFight, AnyFighter
from world.engine.guises import disguised
from world.engine.orders import Choice
from world.engine.state import Borne, Prompt

__all__ = ["FULL_HEALTH", "Card", "Gauge", "Health", "Mark", "Row", "Scene", "Views", "gauge", "graded_health"]


class Gauge(Struct, frozen=True, omit_defaults=True):
    words: str
    level: int
    current: int | None = None
    max: int | None = None


class Bearing(Struct, frozen=True):
    name: str
    rounds: int | None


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
    effects: tuple[Bearing, ...] = ()


Drawn = dict[tuple[int, bool], tuple[object, Row]]
"""By fighter and whether the viewer knows them: their last row, after all that it was drawn from."""


class Views:
    """Every viewer's rows for one state. A row that looks the same to many is made once."""

    def __init__(self, fight: AnyFight, drawn: Drawn | None = None) -> None:
        """`drawn` is kept from step to step, since a step changes few rows."""
        self.fight = fight
        self._drawn = drawn if "card_basis" in vars(type(fight.ruleset)) else None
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
            row = self._rows[fighter.id, viewer] = self._draw(fighter, viewer)
        return row

    def _draw(self, fighter: AnyFighter, viewer: Viewer) -> Row:
        fight = self.fight
        if self._drawn is None or (basis := fight.ruleset.card_basis(fight, fighter)) is None:
            return _row(fight, fighter, viewer)
        key = fighter.id, viewer.knows(fighter.id)
        basis = basis, encode(fighter), fight.sheet(fighter), fight.options, fight.round if fighter.effects else 0
        earlier = self._drawn.get(key)
        if earlier is None or earlier[0] != basis:
            earlier = self._drawn[key] = basis, _row(fight, fighter, viewer)
        return earlier[1]


def gauge(fight: AnyFight, fighter: AnyFighter, viewer: Viewer) -> Gauge:
    health = fight.ruleset.health(fight, fighter)
    figures = (health.current, health.maximum) if viewer.knows(fighter.id) else ()
    return Gauge(health.words, health.level, *figures)


def _row(fight: AnyFight, fighter: AnyFighter, viewer: Viewer) -> Row:
    ruleset = fight.ruleset
    card = ruleset.card(fight, fighter, viewer)
    known = known_effects(fighter, viewer)
    effects = tuple(Bearing(borne.effect.name, fight.rounds_left(borne.last_round)) for borne in known)
    return Row(
        name=fighter.name,
        team=fighter.team,
        initiative=card.initiative,
        standing=ruleset.is_standing(fight, fighter),
        health=gauge(fight, fighter, viewer),
        position=fighter.position,
        cells={name: disguised(fighter, cell) for name, cell in card.cells.items()} if fighter.guises else card.cells,
        conditions=(*card.conditions, *(mod.label for mod in fighter.mods), *(each.name for each in effects)),
        npc=fighter.npc,
        away=fighter.away,
        auto=fighter.auto,
        hidden=fighter.presence == "hidden",
        effects=effects,
    )


def known_effects(fighter: AnyFighter, viewer: Viewer) -> list[Borne]:
    return [borne for borne in fighter.effects if not borne.hidden or viewer.knows(fighter.id)]


def scene_of(fight: AnyFight, viewer: Viewer) -> Scene:
    """The ruleset's, with the referee's note."""
    scene = fight.ruleset.scene(fight, viewer)
    return replace(scene, notes=(*scene.notes, fight.state.note)) if fight.state.note else scene


def setting_lines(fight: AnyFight) -> list[str]:
    """The marks and the tracks, in sentences."""
    lines = []
    for mark in sorted(fight.state.marks, key=lambda mark: mark.start):
        left = fight.rounds_left(mark.last_round)
        notes = [mark.effect.name] if mark.effect else []
        notes += [f"{counted(left, 'round')} left"] if left else []
        lines.append(f"{mark.name} at {marks.stretch(fight, mark)}{bracketed(notes)}")
    tracks = [f"{track.name} {track.words}" for track in fight.state.tracks]
    return [f"{what}: {', '.join(each)}." for what, each in (("Marks", lines), ("Tracks", tracks)) if each]


def question_of(fight: AnyFight, prompt: Prompt) -> str:
    fighter, question = fight.fighter(prompt.fighter), fight.ruleset.question(fight, prompt)
    if prompt.reaction:
        attacker = next((f for f in fight.present if f.guises and f is not fighter and f.name in question), None)
        return disguised(attacker, question) if attacker else question
    if play.loses_turn(fight, fighter):
        return f"You are stunned, and can only pass. Type {fight.ruleset.default(fight, prompt)}."
    if fight.awaited and fight.cleared and not fight.decided and fight.ruleset.is_standing(fight, fighter):
        return "No foe is in sight, but the fight is not over. Type done to go on, or +combat/actions to use the lull."
    question = phrasing.with_foe(fight, fighter, question)
    offered = next(power_tactics.choices(fight, fighter, prompt.kind), None)
    return f"{question} You can also {offered.command}." if offered else question


def choices_of(fight: AnyFight, prompt: Prompt, foe: AnyFighter | None = None) -> list[Choice]:
    """The ruleset's, less what the fighter may not do, and with their powers."""
    ruleset, fighter = fight.ruleset, fight.fighter(prompt.fighter)
    if not prompt.reaction and play.loses_turn(fight, fighter):
        return [Choice("Pass", ruleset.default(fight, prompt))]
    found = ruleset.choices_against(fight, prompt, foe) if foe else ruleset.choices(fight, prompt)
    if fighter.held:
        found = [choice for choice in found if not choice.command.startswith("move ")]
    uses = list(power_tactics.choices(fight, fighter, prompt.kind))
    return [*found[:-1], *uses, *found[-1:]] if uses else found
