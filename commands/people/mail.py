"""Letters that wait for their readers."""

from typing import Any

from commands.base import Command
from commands.people import finding
from commands.speech.lines import required
from typeclasses import mailbox, profile
from typeclasses.objects import literal
from world.engine.errors import Refused
from world.engine.matching import number
from world.engine.page import Fields, Page, Table, Text
from world.engine.words import listed
from world.present import markup
from world.sheets.saving import saving

MOST_LETTERS = 200
LONGEST_SUBJECT = 80
LONGEST_LETTER = 32_000
_HOW_TO_SEND = "@mail <name>=<subject>/<text>"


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

    def run(self) -> None:
        if self.switch == "reply":
            self._reply(self._letter(self.lhs))
        elif self.switch == "forward":
            self._forward(self._letter(self.lhs))
        elif self.switch in ("delete", "clear"):
            self._delete()
        elif self.switch == "send" or self.rhs is not None:
            subject, slash, body = (self.rhs or "").partition("/")
            if not slash:
                subject, body = "", subject
            self._send(finding.players(self.caller, self.lhs), subject, required(body.strip(), _HOW_TO_SEND))
        elif self.args and self.switch != "list":
            self._read(self._letter(self.args))
        else:
            self._list()

    def _letter(self, typed: str) -> Any:
        letters = mailbox.letters(self.account)
        if not letters:
            raise Refused(f"You have no letters. To send one, type {_HOW_TO_SEND}.")
        return letters[number(typed, "A letter's number", 1, len(letters)) - 1]

    def _list(self) -> None:
        letters = mailbox.letters(self.account)
        unread = mailbox.unread_ids(self.account)
        rows = [
            (str(place), _sender(letter), f"{letter.date_created:%Y-%m-%d}", letter.header)
            for place, letter in enumerate(letters, 1)
        ]
        marked = [index for index, letter in enumerate(letters) if letter.id in unread]
        advice = "Type @mail <number> to read one." if letters else "You have no letters."
        table = Table(("Letter", "From", "Date", "Subject"), rows, marked, "unread")
        self.show(Page("Your mail", [table, Text(f"{advice} To send, type {_HOW_TO_SEND}.")]))

    def _read(self, letter: Any) -> None:
        facts = Fields([("From", _sender(letter)), ("Sent", f"{letter.date_created:%Y-%m-%d %H:%M} UTC")])
        self.show(Page(letter.header, [facts]))
        self.msg(markup.prose(letter.message))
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

    def _delete(self) -> None:
        numbers = dict.fromkeys(self.args.replace(",", " ").split() or [""])
        self._letter(next(iter(numbers)))
        letters = mailbox.letters(self.account)
        doomed = dict.fromkeys(letters[number(each, "A letter's number", 1, len(letters)) - 1] for each in numbers)
        subjects = listed((letter.header for letter in doomed), limit=5)
        with saving():
            for letter in doomed:
                letter.delete()
        self.reply(f"Deleted: {subjects}. Type @mail for the new numbers.")

    def _send(self, people: list[Any], subject: str, body: str) -> None:
        subject = " ".join(markup.clean(subject).split()) or "No subject"
        if len(subject) > LONGEST_SUBJECT:
            raise Refused(f"A subject, before the first /, holds {LONGEST_SUBJECT} characters. Type {_HOW_TO_SEND}.")
        if len(body) > LONGEST_LETTER:
            raise Refused(f"A letter holds {LONGEST_LETTER:,} characters. Send it in parts.")
        accounts = [finding.account_of(person) for person in people]
        for person, account in zip(people, accounts, strict=True):
            if profile.blocks(person, self.caller):
                raise Refused(f"{person.key} is not taking messages from you. Nothing was sent.")
            if mailbox.count(account) >= MOST_LETTERS:
                raise Refused(f"{person.key}'s mailbox is full. Nothing was sent. Try page {person.key}=<text>.")
        with saving():
            for account in accounts:
                mailbox.post(self.account, account, subject, body)
        self.reply(f"Your letter to {listed(person.key for person in people)} is sent.")
        for person, account in zip(people, accounts, strict=True):
            person.msg(literal(f"New mail from {self.caller.key}. Type @mail {mailbox.count(account)} to read it."))


def _sender(letter: Any) -> str:
    return str(letter.senders[0].key) if letter.senders else "Someone now gone"


def _tagged(tag: str, subject: str) -> str:
    return (tag + subject.removeprefix(tag))[:LONGEST_SUBJECT]
