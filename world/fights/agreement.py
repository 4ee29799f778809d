"""Deeds that wait for the players' agreement, or for the referee's consent. A request is stored until it is settled."""

import secrets
import time
from typing import Any

import msgspec

from world.core.errors import Refused
from world.core.online import audience, company, on_its_page
from world.core.person import Person
from world.core.saving import saving
from world.core.words import listed
from world.engine import stored
from world.fights import access
from world.fights.deeds import AnyDeed, Undo
from world.fights.live import Live, Report
from world.fights.models import Proposal
from world.people import alts
from world.present import notices, visits
from world.present.notify import notify, notify_room, send_data

IDLE_SECONDS = 900
"""Someone silent for this long is not waited for."""
SLOW_DAYS = 7
"""A slow fight that stands still for this long stops waiting for its referee, and for whoever holds it up."""
_HOW = "Type +combat/agree, or +combat/refuse."
NOTHING_ASKED = "Nothing is waiting for agreement; a request lapses when the fight moves on. Type +combat."


def _attentive(character: Any, room: Any) -> bool:
    page = [visits.at(room)[character.id]] if character in on_its_page(room) else []
    return any(time.time() - door.cmd_last < IDLE_SECONDS for door in (*character.sessions.all(), *page))


def referee_present(live: Live, room: Any) -> bool:
    referee = live.record.referee_id
    here = any(character.id == referee and _attentive(character, room) for character in company(room))
    return here and not access.has_alt_in(live.record, referee)


def _deed(proposal: Proposal) -> AnyDeed:
    deed: AnyDeed = msgspec.json.decode(proposal.deed, type=AnyDeed)
    return deed


def _returning(proposal: Proposal) -> dict[int, str]:
    return deed.returning if isinstance(deed := _deed(proposal), Undo) else {}


def _yet_to_agree(live: Live, room: Any, proposal: Proposal) -> dict[int, str]:
    record, fight = live.record, live.fight
    if proposal.for_referee:
        return {record.referee_id: record.referee_name}
    asked = {each.character: each.name for each in fight.present if each.character and not each.away}
    if not live.slow:
        asked = {each.id: each.key for each in company(room) if each.id in asked and _attentive(each, room)}
    elif time.time() - live.touched > SLOW_DAYS * 86_400:
        late = {fight.fighter(prompt.fighter).character for prompt in fight.state.prompts}
        late -= {each.id for each in company(room)}
        asked = {character: name for character, name in asked.items() if character not in late}
    elif record.referee_id and not access.has_alt_in(record, record.referee_id):
        asked[record.referee_id] = record.referee_name
    return {each: name for each, name in (asked | _returning(proposal)).items() if each not in proposal.agreed}


def _waited_for(live: Live, room: Any, proposal: Proposal) -> dict[int, str]:
    """If all the others have gone, it is the asker's to settle."""
    return _yet_to_agree(live, room, proposal) or {proposal.asker: proposal.asker_name}


def _as_data(proposal: Proposal, waiting: dict[int, str], character_id: int) -> dict[str, Any]:
    answers = {answer: f"+combat/{answer} #{proposal.pin}" for answer in ("agree", "refuse")}
    asked = {"waiting": list(waiting.values()), "yours": character_id in waiting}
    return {"fight": proposal.fight_id, "step": proposal.step, "text": proposal.text, **asked, **answers}


def request_for(live: Live, room: Any, character_id: int) -> dict[str, Any] | None:
    """The open request, as Combat.Request, and whether it waits for this character."""
    if (proposal := _open(live, room)) is None:
        return None
    return _as_data(proposal, _waited_for(live, room, proposal), character_id)


def _send(live: Live, proposal: Proposal, waiting: dict[int, str], characters: list[Any]) -> None:
    for character in characters:
        send_data(character, live.record.scene_id, combat_request=_as_data(proposal, waiting, character.id))
    if live.by_inbox:
        notices.recount(characters)


def _close(live: Live, proposal: Proposal, room: Any) -> None:
    with saving():
        Proposal.objects.filter(room_id=room.id).delete()
    _send(live, proposal, {}, audience(room))


def _carry_out(live: Live, room: Any, proposal: Proposal) -> Report:
    return _deed(proposal).do(live, Person(proposal.asker, proposal.asker_name), room)


def _advance(live: Live, person: Person, room: Any, proposal: Proposal, verb: str) -> Report | None:
    proposal.agreed = sorted({*proposal.agreed, *alts.one_player(person.id)})
    if not (waiting := _yet_to_agree(live, room, proposal)):
        _close(live, proposal, room)
        return _carry_out(live, room, proposal)
    with saving():
        proposal.save()
    _send(live, proposal, waiting, audience(room))
    notify_room(room, f"{person.name} {verb} {proposal.text}. Waiting for {listed(waiting.values())}. {_HOW}")
    return None


def fight_asked_about(room: Any) -> int | None:
    fight: int | None = Proposal.objects.filter(room_id=room.id).values_list("fight_id", flat=True).first()
    return fight


def _open(live: Live, room: Any) -> Proposal | None:
    proposal: Proposal | None = Proposal.objects.filter(room_id=room.id, fight_id=live.id, step=live.head).first()
    return proposal


def remind(live: Live, room: Any, character: Any) -> None:
    """Tell someone who has just come of the request that is open."""
    if proposal := _open(live, room):
        waiting = _waited_for(live, room, proposal)
        _send(live, proposal, waiting, [character])
        notify(
            [character],
            f"{proposal.asker_name} has asked to {proposal.text}. Waiting for {listed(waiting.values())}. {_HOW}",
        )


def propose(live: Live, person: Person, room: Any, text: str, deed: AnyDeed, *, consent: bool = False) -> Report | None:
    """Carry it out now for a referee; otherwise put it to the players. `text` follows 'asks to'.

    With a referee in the room it is theirs alone to do, or with `consent` theirs to allow.
    """
    if access.is_referee(live.record, person):
        return deed.do(live, person, room)
    refereed = referee_present(live, room)
    if refereed and not consent:
        raise Refused(f"That is for the referee. Ask {live.record.referee_name} to {text}.")
    is_returning = isinstance(deed, Undo) and person.id in deed.returning
    if not (live.fighter_of(person.id) or live.record.starter_id == person.id or is_returning):
        raise Refused("Only those in the fight can ask for that. Type +combat/join to take part.")
    same = _open(live, room)
    if same and (same.text, same.for_referee) == (text, False) and not refereed:
        return _advance(live, person, room, same, "agrees to")
    proposal = Proposal(room_id=room.id, fight_id=live.id, step=live.head, text=text, deed=stored.encode(deed))
    proposal.asker, proposal.asker_name = person.id, person.name
    proposal.for_referee, proposal.pin = refereed, secrets.randbelow(10**9)
    return _advance(live, person, room, proposal, "asks to")


def _to_answer(live: Live, person: Person, room: Any, pin: int | None) -> Proposal:
    proposal = _open(live, room)
    if proposal is None:
        raise Refused(NOTHING_ASKED)
    if pin not in (None, proposal.pin):
        raise Refused(f"That answer was for an earlier request. This one is to {proposal.text}. Answer again.")
    if proposal.for_referee:
        access.require_referee(live.record, person, "answer that")
    elif not (
        live.fighter_of(person.id) or access.is_referee(live.record, person) or person.id in _returning(proposal)
    ):
        raise Refused("Only those in the fight can answer that. Type +combat/join to take part.")
    return proposal


def agree(live: Live, person: Person, room: Any, pin: int | None = None) -> Report | None:
    proposal = _to_answer(live, person, room, pin)
    if proposal.asker in alts.ids_of(person.id):
        raise Refused(
            f"You asked for that yourself, as {proposal.asker_name}. It is for the other players to agree to."
        )
    if not access.is_referee(live.record, person):
        return _advance(live, person, room, proposal, "agrees to")
    _close(live, proposal, room)
    notify_room(room, f"{person.name} consents.")
    return _carry_out(live, room, proposal)


def refuse(live: Live, person: Person, room: Any, pin: int | None = None) -> None:
    proposal = _to_answer(live, person, room, pin)
    _close(live, proposal, room)
    notify_room(room, f"{person.name} does not agree to {proposal.text}. The fight goes on.")
