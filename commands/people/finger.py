"""A player's public profile."""

from typing import Any

from commands.base import Command
from world.core import ranks
from world.core.errors import Refused
from world.core.matching import fold
from world.core.page import Block, Fields, Heading, Page, Text
from world.core.words import duration
from world.people import finding, service


class CmdFinger(Command):
    """Read someone's profile, or write your own.

    Usage: +finger [<name>]
           +finger/set <field>=<text>
           &<field> me=<text>

    Choose any fields that you like, up to 20. Setting one to nothing removes it.

    Example: +finger Bob
    Example: +finger/set Pronouns=she/her
    Example: &hours me=Evenings, US Eastern
    """

    key = "+finger"
    aliases = ("finger", "&")
    switches_allowed = ("set",)
    help_category = "people"

    def run(self) -> None:
        if self.cmdstring == "&":
            field, _, owner = self.lhs.partition(" ")
            if fold(owner) not in ("me", fold(self.caller.key)):
                raise Refused("There is no softcode here. & only sets your +finger fields, as in: &hours me=Evenings")
            self._set(field)
        elif self.switch:
            self._set(self.lhs)
        else:
            self.show(self._page(finding.player(self.caller, self.args or "me")))

    def _page(self, person: Any) -> Page:
        account, own = finding.account_of(person), service.fields(person)
        facts = [
            ("Rank", ranks.rank_of(account)),
            ("Status", _status(person, account)),
            ("Doing", service.doing(person)),
        ]
        if person.location and person.location.access(self.caller, "view"):
            facts.append(("Where", person.location.key))
        if ranks.is_admin(self.caller):
            facts.append(("Address", ", ".join(sorted({str(session.address) for session in person.sessions.all()}))))
        blocks: list[Block] = [Fields([(label, value) for label, value in facts if value])]
        if own:
            blocks += [Heading("In their own words"), *(Fields([pair]) for pair in own.items())]
        elif person == self.caller:
            blocks.append(Text("Add to this with +finger/set <field>=<text>."))
        return Page(person.key, blocks)

    def _set(self, field: str) -> None:
        if self.rhs is None:
            raise Refused(service.HOW_TO_SET)
        field, text = service.set_field(self.caller, field, self.rhs)
        self.reply(f"{field} is {'set' if text else 'removed'}. Type +finger to see your profile.")


def _status(person: Any, account: Any) -> str:
    if person.sessions.count():
        idle = duration(person.idle_time)
        return f"connected, idle {idle}" if idle else "connected"
    if account.db.FIRST_LOGIN or not account.last_login:
        return "has never connected"
    return f"last connected {account.last_login:%Y-%m-%d}"
