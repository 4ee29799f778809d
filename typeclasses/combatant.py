"""What fights need of characters and rooms: coming, going and being destroyed."""

import time
from typing import Any, NamedTuple

from evennia.utils import logger

from typeclasses.tracker import just_ended_in, live_of, paused_for, publish, tracker_of
from world.core.errors import Refused
from world.core.online import place_of, scene_in
from world.core.person import THE_GAME, Person
from world.core.words import listed
from world.engine.arrivals import Leave
from world.engine.cards import FULL_HEALTH
from world.engine.fight import AnyFighter
from world.engine.ruleset import AnyRuleset
from world.fights import access, agreement, models, seats, service
from world.fights.live import Live
from world.present import reader
from world.present.fights import payload
from world.present.fights.broadcast import catch_up
from world.present.fights.lines import waiting_text
from world.present.markup import literal
from world.present.notify import notify, notify_room, send_data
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
        at_hand = self.seated() or tracker_of(place_of(self))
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
        if newest and (tracker := self._tracker_afar()):
            tracker.greet(self, [newest], with_board=False)

    def _tracker_afar(self) -> Any:
        """That of their own fight, if it is going on in a scene's room where they do not stand."""
        record = seats.fight_of(self.id)
        is_afar = record and record.scene_id and record.status == "active" and record.room != self.location
        return tracker_of(record.room) if record and is_afar else None

    def room_of_fight_afar(self) -> Any:
        return tracker.obj if (tracker := self._tracker_afar()) else None

    def newest_session(self) -> Any:
        return max(self.sessions.all(), key=lambda session: session.sessid, default=None)

    def at_post_unpuppet(self, account: Any = None, session: Any = None, **kwargs: Any) -> None:
        room = self.location
        super().at_post_unpuppet(account, session, **kwargs)  # type: ignore[misc]
        if room and (tracker := room.ndb.tracker):
            tracker.arm()
            prompts = access.prompts_for(tracker.live, self.id)
            is_missed = self.id in tracker.live.absent and not tracker.live.slow
            if is_missed and any(not prompt.reaction for prompt in prompts):
                notify_room(room, waiting_text(tracker.live))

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
            self._show_at_rest(paused, sessions)
            return
        if came_from and (left := came_from.ndb.tracker.live if came_from.ndb.tracker else paused_for(self, came_from)):
            send_data(self, combat_state=payload.out_of_sight(left))
        browsers = [session for session in sessions if reader.of(session).browser]
        if browsers and (ended := just_ended_in(self.location, self)):
            self._show_at_rest(ended, browsers)

    def _show_at_rest(self, live: Live, sessions: list[Any]) -> None:
        catch_up(live, self, sessions, with_board=False)
        agreement.remind(live, self.location, self)

    def _fighting_in(self, room: Any) -> Seated | None:
        """A member who walks out of a scene's own room is still in its fight."""
        tracker = room.ndb.tracker if room and not scene_in(room) else None
        fighter = tracker.live.fighter_of(self.id) if tracker else None
        return Seated(tracker.live, fighter) if tracker and fighter else None

    def would_flee(self) -> bool:
        """By walking out of the room."""
        return self._fighting_in(self.location) is not None

    def at_pre_move(self, destination: Any, move_type: str = "move", **kwargs: Any) -> bool:
        warned = time.time() - (self.ndb.warned_of_leaving or 0) < WARNING_SECONDS
        if destination != self.location and self.would_flee() and not warned:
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

    def fights_that_go_with_it(self) -> Any:
        return models.Fight.objects.filter(room_id=self.id).exclude(status="ended")

    def at_object_delete(self) -> bool:
        for record in self.fights_that_go_with_it():
            try:
                live = live_of(record)
                publish(live, service.stop(live, THE_GAME, "its room is gone"))
            except Refused as refusal:
                logger.log_warn(f"Room {self.id} is kept, since fight {record.pk} cannot be settled: {refusal}")
                return False
        return bool(super().at_object_delete())  # type: ignore[misc]


class SceneArena(Arena):
    """Mixed into a scene's own room. Its fights outlast it, since the scene may be resumed."""

    scene_id: int

    def fights_that_go_with_it(self) -> Any:
        return models.Fight.objects.filter(room_id=self.id, status="active")

    def _unsettled(self) -> Live | None:
        live = tracker.live if (tracker := tracker_of(self)) else None
        is_contested = live and live.fight.begun and not live.fight.decided
        return live if live and is_contested and any(each.character for each in live.fight.present) else None

    def require_no_fight(self) -> None:
        if live := self._unsettled():
            raise Refused(f"Fight {live.id} is going on in it. First type +in {self.scene_id}=+combat/stop, or /pause.")

    def require_unseated(self, character: Any) -> None:
        if (live := self._unsettled()) and live.fighter_of(character.id):
            raise Refused("You are in its fight, and leaving that counts as fleeing. Type +combat/leave first.")

    def put_fight_by(self) -> None:
        if live := self._unsettled():
            publish(live, service.pause(live, THE_GAME))
        elif tracker := tracker_of(self):
            publish(tracker.live, service.stop(tracker.live, THE_GAME, "its scene has stopped"))

    def release(self, character: Any) -> None:
        """From every part in the scene's fights, for someone who is going."""
        for live in map(live_of, models.Fight.objects.filter(scene_id=self.scene_id).exclude(status="ended")):
            if fighter := live.fighter_of(character.id):
                publish(live, service.take(live, THE_GAME, Leave([fighter.id], by="The game")))
            if live.record.referee_id == character.id:
                publish(live, service.appoint(live, Person.of(character), None))
