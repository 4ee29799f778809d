"""Who may bring effects, tests, marks and powers into a fight."""

from collections.abc import Sequence

import msgspec

from world.core.errors import Refused
from world.core.person import Person
from world.core.ranks import require_staff
from world.core.words import listed
from world.engine import trait_editing
from world.engine.fight import AnyFighter
from world.engine.intents import Intent
from world.engine.inventions import Afflict, Endow, Lift, SetMark, Unmark
from world.fights import access, agreement, deeds, service
from world.fights.live import Live, Report
from world.sheets.grants import Goods, endowed


def _keeps_all(live: Live, person: Person, fighters: Sequence[AnyFighter]) -> bool:
    return all(each.npc and each.keeper == person.id and each.presence == "in" for each in fighters)


def _by_referee_or_agreement(live: Live, person: Person, intent: Intent, asking: str) -> Report | None:
    if not access.is_referee(live.record, person):
        service.rehearse(live, intent)
    deed = deeds.Take(intent, as_referee=access.is_referee(live.record, person))
    return agreement.propose(live, person, live.record.room, asking, deed)


def befall(live: Live, person: Person, fighters: Sequence[AnyFighter], intent: Intent, asking: str) -> Report | None:
    """An effect, its end or a test. `asking` follows 'asks to'."""
    if _keeps_all(live, person, fighters):  # It needs no referee, so it bars none from joining.
        return service.take(live, person, intent)
    if not access.is_referee(live.record, person):
        if isinstance(intent, Afflict) and intent.hidden:
            access.require_referee(live.record, person, "hide an effect on anyone but an NPC of their own")
        if isinstance(intent, Lift):
            intent.open_only = True
    return _by_referee_or_agreement(live, person, intent, asking)


def set_scene(live: Live, person: Person, intent: Intent, asking: str) -> Report | None:
    """The starter keeps the note and the tracks, and lays out marks until the fight begins."""
    changes_the_odds = isinstance(intent, SetMark | Unmark) and live.fight.begun
    if live.record.starter_id == person.id and not changes_the_odds:
        return service.take(live, person, intent)
    return _by_referee_or_agreement(live, person, intent, asking)


def may_change(live: Live, person: Person, npcs: Sequence[AnyFighter]) -> bool:
    return access.is_referee(live.record, person) or (_keeps_all(live, person, npcs) and not live.fight.begun)


def _endow(live: Live, person: Person, fighters: Sequence[AnyFighter], intent: Endow) -> Report:
    """What a player has outlasts the fight, so only staff change it."""
    require_staff(person.staff or all(fighter.npc for fighter in fighters))
    if not may_change(live, person, fighters):
        access.require_referee(live.record, person, "change an NPC that is someone else's, or that is already fighting")
    return service.take(live, person, intent, as_referee=live.fight.begun or not _keeps_all(live, person, fighters))


def _names(fighters: Sequence[AnyFighter]) -> str:
    return listed((fighter.name for fighter in fighters), limit=8)


def grant(live: Live, person: Person, fighters: Sequence[AnyFighter], goods: Goods | None) -> Report:
    traits = {fighter.id: endowed(fighter.traits, goods) for fighter in fighters}
    text = f"{person.name} grants {_names(fighters)}: {goods or 'no powers'}."
    return _endow(live, person, fighters, Endow(traits, text, [goods.power] if goods and goods.power else []))


def _require_power(goods: Goods, fighter: AnyFighter) -> None:
    if not (goods.power or goods.count_given):
        raise Refused(f"{fighter.name} is in a fight, and must leave it before parting with a weapon or armor.")


def take(live: Live, person: Person, fighter: AnyFighter, goods: Goods) -> Report:
    _require_power(goods, fighter)
    text = f"{person.name} takes from {fighter.name}: {goods}."
    return _endow(live, person, [fighter], Endow({fighter.id: goods.taken_from(fighter.traits)}, text))


def set_traits(live: Live, person: Person, npcs: Sequence[AnyFighter], fields: Sequence[tuple[str, str]]) -> Report:
    fight, intent = live.fight, Endow({}, "")
    for npc in npcs:
        sheet, intent.traits[npc.id], changes = trait_editing.edited(
            live.ruleset, fight.tables, fight.sheet(npc), npc.traits, fields, staff=True
        )
        intent.sheets[npc.id] = msgspec.to_builtins(sheet)
    intent.text = f"{person.name} sets {_names(npcs)}, in this fight: {'; '.join(changes)}."
    return _endow(live, person, npcs, intent)
