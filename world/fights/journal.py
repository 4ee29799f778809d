"""Writing one step. All of it is stored or none is, and memory changes only afterwards."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import connection
from msgspec.json import encode

from world.core import signals
from world.core.errors import Refused
from world.core.person import Person
from world.core.saving import saving, saving_one_row
from world.engine import stored
from world.engine.cards import Health
from world.engine.dice import Draw
from world.engine.events import BYSTANDER, seen_by
from world.engine.fight import DECLARED, AnyFight
from world.engine.intents import Skip
from world.engine.retelling import gathered
from world.fights import models, packing, seats
from world.fights.live import Closed, Live, Report
from world.scenes.service import is_logged, record_combat, strike_combat
from world.sheets import ledger

# By hand, because building this query through the ORM costs more than the rules of an attack.
_INSERT_STEP = """INSERT INTO fights_step
(fight_id, number, "at", actor, actor_name, "role", packed, "format", "version", voided, intent, dice, events, "state")
VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, false, '', '', '', '')"""


@dataclass
class Entry:
    """A step to be written."""

    actor: Person
    after: AnyFight
    role: str
    intent: object
    draws: Sequence[Draw] = ()
    more: bool = False
    changes: dict[str, Any] = field(default_factory=dict)
    """New values for the fight's own row."""
    voids_from: int | None = None
    """The first of the steps that it takes back."""
    restored: AnyFight | None = None
    """The fight as it stood before those steps."""


def write(live: Live, entry: Entry) -> Report:
    now, after, before, number = time.time(), entry.after, live.fight, live.head + 1
    for prompt in after.state.prompts:
        prompt.since = prompt.since or int(now)
    if _is_one_row(live, entry):
        with saving_one_row():
            _insert(live, entry, number, now)
        _tell_scene(live, entry, number)
    else:
        with saving():
            _store(live, entry, number, now)
    still_open = {prompt.id for prompt in after.state.prompts}
    for prompt in before.state.prompts:
        if prompt.id not in still_open and entry.voids_from is None:
            live.closed[prompt.fighter] = Closed(prompt, now, number, entry.actor.id, isinstance(entry.intent, Skip))
    for name, value in entry.changes.items():
        setattr(live.record, name, value)
    live.fight, live.head, live.more = after, number, entry.more
    live.touched, live.unattended = (now, 0) if entry.actor.id else (live.touched, live.unattended + live.step_size)
    if "status" in entry.changes or number == 1:
        _announce(live)
    return Report(entry.actor, after.events, _wounded(entry.restored or before, after))


def _wounded(before: AnyFight, after: AnyFight) -> dict[int, Health]:
    health, found = after.ruleset.health, {}
    for was, now in zip(before.state.fighters, after.state.fighters, strict=False):
        changed = now.character and was.presence == "in" and was.body != now.body
        if changed and now.character and health(after, now).current < health(before, was).current:
            found[now.character] = health(after, now)
    return found


def _announce(live: Live) -> None:
    record, fight = live.record, live.fight
    facts = {"fight": live.id, "room": record.room_id, "ruleset": record.ruleset}
    characters = [fighter.character for fighter in fight.state.fighters if not fighter.npc]
    if live.head == 1:
        signals.announce(signals.fight_started, **facts, starter=record.starter_id)
    elif record.status == "ended":
        standing = [fighter.name for fighter in fight.present if fight.ruleset.is_standing(fight, fighter)]
        won = fight.begun and fight.decided and not fight.ruleset.is_drawn(fight)
        facts |= {
            "mock": record.mock,
            "private": record.private or bool(record.scene_id),
            "winners": standing if won else [],
        }
        signals.announce(signals.fight_ended, **facts, characters=characters)
    else:
        signals.announce(signals.fight_resumed if live.active else signals.fight_paused, **facts, characters=characters)


def _is_one_row(live: Live, entry: Entry) -> bool:
    """Most steps are, and can do without a transaction, which costs Django more than the row does."""
    record, before, after = live.record, live.fight, entry.after
    if entry.changes or entry.restored or entry.voids_from is not None or len(after.sheets) != len(before.sheets):
        return False
    same_seats = seats.seated(before, record.status).keys() == seats.seated(after, record.status).keys()
    return same_seats and not is_logged(record.room_id)


def _insert(live: Live, entry: Entry, number: int, now: float) -> None:
    packed = packing.pack(*map(encode, (entry.intent, entry.draws, entry.after.events, entry.after.state)))
    heading = (live.id, number, now, entry.actor.id, entry.actor.name, entry.role)
    with connection.cursor() as cursor:
        cursor.execute(_INSERT_STEP, (*heading, packed, models.FORMAT, live.ruleset.state_version))


def _store(live: Live, entry: Entry, number: int, now: float) -> None:
    record, after, version = live.record, entry.after, live.ruleset.state_version
    if entry.voids_from is not None:
        _void(record, entry.voids_from, entry.actor)
    for place in range(len(live.fight.sheets), len(after.sheets)):
        record.sheets.create(number=place, version=version, sheet=stored.encode(after.sheets[place]))
    _insert(live, entry, number, now)
    if entry.changes:
        models.Fight.objects.filter(pk=record.pk).update(**entry.changes)
    _reseat(live, entry, number, now)
    _tell_scene(live, entry, number)


def _tell_scene(live: Live, entry: Entry, number: int) -> None:
    record = live.record
    # A fight that is put by has given its room back, and what is said there now is another story.
    room_id = entry.changes.get("room_id", record.room_id if live.active else None)
    if room_id and (lines := _for_the_scene(entry)):
        record_combat(room_id, lines, record.pk, number)


def _for_the_scene(entry: Entry) -> list[str]:
    """A scene is the story as it stands: without attacks announced before they are told, or word of an undo."""
    events = entry.after.events[entry.role == "undo" :]
    return [seen.line for seen in gathered(seen_by(BYSTANDER, events)) if seen.kind != DECLARED]


def _void(record: models.Fight, first: int, actor: Person) -> None:
    record.steps.filter(number__gte=first).update(voided=True)
    strike_combat(record.room_id, record.pk, first)
    settled = ledger.settled_since(record.pk, first)
    moved_on = seats.elsewhere(record, [entry.character_id for entry in settled])
    if changed := moved_on or ledger.restore(settled, actor.name):
        raise Refused(
            f"{changed.name} has changed since leaving this fight, so it cannot go back that far. "
            f"Staff can mend wounds with +ledger {changed.name}."
        )


def _reseat(live: Live, entry: Entry, number: int, now: float) -> None:
    record = live.record
    sitting = seats.seated(live.fight, record.status)
    if entry.restored:
        # Going back moves seats without settling: the ledger has been wound back too.
        restored = seats.seated(entry.restored, "active")
        seats.give_up(record, sitting.keys() - restored.keys())
        seats.take(record, {each: restored[each].name for each in restored.keys() - sitting.keys()}, None)
        sitting = restored
    staying = seats.seated(entry.after, entry.changes.get("status", record.status))
    leaving = {each: entry.after.fighter(sitting[each].id) for each in sitting.keys() - staying.keys()}
    if leaving and not record.mock:
        seats.settle(record, entry.after, leaving, number, now)
    seats.give_up(record, leaving)
    seats.take(record, {each: staying[each].name for each in staying.keys() - sitting.keys()}, now)
