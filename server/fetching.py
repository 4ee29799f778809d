"""What the play page asks for to fill its tabs and forms. It only reads; every change is an ordinary command."""

from collections.abc import Callable
from typing import Any, NamedTuple

from evennia.utils import logger

from typeclasses import turns
from typeclasses.tracker import at_rest_in, tracker_of
from world.channels import service as channels
from world.core.errors import Refused
from world.core.matching import number
from world.core.outages import APOLOGY
from world.core.person import Person
from world.engine.fight import AnyFighter
from world.engine.rulings import FARTHEST
from world.fights import access, agreement
from world.fights.live import Live
from world.logins import browser
from world.people import alts
from world.present.fights import offers
from world.present.fights.payload import Payloads
from world.scenes import following
from world.sheets import library


class Asking(NamedTuple):
    session: Any
    scene: int
    about: dict[str, str]

    @property
    def character(self) -> Any:
        return self.session.puppet

    @property
    def person(self) -> Person:
        return Person.of(self.character)

    @property
    def room(self) -> Any:
        return following.room_of(self.character, self.scene) if self.scene else self.character.location

    @property
    def live(self) -> Live:
        if tracker := tracker_of(self.room):
            return tracker.live
        raise Refused("No fight is going on here.")

    @property
    def fighter(self) -> AnyFighter:
        live, person = self.live, self.person
        fighter = access.select(live, person, self.about.get("fighter", ""))[0]
        access.require_control(live, person, [fighter], "see the actions of")
        return fighter


def _scenes(asking: Asking) -> Any:
    own = asking.character
    return [each._asdict() | {"move": turns.awaits(each.room, own.id)} for each in following.scenes_of(own)]


def _channels(asking: Asking) -> Any:
    return [name for name, each in channels.open_to(asking.character).items() if channels.is_on(asking.character, each)]


def _characters(asking: Asking) -> Any:
    others = [*alts.of(asking.character), *browser.signed_in(asking.session.csessid).accounts]
    return sorted({each.key for each in others} - {asking.character.key})


def _fight(asking: Asking) -> Any:
    room, person = asking.room, asking.person
    live = tracker.live if (tracker := tracker_of(room)) else at_rest_in(room, asking.character)
    if live is None:
        return {"state": None, "request": None}
    state = Payloads(live).for_person(person, access.viewer(live, person))
    return {"state": state, "request": agreement.request_for(live, room, person.id)}


def _outfit(asking: Asking) -> Any:
    return offers.outfit(asking.character.profile(library.ruleset_named(asking.about.get("ruleset", ""))))


def _move(asking: Asking) -> Any:
    goal = number(asking.about.get("to", ""), "A position", -FARTHEST, FARTHEST)
    return asking.live.ruleset.risk_of_moving(asking.live.fight, asking.fighter, goal)


_ANSWERS: dict[str, Callable[[Asking], Any]] = {
    "scenes": _scenes,
    "channels": _channels,
    "characters": _characters,
    "fight": _fight,
    "outfit": _outfit,
    "move": _move,
    "actions": lambda asking: offers.actions(asking.live, asking.fighter),
    "inventions": lambda asking: offers.inventions(asking.live, asking.person),
}


def answer(session: Any, what: str, asked: int, scene: int, about: dict[str, str]) -> None:
    try:
        if what not in _ANSWERS or not session.puppet:
            raise Refused(f"Log in first, and fetch one of: {', '.join(_ANSWERS)}.")
        result = {"data": _ANSWERS[what](Asking(session, scene, about))}
    except Refused as refusal:
        result = {"refusal": str(refusal)}
    except Exception:
        logger.log_trace()
        result = {"refusal": APOLOGY}
    session.data_out(fetched={"line": asked, **result})
