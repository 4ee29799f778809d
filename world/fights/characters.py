"""Who may see and change a character's sheet and wounds. While they have a seat, both are the fight's."""

from collections.abc import Iterator, Mapping
from typing import Any

from world.audit import service as audit
from world.core.errors import Refused
from world.core.features import Notice
from world.core.online import audience, company, connected, place_of
from world.core.person import Person
from world.core.ranks import require_staff
from world.core.saving import saving
from world.engine import events
from world.engine.cards import FULL_HEALTH
from world.engine.fight import AnyFight, AnyFighter
from world.engine.intents import Intent
from world.engine.orders import Order, Verb
from world.engine.rolling import free_roll
from world.engine.ruleset import AnyRuleset
from world.fights import access, seats
from world.fights.live import Live
from world.people import alts
from world.present import notices
from world.present.notify import notify
from world.sheets import experience, grants, ledger, library
from world.sheets.profiles import Profile, profile


def seen_by(viewer: Person, character: Any, ruleset: AnyRuleset) -> tuple[Profile, bool]:
    """Someone's profile, and whether the viewer may know its figures."""
    own, known = profile(Person.of(character), ruleset), character.id == viewer.id or viewer.staff
    seat = character.seated()
    if seat is None or seat.live.ruleset is not ruleset:
        return own, known
    return own.as_fighter(seat.live.fight, seat.fighter), known or access.is_referee(seat.live.record, viewer)


def npc_seen_by(viewer: Person, live: Live, npc: AnyFighter) -> tuple[Profile, bool]:
    shown = profile(Person(0, npc.name), live.ruleset).as_fighter(live.fight, npc)
    return shown, access.viewer(live, viewer).knows(npc.id)


def require_own(by: Person, character_id: int) -> None:
    require_staff(by.staff or by.id == character_id)


def to_change(by: Person, person: Person, ruleset: AnyRuleset, doing: str) -> Profile:
    """For `world.sheets.editing`: one's own, or for staff anyone's."""
    require_own(by, person.id)
    alts.require_not_alt(by, person.id, "change it")
    seats.require_free(person, by, doing)
    return profile(person, ruleset)


def roll(own: Profile, typed: str, *, known: bool, private: bool) -> events.Roll:
    if not known and (private or not own.ruleset.open_numbers):
        raise Refused(f"That could give {own.person.name}'s figures away. Ask them to roll for themselves.")
    felt = [each.term(each.effect.rolls, 0) for each in own.effects if each.effect.rolls]
    named = [events.Term(term.secret[1], term.value) if private and term.secret else term for term in felt]
    return free_roll(own.ruleset, own.tables, own.sheet, typed, ledger.TRUE_DICE, named)


def _tell(room: Any, people: list[Any], happened: list[events.Event], staff: Any = None) -> None:
    """`people` are in the order of the events' fighters."""
    for listener in dict.fromkeys([*audience(room), *people, *filter(None, [staff])]):
        viewer = events.Viewer(frozenset(at for at, each in enumerate(people) if each == listener), listener == staff)
        if text := "\n".join(seen.line for seen in events.seen_by(viewer, happened)):
            notify([listener], text)
    for each in people:
        each.send_vitals()


def aid(people: list[Any], verbs: Mapping[str, Verb], order: Order, usual: str) -> None:
    """The first of `people` gives a verb to the last, between fights. `verbs` are by ruleset."""
    persons, rulesets = list(map(Person.of, people)), library.installed()
    for each in persons:
        seats.require_free(each, persons[0], "do that outside it")
    # Each ruleset keeps its own wounds, so aid goes by one under which the patient has some.
    key = min(verbs, key=lambda key: (profile(persons[-1], rulesets[key]).health.level == FULL_HEALTH, key != usual))

    def give(fight: AnyFight) -> None:
        verbs[key].act(fight, fight.fighter(0), order)

    _tell(
        place_of(people[0]),
        people,
        ledger.between_fights(rulesets[key], persons, give, persons[0].name, verbs[key].name),
    )


def rule(by: Any, people: list[Any], ruleset: AnyRuleset, ruling: Intent, reason: str) -> None:
    """A ruling between fights, whose fighters are these people in order."""
    require_staff(Person.of(by).staff)
    persons = list(map(Person.of, people))
    for each in persons:
        alts.require_not_alt(Person.of(by), each.id, "make that ruling")
    _tell(None, people, ledger.between_fights(ruleset, persons, ruling.apply, by.key, reason), by)


def grant(by: Person, people: list[Person], ruleset: AnyRuleset, goods: grants.Goods) -> None:
    require_staff(by.staff)
    with saving():
        for each in people:
            alts.require_not_alt(by, each.id, "grant that")
            grants.grant(profile(each, ruleset), goods, by)


def take(by: Person, own: Profile, goods: grants.Goods) -> None:
    require_staff(by.staff)
    grants.take(own, goods, by)


def give(giver: Any, taker: Any, ruleset: AnyRuleset, typed: str) -> grants.Goods:
    if taker == giver or taker not in company(place_of(giver)):
        raise Refused("Give it to someone else who is in this room. Type look to see who is.")
    one, other = Person.of(giver), Person.of(taker)
    for each in (one, other):
        seats.require_free(each, one, "hand anything over")
    own = profile(one, ruleset)
    goods = grants.to_hand_over(own, typed)
    grants.give(own, profile(other, ruleset), goods)
    return goods


def reverse(by: Person, number: int) -> ledger.LedgerEntry:
    require_staff(by.staff)
    entry, person = ledger.numbered(number)
    alts.require_not_alt(by, person.id, "reverse that")
    ledger.require_standing(entry)
    if entry.figure or not entry.experience:
        seats.require_free(person, by, "reverse a purchase" if entry.figure else "reverse a wound")
    if entry.experience:
        alts.require_not_own(by, person.id, "reverse that")
        experience.reverse(entry, person, by.name)
        audit.record(by.name, f"reversed entry {entry.pk} of {person.name}'s experience")
    else:
        ledger.reverse(entry, by.name)
    return entry


def fight_elsewhere(character: Any) -> Iterator[Notice]:
    """A fight in the room shows its own prompts, and one in a scene says when it is their move."""
    record = seats.fight_of(character.id)
    if record and record.status == "paused":
        where = f"+in {record.scene_id}=" * bool(record.scene_id)
        yield Notice(f"You are in fight {record.pk}, which is paused. Type {where}+combat/resume or +combat/leave.")
    elif record and not record.scene_id and record.room != character.location:
        yield Notice(f"You are in fight {record.pk}, in {record.room_name}. Go back there, or type +combat/leave.")


def recount(characters: list[int], **_: object) -> None:
    notices.recount(each for each in connected() if each.id in characters)
