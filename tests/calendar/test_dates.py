from datetime import UTC, datetime

import pytest

from world.calendar.dates import moment, split_off_text
from world.core.errors import Refused
from world.core.zones import zone_named

WEDNESDAY = datetime(2030, 1, 9, 12, tzinfo=UTC)


def utc(typed, zone="Europe/London"):
    return f"{moment(typed, zone, WEDNESDAY):%Y-%m-%d %H:%M}"


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "2030-01-15 20:00",
            "2030/1/15 8pm",
            "2030-01-15T20:00",
            "15/1/2030 20:00",
            "1/15/2030 8 PM",
            "15.1.2030 20.00",
        ),
        *(
            "Jan 15 8pm",
            "15 January at 8 p.m.",
            "January 15th, 2030, 8:00pm",
            "Tue 15 Jan 2030, 20:00 GMT",
            "15/1 20h",
            "15.01. 20:00",
        ),
        *("tuesday 8pm", "next Tues at 20:00", "8pm tuesday", "15/01/30 20:00", "2030-01-15 21:00 +01:00"),
        *("２０３０－０１－１５ ２０:００", "2030–01–15 20:00", "15 jan 3pm UTC-5", "8pm 15 Jan", "20:00 2030-01-15"),
    ],
)
def test_one_moment_typed_in_many_ways(typed):
    assert utc(typed) == "2030-01-15 20:00"


@pytest.mark.parametrize(
    ("typed", "zone", "expected"),
    [
        ("tomorrow noon", "UTC", "2030-01-10 12:00"),
        ("tonight 8:30", "UTC", "2030-01-09 20:30"),
        ("tomorrow 9am", "Pacific/Auckland", "2030-01-10 20:00"),  # It is the 10th there already.
        ("Jan 2 20:00", "UTC", "2031-01-02 20:00"),
        ("2030-03-04 20:00", "UTC", "2030-03-04 20:00"),
        ("5/5/2030 20:00", "UTC", "2030-05-05 20:00"),
        ("Monday 3/4/2030 20:00", "UTC", "2030-03-04 20:00"),
        ("2030-03-09 20:00", "America/New_York", "2030-03-10 01:00"),
        ("2030-03-10 20:00", "America/New_York", "2030-03-11 00:00"),
        ("2030-07-01 8pm EST", "America/New_York", "2030-07-02 00:00"),
        ("2030-10-27 01:30 +0100", "Europe/London", "2030-10-27 00:30"),
        ("2030-11-03 01:30 EST", "America/New_York", "2030-11-03 06:30"),
    ],
)
def test_it_is_read_on_the_typists_clock(typed, zone, expected):
    assert utc(typed, zone) == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3/4/2030 20:00", r"Is that 4 March 2030 or 3 April 2030\? Type the date as 2030-03-04 20:00 or 2030-04-03"),
        ("03.04.30 8pm", "Is that"),
        ("3/4 8pm", "Is that"),
        ("2030-03-31 01:30", "clocks skip 01:30"),
        ("2030-10-27 01:30", r"comes twice.* 01:30 \+0100 or 2030-10-27 01:30 \+0000"),
        ("2030-01-15", "needs one time of day"),
        ("2030-01-15 8pm to 11pm", "needs one time of day"),
        ("3.10 8pm", "Is that"),
        ("2030-01-15 20:00-23:00", "needs one time of day"),
        ("2030-01-15 9:00-11:00", "needs one time of day"),
        ("2030-13-01 20:00", "no date and time"),
        ("friday midnight", "Midnight could"),
        ("Friday 15 Jan 2030 8pm", "is a Tuesday"),
        ("2030-01-15 8pm EST", "your own zone, Europe/London"),
        ("2029-12-31 20:00", "has passed"),
        ("9999-12-31 23:59", "next 10 years"),
        ("2030-02-30 20:00", "no date and time"),
        ("2030-01-15 25:00", "no date and time"),
        ("whenever 8pm", "no date and time"),
        ("March 8pm", "no date and time"),
    ],
)
def test_what_is_unclear_is_asked_about(typed, cause):
    with pytest.raises(Refused, match=cause):
        utc(typed)


@pytest.mark.parametrize("when", ["15/1/2030 20:00", "2030/01/15 8pm", "8pm 15/1/2030", "2030-01-15 20:00"])
@pytest.mark.parametrize("text", ["Masks and/or hats", "2 rounds"])
def test_the_text_starts_after_the_date(when, text):
    assert split_off_text(f"{when}/{text}") == (when, text)


def test_zones_go_by_their_usual_names():
    typed = ("europe/london", "New York", "america/new_york", "EST", "utc")
    assert list(map(zone_named, typed)) == ["Europe/London", *["America/New_York"] * 3, "UTC"]
    for wrong, cause in (("Londn", "Did you mean london"), ("UTC+2", "offset"), ("../etc/passwd", "no time zone")):
        with pytest.raises(Refused, match=cause):
            zone_named(wrong)
