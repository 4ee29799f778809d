"""Who may add, remove, team and place fighters, and make rulings."""

from typing import Any

import msgspec

from world.core.matching import candidates, lowered, match
from world.core.person import Person
from world.core.ranks import require_staff
from world.core.words import counted
from world.engine import rulings
from world.engine.arrivals import Add, Leave
from world.engine.fight import AnyFighter
from world.engine.intents import Intent
from world.engine.naming import checked_name
from world.engine.parts import Traits
from world.fights import access, agreement, deeds, service
from world.fights.live import Live, Report, ids
from world.sheets import editing, npcs, owning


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


def add(live: Live, person: Person, template: str, number: int, called: str | None, *, hidden: bool) -> Report | None:
    record, room = live.record, live.record.room
    if hidden:
        access.require_referee(record, person, "add a hidden fighter")
    elif not (live.fight.begun and live.fighter_of(person.id)):
        access.require_keeper(record, person, "add NPCs")
    name, sheet, traits = _npc_sheet(live, person, template)
    name = name if called is None else checked_name(called, "An NPC's name")
    belongings = owning.of_npc(live.ruleset, traits)
    deed = deeds.Take(Add(name, msgspec.to_builtins(sheet), person.id, person.name, number, hidden, belongings), hidden)
    if not live.fight.begun or (access.keeps_house(record, person) and agreement.referee_present(live, room)):
        return deed.do(live, person, room)
    service.rehearse(live, deed.intent)
    return agreement.propose(live, person, room, f"add {counted(number, 'NPC')} ({name})", deed)


def remove(live: Live, person: Person, fighters: list[AnyFighter]) -> Report:
    ruling = access.require_control(live, person, fighters, "remove", housekeeping=True)
    return service.take(live, person, Leave(ids(fighters), by=person.name), as_referee=ruling)


def automate(live: Live, person: Person, fighters: list[AnyFighter], *, on: bool) -> Report:
    ruling = access.require_control(live, person, fighters, "hand to tactics", housekeeping=True)
    return service.take(live, person, rulings.Auto(ids(fighters), person.name, on), as_referee=ruling)


def _require_arranging(live: Live, person: Person, fighters: list[AnyFighter], doing: str) -> None:
    """While the fight gathers, everyone may arrange themselves."""
    if live.fight.begun or any(fighter.character != person.id for fighter in fighters):
        access.require_keeper(live.record, person, doing)


def team(live: Live, person: Person, fighters: list[AnyFighter], name: str) -> Report:
    _require_arranging(live, person, fighters, "set teams")
    return service.take(live, person, rulings.Team(ids(fighters), person.name, name))


def place(live: Live, person: Person, fighters: list[AnyFighter], position: int) -> Report:
    _require_arranging(live, person, fighters, "place fighters")
    intent = rulings.Place(ids(fighters), person.name, position)
    if live.fight.begun and any(not fighter.npc for fighter in fighters):
        return rule(live, person, intent, "place a player once the fight has begun")
    return service.take(live, person, intent)


def rule(live: Live, person: Person, intent: Intent, doing: str) -> Report:
    """What only the referee may do. `doing` completes the refusal to anyone else."""
    if isinstance(intent, rulings.Award):
        require_staff(person.staff)
    access.require_referee(live.record, person, doing)
    return service.take(live, person, intent, as_referee=True)
