"""Rulings that wait for the players' agreement, or for the referee's consent."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from commands.fight.base import FightCommand, switch
from typeclasses.tracker import audience
from world.engine.errors import Refused
from world.engine.words import listed
from world.fights import access, lateness
from world.fights.live import Live
from world.present.fight.broadcast import notify, send_data

IDLE_SECONDS = 900
"""Someone silent for this long is not waited for."""


@dataclass
class Proposal:
    fight: int
    step: int
    """It lapses when the fight moves on from here."""
    text: str
    carry_out: Callable[[], None]
    agreed: set[int]
    for_referee: bool
    pin: int = field(default_factory=lambda: secrets.randbelow(10**9))
    """Buttons end their answer with it. It is not counted up, since a reload would start the count again."""


def _attentive(character: Any) -> bool:
    return any(time.time() - session.cmd_last < IDLE_SECONDS for session in character.sessions.all())


def referee_present(live: Live, room: Any) -> bool:
    return any(character.id == live.record.referee_id and _attentive(character) for character in audience(room))


def _undecided(live: Live, room: Any, proposal: Proposal) -> list[Any]:
    fighters = {fighter.character: fighter for fighter in live.fight.present}
    present = (
        each for each in audience(room) if each.id in fighters and not fighters[each.id].away and _attentive(each)
    )
    return [character for character in present if character.id not in proposal.agreed]


def _put_to(room: Any, proposal: Proposal, waiting: list[str]) -> None:
    """Keep the request open while anyone is waited for, and tell clients so as Combat.Request."""
    room.ndb.proposal = proposal if waiting else None
    answers = {answer: f"+combat/{answer} #{proposal.pin}" for answer in ("agree", "refuse")}
    request = {"fight": proposal.fight, "step": proposal.step, "text": proposal.text, "waiting": waiting, **answers}
    for character in audience(room):
        send_data(character, combat_request=request)


def _advance(command: FightCommand, live: Live, proposal: Proposal, deed: str) -> None:
    room = command.room
    waiting = (
        [live.record.referee_name] if proposal.for_referee else [each.key for each in _undecided(live, room, proposal)]
    )
    _put_to(room, proposal, waiting)
    if waiting:
        how = "Type +combat/agree, or +combat/refuse."
        notify(audience(room), f"{command.caller.key} {deed} {proposal.text}. Waiting for {listed(waiting)}. {how}")
    else:
        proposal.carry_out()


def _open_proposal(command: FightCommand, live: Live) -> Proposal | None:
    proposal: Proposal | None = command.room.ndb.proposal
    return proposal if proposal and (proposal.fight, proposal.step) == (live.id, live.head) else None


def propose(
    command: FightCommand, live: Live, text: str, carry_out: Callable[[], None], *, consent: bool = False
) -> None:
    """Carry it out now for a referee; otherwise put it to the players. `text` follows 'asks to'.

    With a referee in the room it is theirs alone to do, or with `consent` theirs to allow.
    """
    person = command.person
    if access.is_referee(live.record, person):
        carry_out()
        return
    refereed = referee_present(live, command.room)
    if refereed and not consent:
        raise Refused(f"That is for the referee. Ask {live.record.referee_name} to {text}.")
    if not (live.fighter_of(person.id) or live.record.starter_id == person.id):
        raise Refused("Only those in the fight can ask for that. Type +combat/join to take part.")
    same = _open_proposal(command, live)
    if same and same.text == text and not refereed:
        same.agreed.add(person.id)
        _advance(command, live, same, "agrees to")
    else:
        _advance(command, live, Proposal(live.id, live.head, text, carry_out, {person.id}, refereed), "asks to")


def _answering(command: FightCommand) -> tuple[Live, Proposal]:
    extra, pin = lateness.unpinned(command.args)
    if extra:
        command.require_no_args()
    asked: Proposal | None = command.room.ndb.proposal
    live = command.numbered_fight(str(asked.fight)) if asked else None
    proposal = _open_proposal(command, live) if live else None
    if not (live and proposal):
        raise Refused("Nothing is waiting for agreement; a request lapses when the fight moves on. Type +combat.")
    if pin not in (None, proposal.pin):
        raise Refused(f"That answer was for an earlier request. This one is to {proposal.text}. Answer again.")
    if proposal.for_referee:
        access.require_referee(live.record, command.person, "answer that")
    elif not (live.fighter_of(command.caller.id) or access.is_referee(live.record, command.person)):
        raise Refused("Only those in the fight can answer that. Type +combat/join to take part.")
    return live, proposal


@switch("agree")
def agree(command: FightCommand) -> None:
    """Agree to what another player has asked for.

    Usage: +combat/agree

    With no referee in the room, a skip, an undo, an early stop and late NPCs take the agreement of every fighter who is
    connected and has typed anything in the last 15 minutes. A referee also gives consent this way.

    Example: +combat/agree
    """
    live, proposal = _answering(command)
    if access.is_referee(live.record, command.person):
        _put_to(command.room, proposal, [])
        notify(audience(command.room), f"{command.caller.key} consents.")
        proposal.carry_out()
    else:
        proposal.agreed.add(command.caller.id)
        _advance(command, live, proposal, "agrees to")


@switch("refuse")
def refuse(command: FightCommand) -> None:
    """Turn down what another player has asked for.

    Usage: +combat/refuse

    Example: +combat/refuse
    """
    _, proposal = _answering(command)
    _put_to(command.room, proposal, [])
    notify(audience(command.room), f"{command.caller.key} does not agree to {proposal.text}. The fight goes on.")
