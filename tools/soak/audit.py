"""The soak's checks of fights. Each gives a sentence for each fault. Django must be set up before this is imported."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

import msgspec

from tools.soak.players import Sighting
from world.engine.events import Viewer, seen_by
from world.engine.fight import DECLARED
from world.fights import models
from world.fights.live import events_of, state_of
from world.sheets import library
from world.sheets.models import LedgerEntry, Sheet

Departure = tuple[int, int]
"""A step's number, and the character who left the fight by it."""


def lost_results(sightings: Iterable[Sighting], staff: Collection[str]) -> Iterator[str]:
    """Every step that a player was shown is in the journal, and tells the same story there."""
    by_fight = defaultdict(list)
    for sighting in sightings:
        by_fight[sighting.fight].append(sighting)
    for fight, shown in by_fight.items():
        steps = {step.number: step for step in models.Step.objects.filter(fight_id=fight).select_related("fight")}
        for sighting in shown:
            step = steps.get(sighting.step)
            if step is None or not _agrees(sighting, step, sighting.player in staff):
                how = "the journal has another in its place" if step else "it is not in the journal"
                yield f"{sighting.player} saw step {sighting.step} of fight {fight}, and {how}."


def _agrees(sighting: Sighting, step: models.Step, is_staff: bool) -> bool:
    state = state_of(library.stored_ruleset(step.fight.ruleset), step)
    if not {*sighting.waiting} <= {state.fighters[prompt.fighter].name for prompt in state.prompts}:
        return False
    own = frozenset(fighter.id for fighter in state.fighters if fighter.name == sighting.player)
    # Whoever must answer a declared attack reads of it in their prompt instead.
    story = [seen for seen in seen_by(Viewer(own, is_staff), events_of(step)) if seen.kind != DECLARED]
    return sighting.text is None or all(line in sighting.text for seen in story for line in seen.line.splitlines())


def half_applied() -> Iterator[str]:
    """A step, its fight's own row, the seats, the ledger and the sheets are stored together, so they must agree."""
    for record in models.Fight.objects.all():
        try:
            yield from (f"Fight {record.pk}: {fault}." for fault in _disagreements(record))
        except msgspec.DecodeError as error:
            yield f"Fight {record.pk}: a step cannot be read ({error})."
    newest = {(entry.character_id, entry.ruleset): entry for entry in _standing_entries().order_by("pk")}
    for (character, ruleset), entry in newest.items():
        if not Sheet.objects.filter(character_id=character, ruleset=ruleset, vitals=entry.after).exists():
            yield f"{entry.name}'s {ruleset} sheet does not show ledger entry {entry.pk}."


def _disagreements(record: models.Fight) -> Iterator[str]:
    steps = list(record.steps.order_by("number"))
    if not steps or [step.number for step in steps] != list(range(1, len(steps) + 1)):
        yield "steps are missing"
        return
    if _is_stop(steps[-1]) != (record.status == "ended"):
        yield f"it is {record.status}, which its last step does not bear out"
    fighters = state_of(library.stored_ruleset(record.ruleset), steps[-1]).fighters
    if {fighter.sheet for fighter in fighters} - set(record.sheets.values_list("number", flat=True)):
        yield "a fighter has no sheet"
    if set(record.seats.filter(open=True).values_list("character_id", flat=True)) != _seated(record, steps[-1]):
        yield "its open seats are not its fighters"
    for number, _ in _departures(record) - _settlements(record):
        yield f"someone left at step {number} with their wounds unsettled"


def settled_twice() -> Iterator[str]:
    """The ledger has one entry for each time that someone left a fight, and none for a leaving that was undone."""
    for record in models.Fight.objects.all():
        for number, _ in _settlements(record) - _departures(record):
            yield f"Fight {record.pk}: the ledger has an entry too many for step {number}."


def _is_stop(step: models.Step) -> bool:
    return bool(json.loads(step.intent)["do"] == "stop")


def _seated(record: models.Fight, step: models.Step) -> set[int]:
    fighters = () if _is_stop(step) else state_of(library.stored_ruleset(record.ruleset), step).fighters
    return {fighter.character for fighter in fighters if fighter.character and fighter.presence == "in"}


def _departures(record: models.Fight) -> Counter[Departure]:
    departures: Counter[Departure] = Counter()
    before: set[int] = set()
    for step in () if record.mock else record.steps.filter(voided=False).order_by("number"):
        after = _seated(record, step)
        departures.update((step.number, character) for character in before - after)
        before = after
    return departures


def _settlements(record: models.Fight) -> Counter[Departure]:
    return Counter(_standing_entries().filter(fight=record.pk).values_list("step", "character_id"))


def _standing_entries() -> Any:
    return LedgerEntry.objects.filter(reversed_by="", experience=0)


def totals() -> str:
    fights, steps = models.Fight.objects.count(), models.Step.objects.count()
    return f"{steps:,} steps in {fights:,} fights, with {LedgerEntry.objects.exclude(fight=None).count():,} settlements"
