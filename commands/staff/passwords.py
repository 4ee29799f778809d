"""Making players and changing passwords. The hashing runs off the reactor."""

from typing import Any

from twisted.internet.defer import Deferred

from commands.base import Command
from commands.staff.order import StaffCommand
from world.audit import service as audit
from world.core import ranks
from world.core.errors import Refused
from world.core.words import counted
from world.logins import browser, gate, players
from world.present import notices

_MOST_CUTS = 4


def _closed(count: int, what: str) -> str:
    return f" That closed {counted(count, what)}." if count else ""


class CmdPassword(Command):
    """Change your password.

    Usage: @password <old>=<new>

    Your other connections are closed, and other browsers are signed out. If you have forgotten it, staff can set a
    new one. After a one-time password, give only the new one.

    Example: @password correct-horse-42=quiet-river-stone
    """

    key = "@password"
    help_category = "settings"
    holds_input = True

    def run(self) -> Deferred[Any]:
        if self.args and self.rhs is None and players.has_spent_password(self.account):
            return Deferred.fromCoroutine(self._set(self.args))
        if not self.lhs or not self.rhs:
            raise Refused("Type @password <old>=<new>.")
        return Deferred.fromCoroutine(self._change())

    async def _set(self, password: str) -> None:
        await players.set_password(self.account, password)
        ended = players.end_other_connections(self.account, self.session)
        self.reply(f"Your password is changed.{_closed(ended, 'other connection')}")
        if browser.is_browser(self.session):
            self.session.msg(ticket={"ticket": browser.issue_ticket(self.session)})
        notices.recount([self.caller])

    async def _change(self) -> None:
        # The old password may itself hold an equals sign.
        cuts = [index for index, sign in enumerate(self.args) if sign == "="][:_MOST_CUTS]
        for cut in cuts:
            async with gate.turns.taken(self.session.address):
                if await players.password_matches(self.account, self.args[:cut].strip()):
                    await self._set(self.args[cut + 1 :].strip())
                    return
        raise Refused("That is not your old password. Nothing has changed. Type @password <old>=<new>.")


class CmdNewPassword(StaffCommand):
    """Set a new password for a player who has lost theirs. It takes Admin rank.

    Usage: @newpassword <name>=<password>

    Their connections are closed, so tell them the password some other way.

    Example: @newpassword Bob=copper-kettle-song
    """

    key = "@newpassword"
    holds_input = True

    def run(self) -> Deferred[Any]:
        ranks.require_admin(self.caller)
        if not self.rhs:
            raise Refused("Type @newpassword <name>=<password>.")
        return Deferred.fromCoroutine(self._reset(self.junior(self.lhs), self.rhs))

    async def _reset(self, account: Any, password: str) -> None:
        await players.set_password(account, password)
        audit.record(self.account.key, f"reset the password of {account.key}")
        closed = _closed(players.end_other_connections(account), "connection")
        self.reply(f"{account.key}'s password is changed.{closed} They can choose their own with @password.")


class CmdPcreate(StaffCommand):
    """Make a player, even when the game is closed to newcomers.

    Usage: @pcreate <name>=<password>

    Example: @pcreate Eve=velvet-thunder-road
    """

    key = "@pcreate"
    holds_input = True

    def run(self) -> Deferred[Any]:
        self.require_staff()
        if not self.lhs or not self.rhs:
            raise Refused("Type @pcreate <name>=<password>.")
        return Deferred.fromCoroutine(self._create(self.lhs, self.rhs))

    async def _create(self, name: str, password: str) -> None:
        account = await players.create_player(name, password)
        audit.record(self.account.key, f"made the player {account.key}")
        self.reply(f"{account.key} is created, and can log in with connect {account.key} <password>.")
