"""What fight commands share: finding the fight, naming fighters, and the table of +combat's switches."""

from collections.abc import Callable
from typing import Any

from commands.base import Command
from typeclasses.tracker import CombatTracker, live_of, publish, tracker_of
from typeclasses.turns import scene_with_fight
from world.core.errors import Refused
from world.core.matching import row_number
from world.core.online import acting_in, place_of
from world.core.page import Page
from world.engine.fight import AnyFighter
from world.engine.intents import Intent
from world.engine.ruleset import AnyRuleset
from world.engine.vocabulary import spelled_out
from world.fights import access, arranging, history
from world.fights.live import Live, Report


class FightCommand(Command):
    help_category = "fighting"
    works_afar = True

    def means_own_fight(self) -> bool:
        """Whether it is for the caller's fight in a scene even from outside that, so that prompts hold true there."""
        return False

    def run_in_place(self) -> Any:
        if self.caller.ndb.acting_in or not self.means_own_fight():
            return self.run()
        tracker = tracker_of(self.place)
        if tracker and tracker.live.fighter_of(self.caller.id):
            return self.run()
        with acting_in(self.caller, self.caller.room_of_fight_afar()):
            return self.run()

    @property
    def place(self) -> Any:
        return place_of(self.caller)

    @property
    def room(self) -> Any:
        if (room := self.place) is None:
            raise Refused("You are nowhere, and a fight needs a room. Type home.")
        return room

    @property
    def tracker(self) -> CombatTracker:
        if tracker := tracker_of(self.place):
            return tracker
        if seat := self.caller.seated():
            record = seat.live.record
            if record.status == "paused":
                raise Refused(f"Fight {record.pk} is paused. Type +combat/resume to carry on, or +combat/leave.")
            way = f"Type +in {record.scene_id}=<command>" if record.scene_id else "Go back there"
            raise Refused(f"Your fight is in {record.room_name}. {way}, or type +combat/leave.")
        if scene := scene_with_fight(self.caller.id):
            raise Refused(f"There is no fight here. For the one in scene {scene}, type +in {scene}={self.raw_string}")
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
        return live_of(history.numbered(self.person, row_number(typed.lstrip("#"), "A fight's number")))

    def admitted(self, character: Any) -> Any:
        """Nobody is given a part in a scene's fight from outside the scene."""
        if closed := self.room.why_closed_to(character):
            raise Refused(closed)
        return character

    def select(self, text: str) -> list[AnyFighter]:
        return access.select(self.live, self.person, text)

    def assignment(self, usage: str) -> tuple[list[AnyFighter], str]:
        """The fighters before the = and the text after it."""
        if not self.lhs or self.rhs is None:
            raise Refused(f"That needs a name, = and a value. Type it like {usage}")
        return self.select(self.lhs), self.rhs

    def require_no_args(self) -> None:
        if self.args:
            typed = f"{self.cmdstring}/{self.switch}" if self.switch else self.cmdstring
            raise Refused(f"{typed} takes nothing after it. Type {typed} alone.")

    def publish(self, report: Report | None) -> None:
        """Tell the room of the step that a service stored in its fight."""
        publish(self.live, report)

    def show_rules(self, page: Page, ruleset: AnyRuleset) -> None:
        self.show(spelled_out(page, ruleset) if self.by_ear else page)

    def rule(self, intent: Intent, doing: str) -> None:
        self.publish(arranging.rule(self.live, self.person, intent, doing))


Switch = Callable[[FightCommand], Any]
SWITCHES: dict[str, Switch] = {}


def switch(name: str) -> Callable[[Switch], Switch]:
    """Make a function `+combat/name`. Its docstring is the help."""

    def register(function: Switch) -> Switch:
        SWITCHES[name] = function
        return function

    return register
