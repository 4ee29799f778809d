"""A player's public profile."""

import re
from typing import Any

from commands.base import Command
from commands.people import finding
from commands.people.who import duration
from commands.staff import rank
from typeclasses import profile
from world.engine.errors import Refused
from world.engine.matching import fold, plain_signs
from world.engine.page import Block, Fields, Heading, Page, Text
from world.engine.words import capitalized
from world.present import markup

MOST_FIELDS = 20
LONGEST_VALUE = 2000
_FIELD = re.compile(r"\w[\w '-]{0,23}")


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
        account, own = finding.account_of(person), profile.load(person)
        facts = [("Rank", rank.rank_of(account)), ("Status", _status(person, account)), ("Doing", own.doing)]
        if person.location and person.location.access(self.caller, "view"):
            facts.append(("Where", person.location.key))
        if rank.is_admin(self.caller):
            facts.append(("Address", ", ".join(sorted({str(session.address) for session in person.sessions.all()}))))
        blocks: list[Block] = [Fields([(label, value) for label, value in facts if value])]
        if own.finger:
            blocks += [Heading("In their own words"), *(Fields([pair]) for pair in own.finger.items())]
        elif person == self.caller:
            blocks.append(Text("Add to this with +finger/set <field>=<text>."))
        return Page(person.key, blocks)

    def _set(self, field: str) -> None:
        field = capitalized(" ".join(field.split()))
        if self.rhs is None or not _FIELD.fullmatch(plain_signs(field)):
            raise Refused("Name a field of up to 24 letters, then its text, as in: +finger/set Pronouns=she/her")
        text = markup.plain(markup.prose(self.rhs)).strip()
        if len(text) > LONGEST_VALUE:
            raise Refused(f"A field holds {LONGEST_VALUE:,} characters, and that is {len(text):,}. Shorten it.")
        fields = dict(profile.load(self.caller).finger)
        field = next((known for known in fields if fold(known) == fold(field)), field)
        if text:
            fields[field] = text
        elif fields.pop(field, None) is None:
            raise Refused(f"You have no field called {field}. Type +finger to see yours.")
        if len(fields) > MOST_FIELDS:
            raise Refused(f"You have {MOST_FIELDS} fields, which is the limit. Remove one with +finger/set <field>=")
        profile.change(self.caller, finger=fields)
        self.reply(f"{field} is {'set' if text else 'removed'}. Type +finger to see your profile.")


def _status(person: Any, account: Any) -> str:
    if person.sessions.count():
        idle = duration(person.idle_time)
        return f"connected, idle {idle}" if idle else "connected"
    if account.db.FIRST_LOGIN or not account.last_login:
        return "has never connected"
    return f"last connected {account.last_login:%Y-%m-%d}"
