"""Encounters that someone keeps for another night."""

from typing import Any

import msgspec

from world.core.errors import Refused
from world.core.matching import lowered, match, same_name
from world.core.person import Person
from world.core.saving import saving
from world.engine import encounters, stored
from world.engine.encounters import Encounter, Stage
from world.engine.naming import checked_name
from world.engine.ruleset import AnyRuleset
from world.fights import access, arranging, service
from world.fights.live import Live, Report
from world.fights.models import SavedEncounter
from world.sheets import library

MOST_EACH = 100


def usable_by(person: Person) -> dict[str, SavedEncounter]:
    """One's own by name; staff also have everyone else's, where the name is free."""
    found = SavedEncounter.objects.all() if person.staff else SavedEncounter.objects.filter(owner_id=person.id)
    by_key = {
        lowered(each.name): each for each in sorted(found.defer("contents"), key=lambda e: e.owner_id == person.id)
    }
    return {each.name: each for _, each in sorted(by_key.items())}


def named(person: Person, typed: str) -> SavedEncounter:
    usable = usable_by(person)
    return usable[match(typed, usable, "encounter", "Type +encounter/list to see yours.")]


def save(live: Live, person: Person, typed: str) -> tuple[SavedEncounter, bool]:
    """Only the NPCs whose sheets the person may read. Also says whether it took the place of an earlier one."""
    access.require_keeper(live.record, person, "save it as an encounter")
    fight, name, referee = (
        live.fight,
        checked_name(typed, "An encounter's name"),
        access.is_referee(live.record, person),
    )
    npcs = [each for each in fight.state.fighters if each.npc and each.presence != "left"]
    npcs = [npc for npc in npcs if referee or npc.keeper == person.id]
    if not (npcs or fight.state.marks or fight.state.tracks or fight.state.note):
        raise Refused("There is nothing of yours to save yet. Type +combat/add <template> to bring in NPCs.")
    usual = library.options(live.ruleset)
    options = {name: value for name, value in fight.options.items() if value != usual.get(name, value)}
    own = {each.name: each for each in SavedEncounter.objects.filter(owner_id=person.id).defer("contents")}
    earlier = next((own[each] for each in same_name(name, own)), None)
    if earlier is None and len(own) >= MOST_EACH:
        raise Refused(f"You can keep {MOST_EACH} encounters. Type +encounter/delete <name> to make room.")
    encounter = encounters.of(fight, npcs, options, secrets=referee)
    saved = SavedEncounter(earlier and earlier.pk, owner_id=person.id, name=name, ruleset=live.ruleset.key)
    saved.summary, saved.contents = encounter.summary, stored.encode(encounter)
    with saving():
        saved.save()
    return saved, earlier is not None


def delete(saved: SavedEncounter) -> None:
    with saving():
        saved.delete()


def _opened(saved: SavedEncounter) -> tuple[AnyRuleset, Encounter, dict[str, str]]:
    """With those of its options that the rules still have. The pace is set as the fight's own, when it is staged."""
    ruleset, encounter = library.stored_ruleset(saved.ruleset), msgspec.json.decode(saved.contents, type=Encounter)
    known = ruleset.default_options.keys() - {"pace"}
    return ruleset, encounter, {name: value for name, value in encounter.options.items() if name in known}


def start_for(person: Person, room: Any, saved: SavedEncounter) -> tuple[Live, Report]:
    ruleset, _, options = _opened(saved)
    return service.start(
        person, room.id, room.key, library.ruleset_named(ruleset.key), options, mock=False, private=False
    )


def load(live: Live, person: Person, saved: SavedEncounter) -> Report | None:
    """A fight that has begun keeps its own options."""
    ruleset, encounter, options = _opened(saved)
    if ruleset is not live.ruleset:
        raise Refused(
            f"{saved.name} is for the {ruleset.key} rules, and this fight is {live.ruleset.key}. "
            "Type +combat/stop, and load it again to start a fight of its own."
        )
    intent = Stage(saved.name, encounter, person.id, person.name)
    asking = f"add {encounter.summary}"
    return arranging.bring(live, person, intent, asking, secret=encounter.has_secrets, options=options)
