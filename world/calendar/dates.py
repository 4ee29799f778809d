"""Dates and times as people type them. What could mean two moments is a question, never a guess."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from dateutil import parser

from world.core.errors import Refused
from world.core.matching import fold
from world.core.words import quoted

EXAMPLES = "Type it like 2030-01-15 20:00, Jan 15 8pm or friday 8pm."
YEARS_AHEAD = 10
_LONGEST = 80
_SLASHED_DATE = re.compile(r"(?<![\d:.])\d{1,4}/\d{1,2}(?:/\d{2,4})?(?![\d:])|(/)")
_DAYS_FROM_NOW = {"today": 0, "tonight": 0, "tomorrow": 1}
_TIDYING = (
    (r"\b(?:12 ?)?noon\b|\bmidday\b", "12:00"),
    (r"^(\d{1,2})\.(\d{1,2})\.? (?![ap]\.?m)(?=.*\d)", r"\1/\2 "),
    (r"(?<![\d.])(\d{1,2})\.(\d\d)(?![\d.])", r"\1:\2"),
    (r"\b(\d{1,2})h(\d\d)\b", r"\1:\2"),
    (r"\b(\d{1,2})h\b", r"\1:00"),
    (r"\b([ap])\.m\b\.?", r"\1m"),
    (r"\b(?:next|this|the|on|at)\b|@", " "),
    (r"\b(tue)s\b|\b(wed)s\b|\b(thu)rs?\b", r"\1\2\3"),
)
_TIME = re.compile(r"\d+(?::\d\d)+(?: ?[ap]m\b)?|\d ?[ap]m\b")
_ZONE = re.compile(r"(?<=[\dm ])(?:(?:utc|gmt)? ?([+-])(\d{1,2}):?(\d\d)?|([a-z]{1,5}))$")
# Two leap years with 31-day months, so that any day can be laid over either.
_DEFAULTS = (datetime(2000, 1, 1, 0), datetime(2004, 3, 10, 1))  # noqa: DTZ001
_WORDS = parser.parserinfo()


def split_off_text(typed: str) -> tuple[str, str]:
    """`15/1/2030 20:00/Text`, at the first slash that is no part of a date."""
    cut = next((found.start() for found in _SLASHED_DATE.finditer(typed) if found[1]), len(typed))
    return typed[:cut].strip(), typed[cut + 1 :].strip()


def _zone_named(text: str, own: ZoneInfo, now: datetime) -> tuple[str, tzinfo, str]:
    """The text without the zone at its end, that zone, and its name if it is one of `own`'s."""
    found = _ZONE.search(text)
    # 9:00-11:00 is a span of time, and no offset.
    if (
        found
        and found[1]
        and not re.fullmatch(r" ?- ?\d+:\d\d", found[0])
        and re.search(r"(:\d\d|[ap]m) ?$", text[: found.start()])
        and int(found[2]) < 15
    ):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return text[: found.start()], timezone(offset if found[1] == "+" else -offset), ""
    word = (found[4] or "").upper() if found else ""
    own_names = {(now + timedelta(days=days)).astimezone(own).tzname() for days in (0, 120, 240)}
    if found and word in ("UTC", "GMT", "Z"):
        return text[: found.start()], UTC, ""
    if found and word in own_names:
        return text[: found.start()], own, word
    if re.fullmatch("[A-Z]{1,3}T", word) and _WORDS.weekday(word) is None and _WORDS.month(word) is None:
        raise Refused(f"Times are read in your own zone, {own.key}. Leave {word} out, or first type +timezone {word}.")
    return text, own, ""


def _readings(text: str, today: date) -> list[tuple[date, time]]:
    """One, or two where the day and the month could change places."""
    words = re.findall("[a-z]+", text)
    weekday = next((day for word in words if (day := _WORDS.weekday(word)) is not None), None)
    ahead = next((_DAYS_FROM_NOW[word] for word in words if word in _DAYS_FROM_NOW), None)
    bare = re.sub("[a-z]+", lambda w: "" if w[0] in _DAYS_FROM_NOW or _WORDS.weekday(w[0]) is not None else w[0], text)
    if len(_TIME.findall(bare)) != 1:
        raise Refused(f"That needs one time of day, such as 20:00 or 8pm. {EXAMPLES}")
    found = []
    for day_first in (False,) if re.search(r"\b\d{4}[-/.]\d", bare) else (False, True):
        try:
            one, other = (parser.parse(bare, default=each, dayfirst=day_first, ignoretz=True) for each in _DEFAULTS)
        except ValueError:
            continue
        if one.day != other.day and one.month != other.month:
            day = today + timedelta(days=(ahead or 0) if weekday is None else (weekday - today.weekday()) % 7)
        elif one.day != other.day or one.month != other.month or ahead is not None:
            raise ValueError
        elif one.year == other.year:
            day = one.date()
        else:
            day = one.date().replace(year=today.year + ((one.month, one.day) < (today.month, today.day)))
        hour = one.hour + 12 * ("tonight" in words and one.hour < 12 and "am" not in words)
        found.append((day, time(hour, one.minute)))
    if not found:
        raise ValueError
    if not (fitting := [each for each in dict.fromkeys(found) if weekday in (None, each[0].weekday())]):
        raise Refused(f"{_day(found[0][0])} is a {found[0][0]:%A}. Type it again with the right day, or with none.")
    return fitting


def _day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _on_the_clock(day: date, hour: time, zone: tzinfo, name: str) -> datetime:
    early, late = (datetime.combine(day, hour, zone).replace(fold=fold) for fold in (0, 1))
    if early.utcoffset() == late.utcoffset():
        return early
    if early.astimezone(UTC) > late.astimezone(UTC):
        raise Refused(f"The clocks skip {hour:%H:%M} on {_day(day)}, when they go forward. Choose another time.")
    if name not in (early.tzname(), late.tzname()):
        ways = " or ".join(f"{day} {hour:%H:%M} {each:%z}" for each in (early, late))
        raise Refused(f"{hour:%H:%M} comes twice on {_day(day)}, when the clocks go back. Which? Type {ways}.")
    return early if name == early.tzname() else late


def moment(typed: str, zone: str, now: datetime) -> datetime:
    """In UTC, and in the future. With no year it is the next such date, and a weekday alone is the next such day."""
    text = fold(typed[:_LONGEST])
    if "midnight" in text:
        raise Refused("Midnight could start that day or end it. Type 00:00 for its start, or 23:59 for its end.")
    for pattern, tidy in _TIDYING:
        text = re.sub(pattern, tidy, text)
    text, clock, name = _zone_named(text.strip(), ZoneInfo(zone), now)
    try:
        readings = _readings(text, now.astimezone(clock).date())
    except (ValueError, OverflowError):
        raise Refused(f"{quoted(typed)} is no date and time that the game can read. {EXAMPLES}") from None
    if len(readings) > 1:
        ways = " or ".join(f"{day} {hour:%H:%M}" for day, hour in readings)
        raise Refused(f"Is that {' or '.join(_day(day) for day, _ in readings)}? Type the date as {ways}.")
    ((day, hour),) = readings
    if not now.year - 1 <= day.year <= now.year + YEARS_AHEAD:
        raise Refused(f"An event is in the next {YEARS_AHEAD} years, and that is in {day.year}. {EXAMPLES}")
    found = _on_the_clock(day, hour, clock, name).astimezone(UTC)
    if found <= now:
        raise Refused(f"{hour:%H:%M} on {_day(day)} has passed in your time zone, {zone}. Type a later date.")
    return found
