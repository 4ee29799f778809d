"""Who may add, remove, team, place and pace fighters, and make rulings."""

from collections.abc import Mapping
from math import inf
from typing import Any

import msgspec

from world.core.errors import Refused
from world.core.matching import candidates, lowered, match
from world.core.person import Person
from world.core.ranks import require_staff
from world.core.words import counted, listed
from world.engine import rulings, stored
from world.engine.arrivals import Add, Invite, Leave, Lock
from world.engine.fight import AnyFighter
from world.engine.intents import Intent
from world.engine.naming import checked_name
from world.engine.parts import Traits
from world.engine.suggesting import Foe
from world.fights import access, agreement, deeds, service
from world.fights.live import Live, Report, ids
from world.sheets import editing, library, npcs, owning


def _npc_sheet(live: Live, person: Person, typed: str) -> tuple[str, Any, Traits]:
    """A saved NPC or a template, with the name that it suggests."""
    tables, ruleset = live.fight.tables, live.ruleset
    saved = {name: npc for name, npc in npcs.usable_by(person).items() if npc.ruleset == ruleset.key}
    known = {lowered(name): name for name in (*ruleset.sheets.template_names(tables), *saved)}.values()
    plural = not candidates(typed, known) and candidates(typed.removesuffix("s"), known)
    name = match(typed.removesuffix("s") if plural else typed, known, "template")
    if name in saved:
        return name, npcs.sheet_of(saved[name]), npcs.traits_of(saved[name])
    return name.title(), ruleset.sheets.template(tables, name), editing.template_traits(ruleset, name)


def to_suggest(live: Live, person: Person, typed: str) -> list[Foe]:
    """The one foe named, or else every template, the strongest first."""
    threats = library.lore(live.ruleset).threats
    every = sorted(live.ruleset.sheets.template_names(live.fight.tables), key=lambda name: -threats.get(name, inf))
    found = [_npc_sheet(live, person, each) for each in ([typed] if typed else every)]
    if not found:
        raise Refused("This game has no templates to choose from. Type +combat/suggest <saved NPC>.")
    return [
        Foe(name.lower(), stored.encode(sheet), owning.of_npc(live.ruleset, traits)) for name, sheet, traits in found
    ]


def _require_bringing(live: Live, person: Person, *, secret: bool) -> None:
    """A starter who fights alone has nobody to keep a secret from."""
    record, players = live.record, [each.character for each in live.fight.state.fighters if not each.npc]
    if secret and not (players == [person.id] == [record.starter_id] and not record.referee_id):
        access.require_referee(record, person, "add a hidden fighter")
    elif not (live.fight.begun and live.fighter_of(person.id)):
        access.require_keeper(record, person, "add NPCs")


def bring(
    live: Live, person: Person, intent: Intent, asking: str, *, secret: bool, options: Mapping[str, str] | None = None
) -> Report | None:
    """NPCs, by an intent that `asking` describes. The options are for a fight that is still gathering."""
    record, room = live.record, live.record.room
    _require_bringing(live, person, secret=secret)
    if not live.fight.begun:
        return service.take(live, person, intent, as_referee=secret, options=options)
    if access.keeps_house(record, person) and agreement.referee_present(live, room):
        return service.take(live, person, intent, as_referee=secret)
    service.rehearse(live, intent)
    return agreement.propose(live, person, room, asking, deeds.Take(intent, secret))


def add(
    live: Live, person: Person, template: str, number: int, called: str | None, *, hidden: bool, **details: Any
) -> Report | None:
    """`details` are further fields of `Add`."""
    if hidden and not details.get("enters"):
        access.require_referee(live.record, person, "add a hidden fighter")
    _require_bringing(live, person, secret=bool(details.get("enters")))
    name, sheet, traits = _npc_sheet(live, person, template)
    name = name if called is None else checked_name(called, "An NPC's name")
    belongings = owning.of_npc(live.ruleset, traits)
    intent = Add(name, msgspec.to_builtins(sheet), person.id, person.name, number, hidden, belongings, **details)
    return bring(live, person, intent, f"add {counted(number, 'NPC')} ({name})", secret=hidden or bool(intent.enters))


def remove(live: Live, person: Person, fighters: list[AnyFighter]) -> Report:
    ruling = access.require_control(live, person, fighters, "remove", housekeeping=True)
    return service.take(live, person, Leave(ids(fighters), by=person.name), as_referee=ruling)


def automate(
    live: Live, person: Person, fighters: list[AnyFighter], *, on: bool, tactics: dict[str, int | None] | None = None
) -> Report:
    ruling = access.require_control(live, person, fighters, "hand to tactics", housekeeping=not tactics)
    return service.take(live, person, rulings.Auto(ids(fighters), person.name, on, tactics or {}), as_referee=ruling)


def set_pace(live: Live, person: Person, pace: str) -> Report:
    access.require_keeper(live.record, person, "set the pace")
    return service.take(live, person, rulings.SetPace(pace, person.name))


def lock(live: Live, person: Person, *, on: bool) -> Report:
    access.require_keeper(live.record, person, "lock it" if on else "unlock it")
    return service.take(live, person, Lock(on, person.name))


def invite(live: Live, person: Person, guest: Person) -> Report | None:
    """For someone who has been in the fight it lifts a removal and lets healing count, so it is a ruling."""
    if guest.id == person.id and not person.staff:
        raise Refused("An invitation comes from someone else. Type +combat/join, or ask the referee.")
    intent = Invite(guest.id, guest.name, person.name)
    if all(fighter.character != guest.id for fighter in live.fight.state.fighters):
        access.require_keeper(live.record, person, "invite someone")
        return service.take(live, person, intent)
    service.rehearse(live, intent)
    return agreement.propose(live, person, live.record.room, f"invite {guest.name} back", deeds.Take(intent))


def _require_arranging(live: Live, person: Person, fighters: list[AnyFighter], doing: str) -> None:
    """While the fight gathers, everyone may arrange themselves."""
    if live.fight.begun or any(fighter.character != person.id for fighter in fighters):
        access.require_keeper(live.record, person, doing)


def team(live: Live, person: Person, fighters: list[AnyFighter], name: str) -> Report | None:
    """A starter who is fighting could otherwise change sides for as long as it was safer."""
    _require_arranging(live, person, fighters, "set teams")
    intent = rulings.Team(ids(fighters), person.name, name)
    if live.fight.begun and live.fighter_of(person.id):
        asking = f"put {listed((each.name for each in fighters), limit=8)} on {f'team {name}' if name else 'no team'}"
        return agreement.propose(live, person, live.record.room, asking, deeds.Take(intent), consent=True)
    return service.take(live, person, intent)


def place(live: Live, person: Person, fighters: list[AnyFighter], position: int, *, relative: bool = False) -> Report:
    _require_arranging(live, person, fighters, "place fighters")
    intent = rulings.Place(ids(fighters), person.name, position, relative)
    if live.fight.begun and any(not fighter.npc for fighter in fighters):
        return rule(live, person, intent, "place a player once the fight has begun")
    return service.take(live, person, intent)


def rule(live: Live, person: Person, intent: Intent, doing: str) -> Report:
    """What only the referee may do. `doing` completes the refusal to anyone else."""
    if isinstance(intent, rulings.Award):
        require_staff(person.staff)
    access.require_referee(live.record, person, doing)
    return service.take(live, person, intent, as_referee=True)
