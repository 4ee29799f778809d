"""What is coming up."""

from datetime import datetime

from django.utils import timezone

from commands.base import Command
from world.calendar import dates, service
from world.calendar.models import Occasion
from world.core import zones
from world.core.errors import Refused
from world.core.leaves import leaf_of, page_number
from world.core.page import Fields, Page, Table, Text
from world.core.words import listed
from world.present.speech import as_plain

_HOW = "+event/create <title>=<date and time>/<text>"


class CmdEvent(Command):
    """See what is coming up, sign up, and arrange events of your own.

    Usage: +events[/past] [<page>]
           +event <number>
           +event/signup <number>
           +event/withdraw <number>
           +event/create[/private] <title>=<date and time>/<text>
           +event/time|title|edit <number>=<new time, title or text>
           +event/private|public <number>
           +event/cancel <number>

    Times are typed and shown in your +timezone. Those who sign up are reminded a day before, an hour before and at the
    start. An event is on the open web unless it is private. /cancel calls off one that you host, and withdraws you from
    anyone else's. You can host 20.

    Example: +event/create Harbor Ball=2030-01-15 20:00/Masks are required.
    Example: +events
    Example: +event/signup 1
    Example: +event/time 1=16 Jan 2030 8pm
    Example: +event/cancel 1
    """

    key = "+event"
    aliases = ("+events", "+calendar")
    switches_allowed = ("create", "signup", "withdraw", "cancel", "time", "title", "edit", "private", "public", "past")
    help_category = "people"

    def run(self) -> None:
        if "create" in self.switches:
            self._create()
        elif self.switch == "past" or not (self.switch or (self.args and self.cmdstring == "+event")):
            self._list()
        else:
            getattr(self, f"_{self.switch or 'read'}")(service.numbered(self.person, self.lhs))

    def _when(self, occasion: Occasion) -> str:
        return zones.on_clock(occasion.starts, self.zone)

    def _moment(self, typed: str) -> datetime:
        return dates.moment(typed, self.zone, timezone.now())

    @property
    def _zone_advice(self) -> str:
        return " Type +timezone <city> for times on your own clock." * (self.zone == zones.UTC)

    def _list(self) -> None:
        leaf = leaf_of((service.past if self.switch else service.upcoming)(self.person), page_number(self.args))
        rows = [(str(each.pk), each.title, self._when(each), each.host_name) for each in leaf.rows]
        own = service.signed_up_for(self.person, leaf.rows)
        marked = [index for index, each in enumerate(leaf.rows) if each.pk in own]
        advice = "Type +event <number> to read one." if rows else "There are none."
        advice += f" To arrange one, type {_HOW}.{self._zone_advice}"
        advice += leaf.onward("+events/past {}" if self.switch else "+events {}")
        table = Table(("Event", "Title", "When", "Host"), rows, marked, "signed up")
        self.show(Page("Past events" if self.switch else "Events", [table, Text(advice)]))

    def _read(self, occasion: Occasion) -> None:
        guests = service.guests(self.person, occasion)
        facts = [("When", "cancelled" if occasion.cancelled else self._when(occasion)), ("Host", occasion.host_name)]
        facts.append(("Seen by", "players" if occasion.private else "anyone, on the website"))
        how = "withdraw" if self.caller.id in guests else "signup"
        advice = "" if occasion.cancelled else f" Type +event/{how} {occasion.pk}.{self._zone_advice}"
        coming = Text(f"Signed up: {listed(guests.values()) or 'nobody'}.{advice}")
        self.show(Page(f"Event {occasion.pk}: {occasion.title}", [Fields(facts), Text(occasion.text), coming]))
        service.mark_read(self.caller, occasion)

    def _create(self) -> None:
        if not self.rhs:
            raise Refused(f"Type {_HOW}, as in: +event/create Harbor Ball=friday 8pm/Masks are required.")
        when, text = dates.split_off_text(self.rhs)
        made = service.create(
            self.person, self.lhs, self._moment(when), as_plain(text), private="private" in self.switches
        )
        seen = (
            "Only players see it."
            if made.private
            else f"It is on the open web, unless you type +event/private {made.pk}."
        )
        self.reply(f"That is event {made.pk}, on {self._when(made)}. {seen}{self._zone_advice}")

    def _signup(self, occasion: Occasion) -> None:
        service.sign_up(self.person, occasion)
        self.reply(f"You are signed up for {occasion.title}, on {self._when(occasion)}, and will be reminded.")

    def _withdraw(self, occasion: Occasion) -> None:
        service.withdraw(self.person, occasion)
        self.reply(f"You are no longer signed up for {occasion.title}.")

    def _cancel(self, occasion: Occasion) -> None:
        if service.call_off(self.person, occasion):
            self.reply(f"{occasion.title} is cancelled, and those who signed up are told.")
        else:
            self.reply(f"You are no longer signed up for {occasion.title}.")

    def _time(self, occasion: Occasion) -> None:
        service.change(self.person, occasion, starts=self._moment(self.rhs or ""))
        self.reply(f"{occasion.title} is now on {self._when(occasion)}, and those who signed up are told.")

    def _title(self, occasion: Occasion) -> None:
        service.change(self.person, occasion, title=self.rhs or "")
        self.reply(f"Event {occasion.pk} is now {occasion.title}.")

    def _edit(self, occasion: Occasion) -> None:
        if self.rhs is None:
            raise Refused(f"Type +event/edit {occasion.pk}=<the new text>.")
        service.change(self.person, occasion, text=as_plain(self.rhs))
        self.reply(f"That is changed. Type +event {occasion.pk} to see it.")

    def _private(self, occasion: Occasion) -> None:
        service.change(self.person, occasion, private=True)
        self.reply(f"Only players see {occasion.title} now.")

    def _public(self, occasion: Occasion) -> None:
        service.change(self.person, occasion, private=False)
        self.reply(f"{occasion.title} is on the open web now.")
