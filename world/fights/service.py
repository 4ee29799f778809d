"""Everything that changes a fight, short of going back. Callers have checked who may."""

import time
from collections.abc import Mapping
from typing import Any

import msgspec
from django.conf import settings

from world.core.errors import Refused
from world.core.person import Person
from world.core.saving import saving
from world.core.words import counted, listed
from world.engine import play
from world.engine.arrivals import Join
from world.engine.dice import RecordedDice
from world.engine.fight import SEALED, AnyFight, Fight
from world.engine.intents import Intent, Orders
from world.engine.ruleset import AnyRuleset
from world.engine.rulings import Adjust, Heal
from world.fights import access, journal, models, seats
from world.fights.journal import Entry
from world.fights.live import Live, Report
from world.people import alts
from world.scenes.queries import own_scene_of
from world.sheets import library, owning
from world.sheets.ledger import TRUE_DICE
from world.sheets.profiles import Profile, profile

Status = models.Fight.Status


def live_in(room_id: int) -> models.Fight | None:
    found: models.Fight | None = models.Fight.objects.filter(room_id=room_id, status=Status.ACTIVE).first()
    return found


def moving_to(room_id: int, room_name: str) -> dict[str, Any]:
    """The changes that make a fight live in a room, which must be free."""
    if other := live_in(room_id):
        raise Refused(f"Fight {other.pk} is already going on here. Type +combat to see it, or +combat/join to join it.")
    return {"status": Status.ACTIVE, "room_id": room_id, "room_name": room_name, "ended": None}


def returning_to(record: models.Fight, room_id: int, room_name: str) -> dict[str, Any]:
    """As `moving_to`, for a fight that has been played. Taken in or out of a scene, it would change its readers."""
    scene = own_scene_of(room_id)
    if record.scene_id and record.scene_id != (scene and scene.pk):
        how = (
            f"Type +in {record.scene_id}=+combat/resume {record.pk}, after +scene/resume {record.scene_id} if need be."
        )
        raise Refused(f"Fight {record.pk} belongs to scene {record.scene_id}. {how}")
    if scene and not record.scene_id:
        raise Refused(f"Fight {record.pk} began outside this scene, so it goes on outside. Type +scene/return first.")
    return moving_to(room_id, room_name)


def as_insider(live: Live, person: Person) -> dict[str, Any]:
    """The change that marks a player as having used a referee's powers."""
    record = live.record
    if person.staff or person.id != record.referee_id or person.id in record.insiders:
        return {}
    return {"insiders": [*record.insiders, person.id]}


def _note(live: Live, actor: Person, do: str, text: str, changes: dict[str, Any], role: str = "note") -> Report:
    after = live.fight.copy(TRUE_DICE)
    after.tell("status", text)
    return journal.write(live, Entry(actor, after, role, {"do": do}, changes=changes, more=live.more))


def _changes(before: Mapping[str, str], options: Mapping[str, str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in options.items() if value != before[name])


def start(
    starter: Person,
    room_id: int,
    room_name: str,
    ruleset: AnyRuleset,
    chosen: Mapping[str, str],
    *,
    mock: bool,
    private: bool,
) -> tuple[Live, Report]:
    scene = own_scene_of(room_id)
    options = (
        library.options(ruleset) | ({"slow": "on"} if scene and scene.pace == scene.Pace.SLOW else {}) | dict(chosen)
    )
    with saving():
        record = models.Fight.objects.create(
            **moving_to(room_id, room_name),
            scene_id=scene.pk if scene else 0,
            ruleset=ruleset.key,
            tables=library.freeze(ruleset),
            options=options,
            mock=mock,
            private=private,
            starter_id=starter.id,
            starter_name=starter.name,
            referee_id=starter.id,
            referee_name=starter.name,
            started=time.time(),
        )
        live = Live(record, Fight(ruleset, library.tables(ruleset), options, TRUE_DICE), 0, record.started)
        live.fight.state.whim = record.pk
        house = _changes(ruleset.default_options, options)
        terms = "; ".join(filter(None, [f"{ruleset.key} rules", house, "mock: no wound lasts" if mock else ""]))
        text = f"{starter.name} starts fight {record.pk} ({terms}). Type +combat/join to take part."
        return live, _note(live, starter, "start", text, {})


def _resolved(live: Live, actor: Person, intent: Intent, options: Mapping[str, str] | None = None) -> Entry:
    dice = RecordedDice(TRUE_DICE)
    after, role = live.fight.copy(dice), intent.role_in(live.fight)
    if changed := options and _changes(after.options, options):
        after.options |= options or {}
        after.tell("status", f"{actor.name} sets the fight's options: {changed}.")
    reacting = any(prompt.reaction for prompt in after.state.prompts)
    if live.active:
        more = intent.resolve(after)
    else:
        intent.apply(after)
        play.refresh(after)
        more = False
    if role == "note" and after.move:
        role = "follow" if reacting else "action"
    entry = Entry(actor, after, role, intent, dice.draws, more)
    record = live.record
    if record.referee_id and _seals_a_players_order(after):
        entry.changes = as_insider(live, Person(record.referee_id, record.referee_name))
    if changed:
        entry.changes["options"] = after.options
    return entry


def _seals_a_players_order(fight: AnyFight) -> bool:
    sealed = (event for event in fight.events if event.kind == SEALED)
    return any(not fight.fighter(fighter).npc for event in sealed for fighter in event.private)


def take(
    live: Live, actor: Person, intent: Intent, *, as_referee: bool = False, options: Mapping[str, str] | None = None
) -> Report:
    entry = _resolved(live, actor, intent, options)
    if isinstance(intent, Heal | Adjust) and not (actor.staff or live.record.mock):
        seats.require_no_cure(live.record, live.fight, entry.after)
    if as_referee:
        entry.changes |= as_insider(live, actor)
    return journal.write(live, entry)


def rehearse(live: Live, intent: Intent) -> None:
    """Refuse now what would be refused after others had been asked to agree to it."""
    intent.apply(live.fight.copy(TRUE_DICE))


def has_more(live: Live) -> bool:
    """Whether the fight would go on by itself."""
    return live.ruleset.is_midway(live.fight) or play.answer_one(live.fight.copy(TRUE_DICE))


def _fighting_fit(live: Live, own: Profile) -> Any:
    """The vitals that someone brings to this fight."""
    person, record, rules = own.person, live.record, live.ruleset.sheets
    unfit = rules.cannot_fight(own.tables, own.sheet, own.vitals)
    if unfit and not record.mock:
        raise Refused(f"You are {unfit}, so you can join only mock fights. Type +health to see more, or ask staff.")
    approved = person.staff or own.approved
    if settings.SKIRMUSH.require_approval and not (approved or record.mock):
        raise Refused(
            f"Until staff approve your {record.ruleset} sheet, you can join only mock fights (+combat/start mock). "
            "Type +sheet/submit when it is ready."
        )
    return rules.healed(own.vitals) if unfit else own.vitals


def _orders_in_force(ruleset: AnyRuleset, kept: Mapping[str, str]) -> str:
    """They may have been given months ago, or under other rules."""
    orders = {"defense": ruleset.default_orders["defense"], **kept}
    if orders == {"defense": "ask"} and not kept:
        return ""
    return f" Your standing orders: {Orders.wording(orders)}. Type +defense to see or change them."


def _require_welcome(live: Live, person: Person) -> None:
    state, record = live.fight.state, live.record
    if person.staff or person.id in state.invited:
        return
    earlier = next((fighter for fighter in state.fighters if fighter.character == person.id), None)
    asking = (
        f"Ask {record.referee_name if record.referee_id else record.starter_name} to type +combat/invite {person.name}."
    )
    if earlier and earlier.removed:
        raise Refused(f"You were removed from this fight. {asking}")
    if state.locked and not (earlier or person.id == record.starter_id):
        raise Refused(f"This fight is locked. {asking}")


def join(live: Live, person: Person, team: str) -> Report:
    record = live.record
    if not live.fighter_of(person.id):
        seats.require_free(person, person, "join another", joining=record)
        _require_welcome(live, person)
    if person.id in record.insiders and not person.staff:
        raise Refused("You have refereed this fight, so you cannot also fight in it. Type +combat/add to field an NPC.")
    if {record.referee_id, *record.insiders} & set(alts.ids_of(person.id)):
        raise Refused("Your own alt has refereed this fight, so you cannot fight in it. Ask someone else to start one.")
    own = profile(person, live.ruleset)
    sheet, vitals, orders = (
        msgspec.to_builtins(own.sheet),
        msgspec.to_builtins(_fighting_fit(live, own)),
        own.row.orders,
    )
    restricted = owning.restricted(live.ruleset, live.fight.tables)
    intent = Join(
        person.id, person.name, sheet, vitals, team, orders, owning.of_character(own), restricted, record.mock
    )
    entry = _resolved(live, person, intent)
    if record.referee_id == person.id and not person.staff:
        entry.changes = {"referee_id": None, "referee_name": ""}
    referee = entry.changes.get("referee_name", record.referee_name) if record.referee_id else ""
    notice = f"The referee is {referee}." if referee else "There is no referee: rulings take the players' agreement."
    fighter = next(fighter for fighter in entry.after.present if fighter.character == person.id)
    joined = next(event for event in entry.after.events if (event.kind, event.actor) == ("roster", fighter.id))
    joined.private[fighter.id] = f"{joined.text} {notice}{_orders_in_force(live.ruleset, orders)}"
    joined.referee = "" if record.referee_id == person.id else joined.text
    return journal.write(live, entry)


def appoint(live: Live, actor: Person, referee: Person | None) -> Report:
    if referee and not referee.staff and any(f.character == referee.id for f in live.fight.present):
        raise Refused(f"{referee.name} is fighting, and a referee sees secrets. Name someone outside the fight.")
    if referee and access.has_alt_in(live.record, referee.id):
        raise Refused(f"{referee.name} cannot referee this fight. Name someone else.")
    changes: dict[str, Any] = {
        "referee_id": referee.id if referee else None,
        "referee_name": referee.name if referee else "",
    }
    if referee and not referee.staff and live.fight.begun:
        changes["insiders"] = [*live.record.insiders, referee.id]
    text = (
        f"{actor.name} makes {referee.name} the referee." if referee else f"{actor.name} leaves the fight unrefereed."
    )
    return _note(live, actor, "referee", text, changes)


def pause(live: Live, actor: Person) -> Report:
    who = f"{actor.name} pauses fight {live.id}" if actor.id else f"Fight {live.id} has gone quiet, so it is paused"
    text = f"{who}. Type +combat/resume {live.id} to carry on, or +combat/leave to get out with your wounds."
    return _note(live, actor, "pause", text, {"status": Status.PAUSED})


def resume(live: Live, actor: Person, room_id: int, room_name: str) -> Report:
    after = live.fight.copy(TRUE_DICE)
    for prompt in after.state.prompts:
        prompt.since = 0
    after.tell("status", f"{actor.name} resumes fight {live.id}.")
    changes = returning_to(live.record, room_id, room_name)
    return journal.write(live, Entry(actor, after, "note", {"do": "resume"}, more=has_more(live), changes=changes))


def stop(live: Live, actor: Person, because: str = "") -> Report:
    fight, record = live.fight, live.record
    length = f" after {counted(fight.round_told, live.ruleset.round_name)}" if fight.begun else ""
    text = f"{actor.name} ends fight {live.id}{length}." if actor.id else f"Fight {live.id} ends, because {because}."
    players = [fighter for fighter in fight.present if not (fighter.npc or fight.ruleset.is_dead(fight, fighter))]
    if record.mock:
        text += " It was a mock fight, so no wound lasts."
    elif hurt := [f.name for f in players if (health := fight.ruleset.health(fight, f)).current < health.maximum]:
        text += f" The wounds of {listed(hurt, limit=8)} stay, and heal with time: type +health."
    return _note(live, actor, "stop", text, {"status": Status.ENDED, "ended": time.time()}, role="action")
