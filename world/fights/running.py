"""Who may stop, pause, resume, referee and take back a fight.

Here and in `acting` and `arranging`, each function gives the step that it stored, for the caller to publish, or None
while others are being asked.
"""

from typing import Any

from world.core.errors import Refused
from world.core.online import company
from world.core.person import Person
from world.core.words import listed
from world.engine.state import Mod
from world.fights import access, agreement, deeds, rewind, service
from world.fights.live import Live, Report


def stop(live: Live, person: Person, room: Any) -> Report | None:
    if live.record.status == "ended":
        raise Refused(f"Fight {live.id} is already over. Type +combat/log {live.id} to read it.")
    access.require_part(live, person, "stop it")
    fight, keeper = live.fight, access.keeps_house(live.record, person)
    if (fight.begun and fight.decided) or (keeper and (not fight.begun or agreement.referee_present(live, room))):
        return service.stop(live, person)
    if not live.active or live.record.room != room:
        access.require_referee(live.record, person, "stop a fight that is not going on here")
    return agreement.propose(live, person, room, "end the fight early", deeds.Stop())


def pause(live: Live, person: Person) -> Report:
    access.require_keeper(live.record, person, "pause it")
    return service.pause(live, person)


def resume(live: Live, person: Person, room: Any) -> Report:
    if live.record.status != "paused":
        advice = "Type +combat/list." if live.active else f"The referee can type +combat/reopen {live.id}."
        raise Refused(f"Fight {live.id} is {live.record.status}, not paused. {advice}")
    access.require_part(live, person, "resume it")
    if not (access.keeps_house(live.record, person) or live.record.scene_id) and live.record.room not in (room, None):
        raise Refused(f"Fight {live.id} was paused in {live.record.room_name}. Go there to resume it.")
    return service.resume(live, person, room.id, room.key)


def appoint(live: Live, person: Person, referee: Person | None) -> Report | None:
    text = f"make {referee.name} the referee" if referee else "do without a referee"
    return agreement.propose(live, person, live.record.room, text, deeds.Appoint(referee))


def undo(live: Live, person: Person, room: Any, actions: int, step: int | None = None) -> Report | None:
    """`step` is the last that the person saw."""
    if step not in (None, live.head):
        raise Refused("The fight has moved on, so nothing was taken back. Type +combat to catch up, then undo again.")
    text = "take back the last " + (f"{actions} actions" if actions > 1 else "action")
    if access.is_referee(live.record, person) or agreement.referee_present(live, room):
        return agreement.propose(live, person, room, text, deeds.Undo(actions))
    returning, here = rewind.brought_back(live, actions), {each.id for each in company(room)}
    if gone := [name for character, name in returning.items() if not (character in here or live.slow)]:
        raise Refused(
            f"That would bring {listed(gone)} back into the fight, and nobody is brought back unasked. "
            "Ask them to come here and agree, or ask staff."
        )
    text += f", which brings {listed(returning.values())} back" if returning else ""
    return agreement.propose(live, person, room, text, deeds.Undo(actions, returning))


def reopen(live: Live, person: Person, room: Any) -> Report | None:
    if live.record.status != "ended":
        raise Refused(f"Fight {live.id} is not over. Type +combat/list to see the fights.")
    if live.record.room != room:
        access.require_referee(live.record, person, "reopen a fight in another room")
    return agreement.propose(live, person, room, f"reopen fight {live.id}", deeds.Undo(1))


def amend(live: Live, person: Person, room: Any, mod: Mod, whose: str | None) -> Report:
    access.require_referee(live.record, person, "amend a roll")
    return rewind.amend(live, person, mod, None if whose is None else live.fight.find(whose), room.id, room.key)
