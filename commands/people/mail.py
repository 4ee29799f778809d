"""Letters that wait for their readers."""

from typing import Any

from twisted.internet.defer import Deferred

from commands.base import Command
from commands.people import finding
from commands.speech.lines import required
from typeclasses import mailbox, profile
from typeclasses.objects import literal
from world.engine.errors import Refused
from world.engine.matching import number
from world.engine.page import Fields, Page, Table, Text
from world.engine.words import listed
from world.logins.pacing import in_turns
from world.present import deliver, markup
from world.sheets.saving import saving

MOST_LETTERS = 200
LONGEST_SUBJECT = 80
LONGEST_LETTER = 32_000
_HOW_TO_SEND = "@mail <name>=<subject>/<text>"
_GONE = "Someone now gone"


class CmdMail(Command):
    """Send and read letters, which wait for people who are not connected.

    Usage: @mail
           @mail <number>
           @mail <names>=<subject>/<text>
           @mail/reply <number>=<text>
           @mail/forward <number>=<names>
           @mail/delete <numbers>

    A mailbox holds 200 letters. After a deletion, the later letters are numbered afresh.

    Example: @mail Bob=Friday/Shall we finish the duel then?
    Example: @mail me=Note/Buy more stakes.
    Example: @mail 1
    Example: @mail/forward 1=Bob
    Example: @mail/delete 1
    """

    key = "@mail"
    aliases = ("+mail", "mail")
    switches_allowed = ("list", "read", "send", "reply", "forward", "delete", "clear")
    help_category = "people"

    holds_input = True

    def run(self) -> Deferred[None] | None:
        if self.switch in ("delete", "clear"):
            return Deferred.fromCoroutine(self._delete())
        if self.switch == "reply":
            self._reply(self._letter(self.lhs))
        elif self.switch == "forward":
            self._forward(self._letter(self.lhs))
        elif self.switch == "send" or self.rhs is not None:
            subject, slash, body = (self.rhs or "").partition("/")
            if not slash:
                subject, body = "", subject
            self._send(finding.players(self.caller, self.lhs), subject, required(body.strip(), _HOW_TO_SEND))
        elif self.args and self.switch != "list":
            self._read(self._letter(self.args))
        else:
            self._list()
        return None

    def _envelopes(self, *typed: str) -> list[mailbox.Envelope]:
        held = mailbox.envelopes(self.account)
        if not held:
            raise Refused(f"You have no letters. To send one, type {_HOW_TO_SEND}.")
        return list(dict.fromkeys(held[number(each, "A letter's number", 1, len(held)) - 1] for each in typed))

    def _letter(self, typed: str) -> Any:
        return mailbox.opened(*self._envelopes(typed))

    def _list(self) -> None:
        letters = mailbox.envelopes(self.account)
        unread = mailbox.unread_ids(self.account)
        rows = [
            (str(place), letter.sender or _GONE, f"{letter.sent:%Y-%m-%d}", letter.subject)
            for place, letter in enumerate(letters, 1)
        ]
        marked = [index for index, letter in enumerate(letters) if letter.id in unread]
        advice = "Type @mail <number> to read one." if letters else "You have no letters."
        table = Table(("Letter", "From", "Date", "Subject"), rows, marked, "unread")
        self.show(Page("Your mail", [table, Text(f"{advice} To send, type {_HOW_TO_SEND}.")]))

    def _read(self, letter: Any) -> None:
        facts = Fields([("From", _sender(letter)), ("Sent", f"{letter.date_created:%Y-%m-%d %H:%M} UTC")])
        self.show(Page(letter.header, [facts]))
        deliver.in_pieces(self.session, map(markup.prose, [letter.message]))
        self.reply(f"To answer, type @mail/reply {self.args}=<text>.")
        mailbox.mark_read(letter)

    def _reply(self, letter: Any) -> None:
        author = letter.senders[0].own_character if letter.senders else None
        if author is None:
            raise Refused("Whoever sent that letter has left the game. Type @mail for the list.")
        self._send([author], _tagged("Re: ", letter.header), required(self.rhs, "@mail/reply 1=Thank you."))

    def _forward(self, letter: Any) -> None:
        body = f"{_sender(letter).replace('%', '%%')} wrote:%r{letter.message}"
        self._send(finding.players(self.caller, self.rhs or ""), _tagged("Fwd: ", letter.header), body)

    async def _delete(self) -> None:
        doomed = self._envelopes(*self.args.replace(",", " ").split() or [""])
        subjects = listed((letter.subject for letter in doomed), limit=5)
        async for some in in_turns(doomed):
            with saving():
                mailbox.delete(some)
        self.reply(f"Deleted: {subjects}. Type @mail for the new numbers.")

    def _send(self, people: list[Any], subject: str, body: str) -> None:
        subject = " ".join(markup.clean(subject).split()) or "No subject"
        if len(subject) > LONGEST_SUBJECT:
            raise Refused(f"A subject, before the first /, holds {LONGEST_SUBJECT} characters. Type {_HOW_TO_SEND}.")
        if len(body) > LONGEST_LETTER:
            raise Refused(f"A letter holds {LONGEST_LETTER:,} characters. Send it in parts.")
        accounts = [finding.account_of(person) for person in people]
        held = mailbox.counts(accounts)
        for person, account in zip(people, accounts, strict=True):
            if profile.blocks(person, self.caller):
                raise Refused(f"{person.key} is not taking messages from you. Nothing was sent.")
            if held[account.id] >= MOST_LETTERS:
                raise Refused(f"{person.key}'s mailbox is full. Nothing was sent. Try page {person.key}=<text>.")
        with saving():
            mailbox.post(self.account, accounts, subject, body)
        self.reply(f"Your letter to {listed(person.key for person in people)} is sent.")
        for person, account in zip(people, accounts, strict=True):
            person.msg(literal(f"New mail from {self.caller.key}. Type @mail {held[account.id] + 1} to read it."))


def _sender(letter: Any) -> str:
    return str(letter.senders[0].key) if letter.senders else _GONE


def _tagged(tag: str, subject: str) -> str:
    return (tag + subject.removeprefix(tag))[:LONGEST_SUBJECT]
