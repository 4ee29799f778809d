"""Who is on staff."""

from typing import Any

from django.db.models import Q
from evennia.accounts.models import AccountDB
from evennia.comms.models import ChannelDB
from evennia.utils import logger

from commands.people import finding
from commands.speech.channels import ChannelCommand
from commands.staff import rank
from typeclasses.channels import STAFF_CHANNEL
from typeclasses.objects import literal
from world.engine.errors import Refused
from world.engine.matching import match
from world.engine.page import Page, Table, Text


class CmdStaff(ChannelCommand):
    """List the staff. Staff also use it to talk on their channel and to give rank.

    Usage: +staff
           +staff <text>
           +staff/add <name>[=builder|admin|developer]
           +staff/remove <name>

    A Builder builds, referees any fight and edits sheets. An Admin also resets passwords, bans, and makes Builders. A
    Developer also runs the server and makes Admins. You can give only a rank below your own.

    Example: +staff
    """

    key = "+staff"
    aliases = ("+wizards",)
    switches_allowed = ("add", "remove")
    help_category = "people"

    def run(self) -> None:
        if self.switch:
            rank.require_admin(self.caller)
            self._set_rank(match(self.rhs or "Builder", rank.GRANTED, "rank") if self.switch == "add" else rank.PLAYER)
        elif not self.args:
            self._list()
        elif self.is_staff:
            self.talk(self.channel(STAFF_CHANNEL), self.args)
        else:
            raise Refused("Only staff can talk on the Staff channel. Type +staff alone to see whom to page or @mail.")

    def _list(self) -> None:
        ranked = Q(db_tags__db_tagtype="permission", db_tags__db_key__iregex=f"^({'|'.join(rank.GRANTED)})s?$")
        staff = AccountDB.objects.filter(ranked | Q(is_superuser=True)).distinct().order_by("username")
        rows = [(each.key, rank.rank_of(each), "connected" if each.sessions.count() else "away") for each in staff]
        advice = Text("Reach them with page <name>=<text> or @mail <name>=<subject>/<text>.")
        self.show(Page("Staff", [Table(("Name", "Rank", "Status"), rows), advice]))

    def _set_rank(self, wanted: str) -> None:
        person = finding.player_in_full(self.caller, self.lhs)
        account = finding.account_of(person)
        rank.require_above(self.account, account)
        if not rank.outranks(self.account, wanted):
            raise Refused(f"You can give only a rank below your own, which is {rank.rank_of(self.account)}.")
        if rank.rank_of(account) == wanted:
            raise Refused(f"{person.key} already has {wanted} rank. Type +staff for the list.")
        for holder in (account, person):
            holder.permissions.remove([name + ending for name in rank.GRANTED for ending in ("", "s")])
        account.permissions.add(wanted)
        _keep_channel(account, wanted != rank.PLAYER)
        logger.log_sec(f"{self.account.key} gave {account.key} the rank {wanted}.")
        self.reply(f"{person.key} now has {wanted} rank.")
        person.msg(literal(f"{self.caller.key} gives you {wanted} rank. Type +help to see your commands."))


def _keep_channel(account: Any, is_staff: bool) -> None:
    for channel in ChannelDB.objects.filter(db_key=STAFF_CHANNEL):
        if is_staff:
            channel.connect(account)
        else:
            channel.disconnect(account)
