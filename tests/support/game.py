"""A game in this process: real accounts, sessions and commands, with a recorder in the portal's place."""

import itertools
import time
from random import Random
from unittest.mock import Mock

import evennia
from django.conf import settings
from evennia.utils import create
from evennia.utils.utils import class_from_module
from msgspec import json

from tests.support.server import PASSWORD
from world.present.markup import plain
from world.sheets.ledger import TRUE_DICE


class Player:
    """One connection. `data` lists the (name, payload) pairs that GMCP would carry, oldest first."""

    def __init__(self, game, session):
        self.game = game
        self.session = session
        self.data = []
        self.markup = []
        self.account = self.character = None
        self.link_is_dead = False
        """Set it, and what is sent seems to go, but is never confirmed."""

    @property
    def name(self):
        return self.character.key

    def type(self, line):
        """Send a line as a client would, and give the plain text that came back. Earlier unread text is dropped."""
        self.markup.clear()
        evennia.SESSION_HANDLER.data_in(self.session, text=[[line], {}])
        return self.heard()

    def heard(self):
        """The plain text that has come since the last `type` or `heard`."""
        text = "\n".join(plain(marked) for marked in self.markup)
        self.markup.clear()
        return text

    def last(self, name):
        """The newest payload of one kind, such as "combat_state", or None."""
        return next((payload for kind, payload in reversed(self.data) if kind == name), None)

    def confirm(self):
        if not self.link_is_dead:
            evennia.SESSION_HANDLER.take_receipts({self.session.sessid: time.time()})

    def disconnect(self):
        self.confirm()
        evennia.SESSION_HANDLER.portal_disconnect(self.session)

    def reconnect(self):
        """Log in on a new session, and give the text that greets the player."""
        self.disconnect()
        self.markup.clear()
        self.link_is_dead = False
        self.session = self.game.open_session(self, self.session.protocol_flags)
        evennia.SESSION_HANDLER.login(self.session, self.account)
        return self.heard()

    def receive(self, name, args, kwargs):
        if name in ("text", "prompt"):
            self.markup.extend(args[:1])
        else:
            self.data.append((name, {key: value for key, value in kwargs.items() if key != "options"} or args))


class Game:
    """An empty room, `room`, in which every new character starts."""

    def __init__(self, monkeypatch):
        monkeypatch.setattr(evennia.EVENNIA_SERVER_SERVICE, "amp_protocol", Mock())
        monkeypatch.setattr(evennia.SESSION_HANDLER, "data_out", self._record)
        monkeypatch.setattr(evennia.SESSION_HANDLER, "ask_receipt", lambda asked: self._players[asked.sessid].confirm())
        monkeypatch.setattr(TRUE_DICE, "_random", Random(1).random)
        self._players = {}
        self._session_ids = itertools.count(1)
        self.room = create.create_object(settings.BASE_ROOM_TYPECLASS, "Arena", nohome=True)

    def make_room(self, name):
        return create.create_object(settings.BASE_ROOM_TYPECLASS, name)

    def connect(self, *, width=78, screen_reader=False, gmcp=True):
        """A connection that has not logged in."""
        player = Player(self, None)
        flags = {"SCREENWIDTH": {0: width}, "SCREENREADER": screen_reader, "OOB": gmcp, "ENCODING": "utf-8"}
        player.session = self.open_session(player, flags)
        return player

    def player(self, name, *, room=None, rank="Player", **client):
        """An ordinary player, logged in, with nothing unread. `client` is as for `connect`."""
        player = self.connect(**client)
        player.account = create.create_account(name, None, PASSWORD, permissions=[rank])
        player.character, errors = player.account.create_character(
            key=f"New{player.account.id}", location=room or self.room
        )
        assert not errors, errors
        player.character.key = name  # Evennia would have stripped it of accents and curls.
        player.account.db._last_puppet = player.character
        evennia.SESSION_HANDLER.login(player.session, player.account)
        assert player.session.puppet == player.character, player.heard()
        player.heard()
        return player

    def staff(self, name="Boss", *, rank="Admin", **more):
        """A member of staff. Not the owner, who would skip every lock."""
        return self.player(name, rank=rank, **more)

    def open_session(self, player, flags):
        handler = evennia.SESSION_HANDLER
        session = class_from_module(settings.SERVER_SESSION_CLASS)()
        session.init_session("telnet", "127.0.0.1", handler)
        session.sessid = next(self._session_ids)
        session.protocol_flags.update(flags)
        self._players[session.sessid] = player
        handler[session.sessid] = session
        session.at_sync()
        return session

    def _record(self, session, **sent):
        sent = {name: json.decode(json.encode(it)) if isinstance(it, dict) else it for name, it in sent.items()}
        for name, (args, kwargs) in evennia.SESSION_HANDLER.clean_senddata(session, sent).items():
            self._players[session.sessid].receive(name, args, kwargs)
