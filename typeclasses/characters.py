"""The character that a player is, and how its comings and goings are told."""

import time
from typing import Any

from django.conf import settings
from evennia.objects.models import ObjectDB
from evennia.objects.objects import DefaultCharacter

from typeclasses.combatant import Combatant
from typeclasses.objects import Object
from typeclasses.rooms import Room
from world.core import signals
from world.core.online import scene_in
from world.present import deliver, notices, reader
from world.present.markup import literal
from world.scenes import members, places, reminders
from world.scenes import service as scenes
from world.sheets import library


class Inhabitant(Object, DefaultCharacter):
    """Stands below Combatant, so that it can replace Evennia's wording while Combatant's hooks still run."""

    default_description = "They have no description yet."
    location: Any
    home: Any

    def standing_home(self) -> Any:
        """The character's home, or the first room if that has been destroyed."""
        if not (self.home and self.home.pk):
            self.home = ObjectDB.objects.get_id(settings.DEFAULT_HOME)
        return self.home

    def at_pre_puppet(self, account: Any, session: Any = None, **kwargs: Any) -> None:
        self.standing_home()
        places.mend_before_connecting(self)
        super().at_pre_puppet(account, session=session, **kwargs)

    def at_post_puppet(self, **kwargs: Any) -> None:
        newest = max(self.sessions.all(), key=lambda session: session.sessid, default=None)
        if self.location is None:
            return
        self.msg((self.at_look(self.location), {"type": "look"}), session=newest)
        if any(reader.of(session).gmcp for session in self.sessions.all()):
            self._send_data(char_vitals=self.vitals_summary(), **self._room_info())
        if self.sessions.count() == 1:
            self._tell_room("has connected.")
        else:  # The other connection may have died, with nobody the wiser.
            scenes.note_heard_until(self.location, self)
        self.ndb.heard_until = time.time()
        if missed := reminders.on_connecting(self):
            self.msg(missed, session=newest)

    def msg(self, text: Any = None, from_obj: Any = None, session: Any = None, **kwargs: Any) -> None:
        """It also reaches the page from which the character is giving a command."""
        super().msg(text, from_obj, session or deliver.sessions_of(self), **kwargs)

    def at_object_delete(self) -> bool:
        members.forget(self)
        return bool(super().at_object_delete())

    def at_post_unpuppet(self, account: Any = None, session: Any = None, **kwargs: Any) -> None:
        if self.sessions.count() or self.location is None:
            return
        self._tell_room("has disconnected.")
        scenes.note_departure(self.location, self, on_purpose=False)
        self.db.prelogout_location = self.location
        self.location = None

    def at_post_move(self, source_location: Any, move_type: str = "move", **kwargs: Any) -> None:
        places.note_move(self, source_location)
        if source_location is not None:
            scenes.note_departure(source_location, self, on_purpose=True)
        if self.location is not None:
            super().at_post_move(source_location, move_type=move_type, **kwargs)
            self._send_data(**self._room_info())

    def announce_move_from(self, destination: Any, *args: Any, **kwargs: Any) -> None:
        self._tell_room(f"leaves for {destination.key}." if destination and not scene_in(destination) else "has left.")

    def announce_move_to(self, source_location: Any, *args: Any, **kwargs: Any) -> None:
        is_known = source_location and not scene_in(source_location)
        self._tell_room(f"arrives from {source_location.key}." if is_known else "has arrived.")

    def _tell_room(self, deed: str) -> None:
        if isinstance(self.location, Object):
            self.location.announce(f"{self.key} {deed}", exclude=self)

    def _room_info(self) -> dict[str, Any]:
        return {"room_info": self.location.info_for(self)} if isinstance(self.location, Room) else {}

    def _send_data(self, **payloads: Any) -> None:
        data = {name: payload for name, payload in payloads.items() if payload}
        takers = [session for session in self.sessions.all() if reader.of(session).gmcp]
        if data and takers:
            deliver.deliver([deliver.Message(session, data=data) for session in takers])


class Character(Combatant, Inhabitant):
    """A player's character."""

    def at_post_puppet(self, **kwargs: Any) -> None:
        super().at_post_puppet(**kwargs)
        if newest := self.newest_session():
            if motd := library.own_text("motd"):
                self.msg(literal(motd), session=newest)
            notices.greet(self, newest)
        signals.announce(signals.player_connected, character=self.id)
