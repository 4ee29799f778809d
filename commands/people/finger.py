"""A player's public profile."""

from typing import Any

from commands.base import Command
from world.core import ranks
from world.core.errors import Refused
from world.core.matching import fold
from world.core.page import Block, Fields, Heading, Page, Text
from world.core.words import duration
from world.people import finding, presence, profiles, service
from world.present.addresses import web_address


class CmdFinger(Command):
    """Read someone's profile, or write your own.

    Usage: +finger [<name>]
           +finger/set <field>=<text>
           &<field> me=<text>

    Choose any fields that you like, up to 20. Setting one to nothing removes it. Only players can read them, until you
    put one on the open web with +profile. Staff set or clear someone else's with +finger/set <name>/<field>=<text>.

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
        account, own = finding.account_of(person), profiles.dossier(self.person, person)
        facts = [
            ("Alias", own.alias),
            ("Rank", ranks.rank_of(account)),
            ("Status", _status(person, account)),
            ("Doing", service.doing(person)),
            ("AFK", presence.afk(person)),
        ]
        facts.append(("Where", finding.where(person, self.caller)))
        if ranks.is_admin(self.caller):
            facts.append(("Address", ", ".join(sorted({str(session.address) for session in person.sessions.all()}))))
        blocks: list[Block] = [Fields([(label, value) for label, value in facts if value])]
        blocks.append(Fields([("Page", web_address(profiles.address(person.key)))]))
        if own.fields:
            blocks += [Heading("In their own words"), *(Fields([pair]) for pair in own.fields)]
        elif person == self.caller:
            blocks.append(Text("Add to this with +finger/set <field>=<text>."))
        if own.relationships:
            blocks += [Heading("Relationships"), *(Fields([pair]) for pair in own.relationships)]
        return Page(person.key, blocks)

    def _set(self, field: str) -> None:
        if self.rhs is None:
            raise Refused(service.HOW_TO_SET)
        name, _, field = field.rpartition("/")
        owner = finding.player(self.caller, name) if name else self.caller
        if owner == self.caller:
            field, text = service.set_field(owner, field, self.rhs)
            self.reply(f"{field} is {'set' if text else 'removed'}. Type +finger to see your profile.")
        else:
            field, text = profiles.set_field_of(self.caller, owner, field, self.rhs)
            self.reply(f"{owner.key}'s {field} is {'set' if text else 'removed'}. That is in +staff/log.")


def _status(person: Any, account: Any) -> str:
    if person.sessions.count():
        idle = duration(person.idle_time)
        return f"connected, idle {idle}" if idle else "connected"
    if finding.is_newcomer(account):
        return "has never connected"
    return f"last connected {account.last_login:%Y-%m-%d}"
