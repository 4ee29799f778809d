"""One connection, as the server knows it."""

from functools import cached_property, partial
from typing import Any

from django.conf import settings
from evennia.commands import cmdhandler
from evennia.objects.models import ObjectDB
from evennia.server.serversession import ServerSession
from twisted.internet.defer import Deferred

from server.link import HUNG_UP
from server.sessions import storage
from world.core.ndb import QuickNdb
from world.core.outages import FAILURES
from world.core.saving import NotSaved


class Session(ServerSession):
    line_received: float | None = None
    """When the portal got the line that is running."""
    holding: Deferred[Any] | None = None
    refusal = ""
    """Why that line was refused, if it was."""
    merged_commands: Any = None
    puid: int | None
    puppet: Any
    logged_in: bool

    # Evennia's compares addresses, which makes everyone in a household the same.
    __eq__ = object.__eq__
    __ne__ = object.__ne__
    __hash__ = object.__hash__

    @cached_property
    def ndb(self) -> Any:
        return QuickNdb(self)

    def hold_input(self, until: Deferred[Any]) -> None:
        """Keep this connection's next lines waiting. For the command that is running to call."""
        self.holding = until

    def has_gone(self) -> bool:
        """Whether the client has hung up. The session itself lasts until the lines that it left have run."""
        return bool(self.protocol_flags.get(HUNG_UP))

    def update_flags(self, **flags: Any) -> None:
        """Send only what has changed, lest it undo what the portal has just negotiated."""
        if flags:
            self.protocol_flags.update(flags)
            self.sessionhandler.session_portal_partial_sync({self.sessid: {"protocol_flags": flags}})

    def at_sync(self) -> None:
        """What the portal remembers may be from before a crash."""
        self.logged_in = self.logged_in and self.account is not None
        if self.puid and not (self.logged_in and ObjectDB.objects.filter(id=self.puid).exclude(db_location=None)):
            self.puid = None
        if self.logged_in:
            self.cmdset_storage = settings.CMDSET_SESSION
        super().at_sync()

    def at_disconnect(self, reason: str | None = None) -> None:
        try:
            super().at_disconnect(reason)
        except (*FAILURES, NotSaved):
            storage.when_writable(partial(_finish_leaving, self.account, self.puppet))
            self.logged_in, self.puppet, self.puid = False, None, None
        self.merged_commands = None
        if not cmdhandler._COMMAND_NESTING.get(self):  # It would keep every session for ever.
            cmdhandler._COMMAND_NESTING.pop(self, None)


def _finish_leaving(account: Any, character: Any) -> None:
    """For someone whose going could not be stored. They may have come back since."""
    if character and character.pk and not character.sessions.count():
        del character.account
        character.at_post_unpuppet(account)
        character.tags.remove("puppeted", category="account")
    if account.pk and not account.sessions.count():
        account.is_connected = False
