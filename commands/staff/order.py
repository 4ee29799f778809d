"""Keeping order: announcements, boots and bans."""

from typing import Any

import evennia
from django.utils import timezone

from commands.base import Command
from typeclasses import bans
from world.audit import service as audit
from world.core import ranks
from world.core.errors import Refused
from world.core.matching import match
from world.core.online import connected
from world.core.page import Page, Table, Text
from world.core.words import counted
from world.people import finding
from world.present import markup
from world.present.speech import framed, required

LONGEST_REASON = 200


class StaffCommand(Command):
    help_category = "staff tools"
    staff_only = True

    def junior(self, name: str) -> Any:
        """The account of a player of lower rank, on whom an admin may act."""
        account = finding.account_of(finding.player_in_full(self.caller, name))
        ranks.require_above(self.account, account)
        return account


def _hang_up(sessions: list[Any], words: str, reason: str) -> None:
    for session in sessions:
        session.msg(text=markup.escape(f"{words} Reason: {reason}" if reason else words))
        evennia.SESSION_HANDLER.disconnect(session)


class CmdWall(StaffCommand):
    """Make an announcement to everyone who is connected.

    Usage: @wall <text>

    Example: @wall The game reloads in five minutes.
    """

    key = "@wall"

    def run(self) -> None:
        self.require_staff()
        marked = framed(f"Announcement from {self.caller.key}: ", required(self.args, "@wall Reload soon."))
        for listener in connected():
            listener.msg(marked)


class CmdBoot(StaffCommand):
    """Disconnect a player, who can come straight back. It takes Admin rank.

    Usage: @boot <name>[=<reason>]

    Example: @boot Dee=Your client is looping.
    """

    key = "@boot"

    def run(self) -> None:
        ranks.require_admin(self.caller)
        account = self.junior(self.lhs)
        if not account.sessions.count():
            raise Refused(f"{account.key} is not connected. Type +who to see who is.")
        _hang_up(list(account.sessions.all()), "Staff have disconnected you.", self.rhs or "")
        audit.record(self.account.key, f"booted {account.key}")
        self.reply(f"{account.key} is disconnected.")


class CmdBan(StaffCommand):
    """Keep a player or an address out of the game. It takes Admin rank.

    Usage: @ban
           @ban <name>[=<reason>]
           @ban <address or range>[=<reason>]
           @unban <name or address>

    A ban disconnects whoever it covers, and deletes nothing. Alone, @ban lists the bans. +finger shows you a connected
    player's address.

    Example: @ban Dee=Harassment
    Example: @ban 203.0.113.0/24=Spam
    Example: @unban Dee
    """

    key = "@ban"
    aliases = ("@unban", "@bans")

    def run(self) -> None:
        ranks.require_admin(self.caller)
        if not self.args:
            rows = [(ban.target, ban.by, ban.date, ban.reason) for ban in bans.load()]
            advice = "Type @unban <name or address> to lift one." if rows else "None. Type +help @ban to see how."
            self.show(Page("Bans", [Table(("Banned", "By", "Date", "Reason"), rows), Text(advice)]))
        elif self.cmdstring == "@unban":
            self._lift()
        else:
            self._impose()

    def _impose(self) -> None:
        site, reason = bans.site(self.lhs), markup.clean(self.rhs or "")
        if not site and self.lhs[:1].isdigit():
            raise Refused("That is not an address. Type one like 203.0.113.7, or a range like 203.0.113.0/24.")
        if len(reason) > LONGEST_REASON:
            raise Refused(f"A reason holds {LONGEST_REASON} characters. Type a shorter one.")
        target = site or self.junior(self.lhs).key
        ban = bans.Ban(target, bool(site), self.caller.key, f"{timezone.now():%Y-%m-%d}", reason)
        covered = [each for each in evennia.SESSION_HANDLER.values() if ban.covers(each.uname or "", each.address)]
        for session in covered:
            if session.account and not ranks.outranks(self.account, ranks.rank_of(session.account)):
                raise Refused(f"That would shut out {session.account.key}. Ban a name, or a narrower range.")
        bans.save([*(each for each in bans.load() if each.target != target), ban])
        _hang_up(covered, "Staff have banned you from this game.", reason)
        audit.record(self.account.key, f"banned {target}")
        self.reply(f"{target} is banned; {counted(len(covered), 'connection')} closed. To undo it: @unban {target}")

    def _lift(self) -> None:
        standing = bans.load()
        hint = "Type @ban for the list."
        target = match(bans.site(self.args) or self.args, (ban.target for ban in standing), "ban", hint)
        bans.save([ban for ban in standing if ban.target != target])
        audit.record(self.account.key, f"lifted the ban on {target}")
        self.reply(f"{target} is no longer banned.")
