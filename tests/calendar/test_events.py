from datetime import UTC, datetime

import pytest
from django.utils import timezone
from icalendar import Calendar

from server.conf.lifecycle import do_chores
from tests.site.pages import Visitor

pytestmark = pytest.mark.usefixtures("community")


@pytest.fixture(autouse=True)
def set_clock(monkeypatch):
    def set_to(*parts):
        monkeypatch.setattr(timezone, "now", lambda: datetime(*parts, tzinfo=UTC))

    set_to(2030, 1, 1)
    return set_to


@pytest.fixture
def ball(ann, bob):
    """At 20:00 UTC, in the weeks when New York has changed its clocks and London has not."""
    ann.type("+timezone Europe/London")
    bob.type("+timezone New York")
    assert "event 1, on Fri 15 Mar 2030, 20:00 GMT" in ann.type("+event/create Ball=2030-03-15 20:00/Masks, please.")
    bob.type("+event/signup 1")


def test_each_person_sees_their_own_clock(ball, ann, bob):
    assert "Fri 15 Mar 2030, 16:00 EDT" in bob.type("+events")
    assert "Fri 15 Mar 2030, 16:00 EDT" in Visitor(bob).page("/events/1/").text
    assert "Fri 15 Mar 2030, 20:00 UTC" in Visitor().page("/events/").text
    ann.type("+event/time 1=5 April 2030 8pm")
    assert "Ball has moved to Fri 5 Apr 2030, 15:00 EDT" in bob.heard()


def test_each_reminder_comes_once_and_whoever_was_away_gets_it_at_login(game, ball, bob, set_clock):
    cyd, heard = game.player("Cyd"), []
    for moment in ((14, 19, 59), (14, 20, 0), (14, 20, 1), (15, 19, 0), (15, 19, 30), (15, 20, 0), (15, 20, 1)):
        bob.heard()
        set_clock(2030, 3, *moment)
        do_chores()
        heard.append(bob.heard().partition(",")[0])
    assert heard == ["", "Ball starts in 1 day", "", "Ball starts in 1 hour", "", "Ball has begun. Type +event 1.", ""]
    assert cyd.heard() == ""
    set_clock(2030, 3, 15, 19, 40)
    assert "Ball starts in 20 minutes" in bob.reconnect()


def test_cancel_calls_off_ones_own_event_and_withdraws_from_anothers(ball, ann, bob, boss):
    boss.type("+event/signup 1")
    assert "no longer signed up" in boss.type("+event/cancel 1")
    assert "Only Ann or staff" in bob.type("+event/title 1=Mine")
    bob.disconnect()
    assert "is cancelled" in ann.type("+event/cancel 1")
    assert "Ball is cancelled" in bob.reconnect()
    bob.type("+event 1")
    assert "Ball" not in bob.reconnect() + bob.type("+events")
    assert "was cancelled" in boss.type("+event/signup 1")


def test_someone_who_is_blocked_cannot_sign_up(game, ball, ann):
    cyd = game.player("Cyd")
    ann.type("+block Cyd")
    assert "has blocked you" in cyd.type("+event/signup 1")


def test_the_feed_has_public_events_as_text_and_follows_changes(ball, ann):
    def feed():
        response = Visitor().get("/events.ics")
        assert response["Content-Type"].startswith("text/calendar")
        return Calendar.from_ical(response.content).walk("VEVENT")

    ann.type("+event/create/private Coven=2030-03-16 20:00/Hush")
    ann.type("+event/edit 1=A; B,%rEND:VEVENT%rBEGIN:VEVENT%rSUMMARY:Forged")
    (event,) = feed()
    assert event.decoded("dtstart") == datetime(2030, 3, 15, 20, tzinfo=UTC)
    assert event["description"] == "A; B,\nEND:VEVENT\nBEGIN:VEVENT\nSUMMARY:Forged\n\nHosted by Ann."
    ann.type("+event/cancel 1")
    (after,) = feed()
    assert (after["uid"], after["status"], after["sequence"]) == (event["uid"], "CANCELLED", event["sequence"] + 1)


def test_a_stranger_does_not_see_who_has_signed_up(ball, ann):
    assert "Bob" not in Visitor().page("/events/1/").source
    assert "Bob" in Visitor(ann).page("/events/1/").text


def test_arranging_and_changing_one_on_the_site(ann, bob):
    site, fields = Visitor(ann), {"title": "Ball", "when": "2030-07-01 20:00", "text": "Masks.", "private": "on"}
    site.post("/events/", {"do": "zone", "zone": "Paris"})
    assert site.post("/events/", fields).url == "/events/1/"
    Visitor(bob).post("/events/1/", {"do": "signup"})
    bob.heard()
    site.post("/events/1/", fields | {"text": "Hats."})
    assert bob.heard() == ""
    assert "18:00 UTC" in (page := bob.type("+event 1"))
    assert "Hats." in page
