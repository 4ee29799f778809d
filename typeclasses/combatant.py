"""What fights need of characters and rooms: coming, going and being destroyed."""

import time
from typing import Any, NamedTuple

from evennia.utils import logger

from typeclasses.tracker import live_of, paused_for, publish, tracker_of
from world.core.errors import Refused
from world.core.online import audience
from world.core.person import THE_GAME, Person
from world.core.words import listed
from world.engine.arrivals import Leave
from world.engine.cards import FULL_HEALTH
from world.engine.fight import AnyFighter
from world.engine.ruleset import AnyRuleset
from world.fights import access, models, seats, service
from world.fights.live import Live
from world.present import reader
from world.present.fights import payload
from world.present.fights.broadcast import catch_up
from world.present.fights.lines import waiting_text
from world.present.markup import literal
from world.present.notify import notify, send_data
from world.sheets import library
from world.sheets.profiles import Profile, profile

WARNING_SECONDS = 60
"""How long a warning about walking out of a fight stands."""


class Seated(NamedTuple):
    live: Live
    fighter: AnyFighter


def _greeting(fighter: AnyFighter | None) -> str:
    if fighter is None:
        return "A fight is going on here. Type +combat to watch, or +combat/join."
    return "You are marked away: type +combat/back." if fighter.away else "You are still in this fight."


class Combatant:
    """Mixed into Character."""

    id: int
    key: str
    location: Any
    ndb: Any
    sessions: Any

    def seated(self) -> Seated | None:
        tracker = tracker_of(self.location)
        if tracker and (fighter := tracker.live.fighter_of(self.id)):
            return Seated(tracker.live, fighter)
        record = seats.fight_of(self.id)
        live = live_of(record) if record else None
        return Seated(live, fighter) if live and (fighter := live.fighter_of(self.id)) else None

    def ruleset_here(self) -> AnyRuleset:
        """That of the character's fight, else the room's fight, else the game's default."""
        at_hand = self.seated() or tracker_of(self.location)
        return at_hand.live.ruleset if at_hand else library.default_ruleset()

    def profile(self, ruleset: AnyRuleset) -> Profile:
        """Sheet and vitals. In a fight they are the fight's, and only for reading."""
        own, seat = profile(Person.of(self), ruleset), self.seated()
        return own.as_fighter(seat.live.fight, seat.fighter) if seat and seat.live.ruleset is ruleset else own

    def appearance_details(self, looker: Any) -> list[str]:
        return [literal(self._visible_wounds()), *super().appearance_details(looker)]  # type: ignore[misc]

    def _visible_wounds(self) -> str:
        """Those of their fight. Outside one, the worst under any ruleset, since each keeps its own."""
        seat = self.seated()
        worst = min(
            map(self.profile, [seat.live.ruleset] if seat else library.rulesets().values()),
            key=lambda own: (own.health.level, not own.effects),
        )
        seen = [worst.health.words] * (worst.health.level < FULL_HEALTH)
        effects = [borne.effect.name for borne in worst.effects if not borne.hidden]
        seen += [f"under the effect{'s' * (len(effects) > 1)} {listed(effects)}"] * bool(effects)
        return f"{self.key} is {', and '.join(seen)}." if seen else ""

    def vitals_summary(self) -> dict[str, object]:
        try:
            return payload.vitals(self.profile(self.ruleset_here()).health)
        except Refused:
            return {}

    def send_vitals(self) -> None:
        send_data(self, char_vitals=self.vitals_summary())

    def at_post_puppet(self, **kwargs: Any) -> None:
        super().at_post_puppet(**kwargs)  # type: ignore[misc]
        newest = self.newest_session()
        self._meet_fight([newest] if newest else [])

    def newest_session(self) -> Any:
        return max(self.sessions.all(), key=lambda session: session.sessid, default=None)

    def at_post_unpuppet(self, account: Any = None, session: Any = None, **kwargs: Any) -> None:
        room = self.location
        super().at_post_unpuppet(account, session, **kwargs)  # type: ignore[misc]
        if room and (tracker := room.ndb.tracker):
            tracker.arm()
            prompts = access.prompts_for(tracker.live, self.id)
            if self.id in tracker.live.absent and any(not prompt.reaction for prompt in prompts):
                notify(audience(room), waiting_text(tracker.live))

    def _meet_fight(self, sessions: list[Any], came_from: Any = None) -> None:
        try:
            if tracker := tracker_of(self.location):
                fighter = tracker.live.fighter_of(self.id)
                tracker.greet(self, sessions, with_board=bool(fighter), heading=_greeting(fighter))
            elif any(reader.of(session).gmcp for session in sessions):
                self._send_state_between_fights(sessions, came_from)
        except Refused as refusal:
            notify([self], str(refusal))

    def _send_state_between_fights(self, sessions: list[Any], came_from: Any) -> None:
        if paused := paused_for(self, self.location):
            catch_up(paused, self, sessions, with_board=False)
        elif came_from:
            left = came_from.ndb.tracker.live if came_from.ndb.tracker else paused_for(self, came_from)
            if left:
                send_data(self, combat_state=payload.out_of_sight(left))

    def _fighting_in(self, room: Any) -> Seated | None:
        tracker = room.ndb.tracker if room else None
        fighter = tracker.live.fighter_of(self.id) if tracker else None
        return Seated(tracker.live, fighter) if tracker and fighter else None

    def at_pre_move(self, destination: Any, move_type: str = "move", **kwargs: Any) -> bool:
        warned = time.time() - (self.ndb.warned_of_leaving or 0) < WARNING_SECONDS
        if destination != self.location and self._fighting_in(self.location) and not warned:
            self.ndb.warned_of_leaving = time.time()
            notify([self], "You are in a fight, and walking out counts as fleeing it. Go again if you mean to.")
            return False
        return bool(super().at_pre_move(destination, move_type=move_type, **kwargs))  # type: ignore[misc]

    def at_post_move(self, source_location: Any, move_type: str = "move", **kwargs: Any) -> None:
        self.ndb.warned_of_leaving = None
        if source_location != self.location and (seat := self._fighting_in(source_location)):
            try:
                publish(seat.live, service.take(seat.live, Person.of(self), Leave([seat.fighter.id])), self)
            except Refused as refusal:
                notify([self], f"{refusal} You are still in the fight; type +combat/leave.")
        super().at_post_move(source_location, move_type=move_type, **kwargs)  # type: ignore[misc]
        self._meet_fight(self.sessions.all(), source_location)

    def at_object_delete(self) -> bool:
        for live in map(live_of, seats.fights_of(self.id)):
            if fighter := live.fighter_of(self.id):
                publish(live, service.take(live, THE_GAME, Leave([fighter.id], by="The game")))
        return bool(super().at_object_delete())  # type: ignore[misc]


class Arena:
    """Mixed into Room."""

    id: int

    def at_object_delete(self) -> bool:
        for record in models.Fight.objects.filter(room_id=self.id).exclude(status="ended"):
            try:
                live = live_of(record)
                publish(live, service.stop(live, THE_GAME, "its room is gone"))
            except Refused as refusal:
                logger.log_warn(f"Room {self.id} is kept, since fight {record.pk} cannot be settled: {refusal}")
                return False
        return bool(super().at_object_delete())  # type: ignore[misc]
