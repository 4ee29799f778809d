"""Arranging events and signing up. All text here is plain. Only `upcoming`, `past`, `find` and `guests` suit a page."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.utils import timezone

from world.audit import service as audit
from world.calendar.models import Occasion, Signup
from world.core import zones
from world.core.errors import Refused
from world.core.features import Notice
from world.core.matching import row_number
from world.core.online import connected
from world.core.person import THE_GAME, Person
from world.core.rates import Rate
from world.core.saving import amend, saving
from world.core.words import counted, duration, quoted
from world.people import personas
from world.present import notices
from world.present.speech import one_line, within

LONGEST_TITLE, LONGEST_TEXT = 80, 8000
MOST_HOSTED = 20
ARRANGING = Rate(20, 10, "changes to events")
REMINDERS = (timedelta(days=1), timedelta(hours=1), timedelta())
LISTED_AFTER = timedelta(hours=3)
"""How long one that has begun stays in the list."""


def visible_to(person: Person | None) -> Any:
    if person is None:
        return Occasion.objects.filter(private=False)
    return Occasion.objects.exclude(host__in=personas.of_id(person.id).blocked)


def upcoming(person: Person | None) -> Any:
    return visible_to(person).filter(starts__gt=timezone.now() - LISTED_AFTER, cancelled=False).order_by("starts", "pk")


def past(person: Person | None) -> Any:
    return visible_to(person).filter(starts__lte=timezone.now() - LISTED_AFTER, cancelled=False).order_by("-starts")


def find(person: Person | None, number: int) -> Occasion | None:
    found: Occasion | None = visible_to(person).filter(pk=number).first()
    return found


def numbered(person: Person, typed: str) -> Occasion:
    if (found := find(person, row_number(typed, "An event's number"))) is None:
        raise Refused("There is no event of that number. Type +events for the list.")
    return found


def guests(viewer: Person | None, occasion: Occasion) -> dict[int, str]:
    """Their names by id. Signing up puts nobody on the open web."""
    return dict(occasion.signups.order_by("pk").values_list("character_id", "character__db_key")) if viewer else {}


def signed_up_for(person: Person | None, occasions: list[Occasion]) -> set[int]:
    own = Signup.objects.filter(character_id=person.id if person else 0, occasion__in=occasions)
    return set(own.values_list("occasion_id", flat=True))


def _reminders_due(starts: datetime) -> int:
    return sum(starts - before <= timezone.now() for before in REMINDERS)


def create(host: Person, title: str, starts: datetime, text: str, *, private: bool) -> Occasion:
    title, text = one_line(title, LONGEST_TITLE, "A title"), within(text, LONGEST_TEXT, "An event's text")
    own = upcoming(host).filter(host=host.id)
    if same := own.filter(title=title, starts=starts).first():
        raise Refused(f"That is arranged already, as event {same.pk}. Type +event {same.pk} to see it.")
    if not host.staff and own.count() >= MOST_HOSTED:
        raise Refused(f"You have {MOST_HOSTED} events to come, which is the limit. Type +event/cancel <number> first.")
    ARRANGING.spend(host)
    made = Occasion(title=title, text=text, starts=starts, host=host.id, host_name=host.name, private=private)
    made.reminders_sent = _reminders_due(starts)
    with saving():
        made.save()
        made.signups.create(character_id=host.id)

    def words(listener: Any) -> str:
        if listener.id == host.id or host.id in personas.load(listener).blocked:
            return ""
        return f"{host.name} arranges {title}, for {_when(made, listener)}. Type +event {made.pk}."

    notices.tell_many(connected(), words)
    return made


def _when(occasion: Occasion, reader: Any) -> str:
    return zones.on_clock(occasion.starts, personas.zone_of(reader))


def may_change(person: Person | None, occasion: Occasion) -> bool:
    return person is not None and (person.staff or person.id == occasion.host)


def _require_to_come(occasion: Occasion) -> None:
    if occasion.cancelled or occasion.starts < timezone.now() - LISTED_AFTER:
        state = "was cancelled" if occasion.cancelled else "is over"
        raise Refused(f"Event {occasion.pk} {state}. Type +events for those to come.")


def change(by: Person, occasion: Occasion, **wanted: Any) -> None:
    """Any of title, text, starts, private and cancelled. Guests are told of a new time and of a cancellation."""
    if not may_change(by, occasion):
        raise Refused(
            f"Only {occasion.host_name} or staff can change that event. Type page {occasion.host_name}=<text>."
        )
    if "title" in wanted:
        wanted["title"] = one_line(wanted["title"], LONGEST_TITLE, "A title")
    if "text" in wanted:
        wanted["text"] = within(wanted["text"], LONGEST_TEXT, "An event's text")
    changes = {name: value for name, value in wanted.items() if getattr(occasion, name) != value}
    if changes.get("private") is False and by.id != occasion.host:
        raise Refused(f"Only {occasion.host_name} can put that event on the open web.")
    if is_news := bool(changes.keys() & {"starts", "cancelled"}):
        _require_to_come(occasion)
    if not changes:
        return
    ARRANGING.spend(by)
    earlier_title = occasion.title
    amend(occasion, changes | {"changed": timezone.now(), "edition": occasion.edition + 1})
    if "starts" in changes:
        occasion.reminders_sent = _reminders_due(occasion.starts)
    with saving():
        occasion.save()
        if is_news:
            occasion.signups.exclude(character_id=by.id).update(unread=True)
    if by.id != occasion.host:
        deed = "cancelled" if "cancelled" in changes else "changed"
        audit.record(by.name, f"{deed} {occasion.host_name}'s event {occasion.pk}, {quoted(earlier_title)}")
    if is_news:
        notices.tell_many(
            (each for each in _guests_here(occasion) if each.id != by.id), lambda guest: _news(occasion, guest)
        )


def _news(occasion: Occasion, guest: Any) -> str:
    what = "is cancelled" if occasion.cancelled else f"has moved to {_when(occasion, guest)}"
    return f"{occasion.title} {what}. Type +event {occasion.pk}."


def _guests_here(occasion: Occasion) -> list[Any]:
    signed = set(occasion.signups.values_list("character_id", flat=True))
    return [each for each in connected() if each.id in signed and occasion.host not in personas.load(each).blocked]


def sign_up(guest: Person, occasion: Occasion) -> None:
    _require_to_come(occasion)
    if guest.id in personas.of_id(occasion.host).blocked:
        raise Refused(f"{occasion.host_name} has blocked you, so you cannot sign up. Type +events for others.")
    with saving():
        occasion.signups.get_or_create(character_id=guest.id)


def withdraw(guest: Person, occasion: Occasion) -> None:
    with saving():
        if not occasion.signups.filter(character_id=guest.id).delete()[0]:
            raise Refused(f"You have not signed up for event {occasion.pk}. Type +events to see those that you have.")


def call_off(by: Person, occasion: Occasion) -> bool:
    """Its host cancels it, and so do staff who are no guests. Anyone else withdraws. Says whether it is cancelled."""
    if by.id != occasion.host and (by.id in guests(by, occasion) or not by.staff):
        withdraw(by, occasion)
        return False
    _require_to_come(occasion)
    change(by, occasion, cancelled=True)
    return True


def mark_read(reader: Any, occasion: Occasion) -> None:
    if (own := occasion.signups.filter(character_id=reader.id, unread=True)).exists():
        with saving():
            own.update(unread=False)
        notices.recount([reader])


def _reminder(occasion: Occasion, guest: Any) -> str:
    # A little over, so that a reminder a few seconds late does not say 59 minutes.
    wait = duration(max(0, (occasion.starts - timezone.now()).total_seconds() + 59))
    when = f"starts in {wait}, at {_when(occasion, guest)}" if wait else "has begun"
    return f"{occasion.title} {when}. Type +event {occasion.pk}."


def remind() -> None:
    """After an outage, one reminder stands for all that were missed."""
    for occasion in upcoming(THE_GAME).filter(starts__lte=timezone.now() + REMINDERS[0]):
        if (due := _reminders_due(occasion.starts)) > occasion.reminders_sent:
            with saving():
                Occasion.objects.filter(pk=occasion.pk).update(reminders_sent=due)
            notices.tell_many(_guests_here(occasion), partial(_reminder, occasion))


def news(character: Any) -> Iterator[Notice]:
    """So someone who was away for a reminder gets it at login."""
    now, blocked = timezone.now(), personas.load(character).blocked
    own = Signup.objects.filter(character_id=character.id, occasion__starts__gt=now - LISTED_AFTER)
    told = []
    for signup in own.select_related("occasion").order_by("occasion__starts"):
        if (occasion := signup.occasion).host in blocked:
            continue
        if signup.unread:
            told.append(Notice(_news(occasion, character), 1, occasion.path))
        elif not occasion.cancelled and _reminders_due(occasion.starts):
            told.append(Notice(_reminder(occasion, character), 0, occasion.path))
    yield from told[:2]
    if rest := told[2:]:
        yield Notice(
            f"There is news of {counted(len(rest), 'more event')}. Type +events.",
            notices.count(rest),
            "/events/",
            "+events",
        )
