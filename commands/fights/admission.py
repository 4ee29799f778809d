"""Who may come into a fight."""

from commands.fights.base import FightCommand, switch
from world.core.errors import Refused
from world.core.online import company
from world.core.person import Person
from world.fights import arranging
from world.people import finding
from world.present.notify import notify


@switch("lock")
def lock(command: FightCommand) -> None:
    """Keep newcomers out of the fight until they are invited.

    Usage: +combat/lock

    Staff can still join, and so can a fighter who has left. Anyone can watch.

    Example: +combat/lock
    """
    command.require_no_args()
    command.publish(arranging.lock(command.live, command.person, on=True))


@switch("unlock")
def unlock(command: FightCommand) -> None:
    """Let anyone join again, but for those who were removed.

    Usage: +combat/unlock

    Example: +combat/unlock
    """
    command.require_no_args()
    command.publish(arranging.lock(command.live, command.person, on=False))


@switch("invite")
def invite(command: FightCommand) -> None:
    """Let someone into a locked fight, or back into one that they were removed from.

    Usage: +combat/invite <name>

    Someone who is invited back comes as they are now, with any healing since they left. That is for the referee, or
    takes the players' agreement.

    Example: +combat/invite Bob
    """
    live, here = command.live, company(command.room)
    if not command.args:
        raise Refused("Invite whom? Type it like +combat/invite Bob")
    guest = command.admitted(finding.player(command.caller, command.args, here))
    command.publish(arranging.invite(live, command.person, Person.of(guest)))
    if guest.id in live.fight.state.invited:
        how = "Type " if guest.location == command.room else f"Go to {command.room.key}, and then type "
        how = f"Type +in {live.record.scene_id}=" if live.record.scene_id else how
        notify([guest], f"You are invited into fight {live.id}. {how}+combat/join.")
