"""Who is on staff."""

from typing import Any

from django.db.models import Q
from evennia.accounts.models import AccountDB
from evennia.comms.models import ChannelDB
from evennia.utils import logger

from commands.base import Command
from world.channels import service as channels
from world.core import ranks
from world.core.errors import Refused
from world.core.matching import match
from world.core.page import Page, Table, Text
from world.people import finding
from world.present.markup import literal


class CmdStaff(Command):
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
            ranks.require_admin(self.caller)
            self._set_rank(
                match(self.rhs or "Builder", ranks.GRANTED, "rank") if self.switch == "add" else ranks.PLAYER
            )
        elif not self.args:
            self._list()
        elif self.is_staff:
            channels.talk(self.caller, channels.named(self.caller, channels.STAFF_CHANNEL), self.args)
        else:
            raise Refused("Only staff can talk on the Staff channel. Type +staff alone to see whom to page or @mail.")

    def _list(self) -> None:
        ranked = Q(db_tags__db_tagtype="permission", db_tags__db_key__iregex=f"^({'|'.join(ranks.GRANTED)})s?$")
        staff = AccountDB.objects.filter(ranked | Q(is_superuser=True)).distinct().order_by("username")
        rows = [(each.key, ranks.rank_of(each), "connected" if each.sessions.count() else "away") for each in staff]
        advice = Text("Reach them with page <name>=<text> or @mail <name>=<subject>/<text>.")
        self.show(Page("Staff", [Table(("Name", "Rank", "Status"), rows), advice]))

    def _set_rank(self, wanted: str) -> None:
        person = finding.player_in_full(self.caller, self.lhs)
        account = finding.account_of(person)
        ranks.require_above(self.account, account)
        if not ranks.outranks(self.account, wanted):
            raise Refused(f"You can give only a rank below your own, which is {ranks.rank_of(self.account)}.")
        if ranks.rank_of(account) == wanted:
            raise Refused(f"{person.key} already has {wanted} rank. Type +staff for the list.")
        for holder in (account, person):
            holder.permissions.remove([name + ending for name in ranks.GRANTED for ending in ("", "s")])
        account.permissions.add(wanted)
        _keep_channel(account, wanted != ranks.PLAYER)
        logger.log_sec(f"{self.account.key} gave {account.key} the rank {wanted}.")
        self.reply(f"{person.key} now has {wanted} rank.")
        person.msg(literal(f"{self.caller.key} gives you {wanted} rank. Type +help to see your commands."))


def _keep_channel(account: Any, is_staff: bool) -> None:
    for channel in ChannelDB.objects.filter(db_key=channels.STAFF_CHANNEL):
        if is_staff:
            channel.connect(account)
        else:
            channel.disconnect(account)
