"""Letters that wait for their readers."""

from typing import Any

from commands.base import Command
from world.core import zones
from world.core.page import Fields, Page, Table, Text
from world.core.words import listed
from world.mail import service
from world.people import finding
from world.present import deliver, markup
from world.present.speech import as_plain


class CmdMail(Command):
    """Send and read letters, which wait for people who are not connected.

    Usage: @mail
           @mail <number>
           @mail <names>=<subject>/<text>
           @mail/reply <number>=<text>
           @mail/forward <number>=<names>
           @mail/delete <numbers>
           @mail/start <names>=<subject>

    A mailbox holds 200 letters. After a deletion, the later letters are numbered afresh. /start begins a letter of
    several paragraphs: type -<text> for each, and -- to send it. @mail/proof shows it and @mail/abort drops it.

    Example: @mail Bob=Friday/Shall we finish the duel then?
    Example: @mail me=Note/Buy more stakes.
    Example: @mail 1
    Example: @mail/forward 1=Bob
    Example: @mail/delete 1
    """

    key = "@mail"
    aliases = ("+mail", "mail")
    later_switches = ("start", "proof", "abort")
    switches_allowed = ("list", "read", "send", "reply", "forward", "delete", "clear", *later_switches)
    help_category = "people"

    def run(self) -> None:
        if self.switch in ("delete", "clear"):
            self._delete()
        elif self.switch == "reply":
            self._sent([service.reply(self.caller, self._letter(), self.rhs or "")])
        elif self.switch == "forward":
            letter, people = self._letter(), finding.players(self.caller, self.rhs or "")
            service.forward(self.caller, letter, people)
            self._sent(people)
        elif self.switch in self.later_switches:
            getattr(self, f"_{self.switch}")()
        elif self.switch == "send" and not self.args:
            self._sent(service.send_draft(self.caller))
        elif self.switch == "send" or self.rhs is not None:
            self._send()
        elif self.args and self.switch != "list":
            self._read()
        else:
            self._list()

    def _start(self) -> None:
        people = finding.players(self.caller, self.lhs)
        kept = "It keeps what you had written. " * service.start_draft(self.caller, people, self.rhs or "")
        self.reply(f"You are writing to {listed(person.key for person in people)}. {kept}{service.DESK.advice}")

    def _proof(self) -> None:
        draft = service.DESK.open(self.caller)
        readers = Fields([("To", listed(person.key for person in finding.by_ids(draft.to)))])
        self.show(Page(draft.subject, [readers, Text(as_plain(draft.text)), Text(service.DESK.advice)]))

    def _abort(self) -> None:
        service.DESK.drop(self.caller)
        self.reply("The letter is thrown away.")

    def _letter(self) -> Any:
        return service.numbered(self.caller, self.lhs)[0]

    def _list(self) -> None:
        letters = service.letters(self.caller)
        rows = [
            (str(place), letter.sender_name, zones.on_calendar(letter.sent, self.zone), letter.subject)
            for place, letter in enumerate(letters, 1)
        ]
        marked = [index for index, letter in enumerate(letters) if not letter.read]
        advice = "Type @mail <number> to read one." if letters else "You have no letters."
        table = Table(("Letter", "From", "Date", "Subject"), rows, marked, "unread")
        self.show(Page("Your mail", [table, Text(f"{advice} To send, type {service.HOW_TO_SEND}.")]))

    def _read(self) -> None:
        letter = self._letter()
        facts = Fields([("From", letter.sender_name), ("Sent", zones.on_clock(letter.sent, self.zone))])
        self.show(Page(letter.subject, [facts]))
        deliver.in_pieces(self.session, map(markup.prose, [letter.body]))
        self.reply(f"To answer, type @mail/reply {self.args}=<text>.")
        service.mark_read(self.caller, letter)

    def _delete(self) -> None:
        doomed = service.numbered(self.caller, *self.args.replace(",", " ").split() or [""])
        service.delete(self.caller, doomed)
        self.reply(f"Deleted: {listed((each.subject for each in doomed), limit=5)}. Type @mail for the new numbers.")

    def _send(self) -> None:
        people, (subject, slash, body) = finding.players(self.caller, self.lhs), (self.rhs or "").partition("/")
        service.send(self.caller, people, subject if slash else "", (body if slash else subject).strip())
        self._sent(people)

    def _sent(self, people: list[Any]) -> None:
        self.reply(f"Your letter to {listed(person.key for person in people)} is sent.")


class CmdParagraph(Command):
    """Add a paragraph to the letter that you are writing, or send it.

    Usage: -<text>
           --

    Example: @mail/start Bob=Plans
    Example: -First, the harbor.
    Example: --
    """

    key = "-"
    help_category = "people"

    def run(self) -> None:
        if self.raw_args.rstrip() == "-":
            self.reply(f"Your letter to {listed(person.key for person in service.send_draft(self.caller))} is sent.")
        else:
            length = service.DESK.add(self.caller, self.args)
            self.reply(f"Added: {length:,} characters so far. Type -<text> for more, or -- to send it.")
