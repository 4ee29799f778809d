"""Answering a request for agreement or consent."""

from typing import Any

from commands.fights.base import FightCommand, switch
from typeclasses.tracker import publish
from world.core.errors import Refused
from world.core.person import Person
from world.fights import agreement, lateness
from world.fights.live import Live


def _answering(command: FightCommand) -> tuple[Live, Person, Any, int | None]:
    extra, pin = lateness.unpinned(command.args)
    if extra:
        command.require_no_args()
    fight = agreement.fight_asked_about(command.room)
    if fight is None:
        raise Refused(agreement.NOTHING_ASKED)
    return command.numbered_fight(str(fight)), command.person, command.room, pin


@switch("agree")
def agree(command: FightCommand) -> None:
    """Agree to what another player has asked for.

    Usage: +combat/agree

    With no referee in the room, a skip, an undo, an early stop and late NPCs take the agreement of every fighter who is
    connected and has typed anything in the last 15 minutes; in a slow fight, of its referee and every fighter who is
    not away. An undo also takes that of anyone whom it would bring back. A referee gives consent this way too.

    Example: +combat/agree
    """
    live, person, room, pin = _answering(command)
    publish(live, agreement.agree(live, person, room, pin))


@switch("refuse")
def refuse(command: FightCommand) -> None:
    """Turn down what another player has asked for.

    Usage: +combat/refuse

    Example: +combat/refuse
    """
    agreement.refuse(*_answering(command))
