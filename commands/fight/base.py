"""What fight commands share: finding the fight, naming fighters, and the table of +combat's switches."""

from collections.abc import Callable
from typing import Any

from commands.base import Command
from typeclasses.tracker import CombatTracker, live_of, tracker_of
from world.engine import naming
from world.engine.errors import Refused
from world.engine.fight import AnyFighter
from world.engine.intents import Intent
from world.engine.matching import number
from world.fights import access, history
from world.fights.live import Live
from world.sheets.profiles import Person


class FightCommand(Command):
    help_category = "fighting"

    @property
    def person(self) -> Person:
        return Person.of(self.caller)

    @property
    def room(self) -> Any:
        if self.caller.location is None:
            raise Refused("You are nowhere, and a fight needs a room. Type home.")
        return self.caller.location

    @property
    def tracker(self) -> CombatTracker:
        if tracker := tracker_of(self.caller.location):
            return tracker
        if seat := self.caller.seated():
            record = seat.live.record
            if record.status == "paused":
                raise Refused(f"Fight {record.pk} is paused. Type +combat/resume to carry on, or +combat/leave.")
            raise Refused(f"Your fight is in {record.room_name}. Go back there, or type +combat/leave.")
        raise Refused("There is no fight here. Type +combat/start to begin one.")

    @property
    def live(self) -> Live:
        return self.tracker.live

    @property
    def own_fighter(self) -> AnyFighter:
        if fighter := self.live.fighter_of(self.caller.id):
            return fighter
        npcs = ", or +combat/as <NPC>=<command>" if access.keeps_house(self.live.record, self.person) else ""
        raise Refused(f"You are not in this fight. Type +combat/join{npcs}.")

    def numbered_fight(self, typed: str) -> Live:
        return live_of(history.numbered(self.person, number(typed.lstrip("#"), "A fight's number", 1, 999_999_999)))

    def select(self, text: str) -> list[AnyFighter]:
        live = self.live
        hidden = access.is_referee(live.record, self.person)
        return naming.select(live.fight, text, hidden=hidden, me=live.fighter_of(self.caller.id))

    def assignment(self, usage: str) -> tuple[list[AnyFighter], str]:
        """The fighters before the = and the text after it."""
        if not self.lhs or self.rhs is None:
            raise Refused(f"That needs a name, = and a value. Type it like {usage}")
        return self.select(self.lhs), self.rhs

    def require_no_args(self) -> None:
        if self.args:
            typed = f"{self.cmdstring}/{self.switch}" if self.switch else self.cmdstring
            raise Refused(f"{typed} takes nothing after it. Type {typed} alone.")

    def require_referee(self, doing: str) -> None:
        access.require_referee(self.live.record, self.person, doing)

    def require_control(self, fighters: list[AnyFighter], doing: str, *, housekeeping: bool = False) -> bool:
        """NPCs are the starter's to control, and other players the referee's. True if it took the referee.

        `housekeeping` shows no secret, so the starter may do it even to NPCs that they fight and did not add.
        """
        others = [fighter for fighter in fighters if fighter.character != self.caller.id]
        ruling = any(not fighter.npc or fighter.presence == "hidden" for fighter in others)
        if ruling:
            self.require_referee(f"{doing} another player")
        elif others:
            access.require_keeper(self.live.record, self.person, f"{doing} an NPC")
            if not (housekeeping or all(access.plays(self.live, self.caller.id, npc) for npc in others)):
                self.require_referee(f"{doing} an NPC that someone else added")
        return ruling

    def submit(self, intent: Intent, *, as_referee: bool = False) -> None:
        self.tracker.submit(self.person, intent, as_referee=as_referee)


def ids(fighters: list[AnyFighter]) -> list[int]:
    return [fighter.id for fighter in fighters]


Switch = Callable[[FightCommand], Any]
SWITCHES: dict[str, Switch] = {}


def switch(name: str) -> Callable[[Switch], Switch]:
    """Make a function `+combat/name`. Its docstring is the help."""

    def register(function: Switch) -> Switch:
        SWITCHES[name] = function
        return function

    return register
