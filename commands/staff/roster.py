"""Who is on staff, and who plays."""

from typing import Any

from commands.base import Command
from commands.staff.order import StaffCommand
from world.audit import service as audit
from world.channels import service as channels
from world.core import ranks, zones
from world.core.errors import Refused
from world.core.leaves import page_number
from world.core.matching import fold, is_number, match
from world.core.page import Page, Table, Text
from world.people import alts, finding
from world.sheets import approval
from world.staff import service


class CmdStaff(Command):
    """List the staff. Staff also use it to talk on their channel, to give rank and to hand the game over.

    Usage: +staff
           +staff <text>
           +staff/add <name>[=builder|admin|developer]
           +staff/remove <name>
           +staff/log [<page>]
           +staff/owner <name>|none
           +staff/accept
           +staff/decline

    A Builder builds, referees fights and edits sheets. An Admin also resets passwords, bans, and makes Builders. A
    Developer also runs the server and makes Admins. You can give only a rank below your own. The log has each use of
    staff's powers over people. The owner can offer the game to someone, who has 7 days to accept it.

    Example: +staff
    """

    key = "+staff"
    aliases = ("+wizards",)
    later_switches = ("log", "owner", "accept", "decline")
    switches_allowed = ("add", "remove", *later_switches)
    help_category = "people"

    def run(self) -> None:
        if self.switch:
            getattr(self, f"_{self.switch}")()
        elif not self.args:
            self._list()
        elif self.is_staff:
            channels.talk(self.caller, channels.named(self.caller, channels.STAFF_CHANNEL), self.args)
        else:
            raise Refused("Only staff can talk on the Staff channel. Type +staff alone to see whom to page or @mail.")

    def _list(self) -> None:
        rows = [
            (each.key, ranks.rank_of(each), "connected" if each.sessions.count() else "away")
            for each in service.staff()
        ]
        advice = Text("Reach them all with +request <title>=<text>, or one with page <name>=<text>.")
        self.show(Page("Staff", [Table(("Name", "Rank", "Status"), rows), advice]))

    def _add(self) -> None:
        ranks.require_admin(self.caller)
        self._set_rank(match(self.rhs or "Builder", ranks.GRANTED, "rank"))

    def _remove(self) -> None:
        ranks.require_admin(self.caller)
        self._set_rank(ranks.PLAYER)

    def _set_rank(self, wanted: str) -> None:
        person = finding.player_in_full(self.caller, self.lhs)
        service.set_rank(self.caller, person, wanted)
        self.reply(f"{person.key} now has {wanted} rank.")

    def _log(self) -> None:
        leaf = audit.entries(self.person, page_number(self.args))
        rows = [(zones.on_calendar(entry.at, self.zone), entry.text) for entry in leaf.rows]
        advice = f"The newest is first.{leaf.onward('+staff/log {}')}" if rows else "Nothing is logged yet."
        self.show(Page("Staff log", [Table(("Date", "What happens"), rows), Text(advice)]))

    def _owner(self) -> None:
        if fold(self.args) == "none":
            return self._decline()
        heir = finding.player_in_full(self.caller, self.args)
        service.offer_game(self.caller, heir)
        self.reply(
            f"The game is {heir.key}'s if they type +staff/accept within {service.OFFER_DAYS} days, and you will be a "
            "Developer. To take the offer back, type +staff/owner none."
        )
        return None

    def _accept(self) -> None:
        self.reply(f"You own the game now, and {service.accept_game(self.caller).key} has Developer rank.")

    def _decline(self) -> None:
        service.call_off(self.caller)
        self.reply("The offer of the game is called off.")


class CmdPlayers(StaffCommand):
    """List every character, connected or not.

    Usage: +players [<start of a name>][=<page>]

    Example: +players
    Example: +players b
    """

    key = "+players"

    def run(self) -> None:
        start, page = ("", self.args) if is_number(self.args) else (self.lhs, self.rhs)
        leaf = service.roll(self.caller, start, page_number(page))
        characters = {each: character for each in leaf.rows if (character := each.own_character)}
        sheets = approval.standings([each.id for each in characters.values()])
        rows = [
            (
                account.key,
                ranks.rank_of(account),
                self._last_on(account),
                sheets.get(character.id, ""),
                ", ".join(each.key for each in alts.of(character)),
            )
            for account, character in characters.items()
        ]
        advice = "Type +finger <name> for one of them." if rows else "No name begins so. Type +players for all."
        table = Table(("Name", "Rank", "Last on", "Sheet", "Alts"), rows)
        self.show(Page("Players", [table, Text(advice + leaf.onward(f"+players {start}={{}}"))]))

    def _last_on(self, account: Any) -> str:
        if account.sessions.count():
            return "now"
        return "never" if finding.is_newcomer(account) else zones.on_calendar(account.last_login, self.zone)
