"""Events as iCalendar."""

from collections.abc import Iterable
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.utils import timezone

from world.calendar import service
from world.calendar.models import Occasion

MOST_IN_FEED = 500
DAYS_BACK = 30


def public_feed(site: str) -> bytes:
    """With those that were cancelled, so that calendars strike them out."""
    recent = service.visible_to(None).filter(starts__gt=timezone.now() - timedelta(days=DAYS_BACK))
    return feed(recent.order_by("starts")[:MOST_IN_FEED], site)


def feed(occasions: Iterable[Occasion], site: str) -> bytes:
    """`site` is the website's address, with no slash at its end."""
    from icalendar import Calendar, Event  # Slow to load, and seldom wanted.

    # The same whatever name the site is reached by, and unlike any other game's.
    game = sha256(f"calendar {settings.SECRET_KEY}".encode()).hexdigest()[:16]
    calendar = Calendar()
    for name, value in {
        "prodid": "-//Skirmush//Events//EN",
        "version": "2.0",
        "x-wr-calname": settings.SERVERNAME,
    }.items():
        calendar.add(name, value)
    for each in occasions:
        parts = {
            "uid": f"event-{each.pk}-{game}",
            "dtstamp": each.changed,
            "dtstart": each.starts,
            "sequence": each.edition,
            "status": "CANCELLED" if each.cancelled else "CONFIRMED",
            "summary": each.title,
            "description": f"{each.text}\n\nHosted by {each.host_name}.".strip(),
            "url": site + each.path,
        }
        calendar.add_component(event := Event())
        for name, value in parts.items():
            event.add(name, value)
    return bytes(calendar.to_ical())
