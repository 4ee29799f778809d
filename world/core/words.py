"""Small pieces of English."""

from collections.abc import Iterable, Sequence

QUOTE_LIMIT = 40


def listed(items: Iterable[str], joiner: str = "and", limit: int = 0) -> str:
    """'a, b and c'. Past `limit` items, the rest are counted."""
    words = list(items)
    if limit and len(words) > limit:
        words[limit:] = [f"{len(words) - limit} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str, plural: str = "") -> str:
    """'1 round', '2 rounds'."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def counted_up_to(most: int, number: int, noun: str) -> str:
    """For a count that stops one past `most`."""
    return f"over {counted(most, noun)}" if number > most else counted(number, noun)


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def bracketed(notes: Sequence[str]) -> str:
    """' (a; b)', or nothing."""
    return f" ({'; '.join(notes)})" if notes else ""


def ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def quoted(typed: str) -> str:
    """What someone typed, on one line and cut short enough to repeat in a refusal."""
    typed = " ".join(typed.split())
    return f"'{typed if len(typed) <= QUOTE_LIMIT else typed[:QUOTE_LIMIT] + '...'}'"


def capitalized(text: str) -> str:
    """Raise the first letter and leave the rest, which may hold names."""
    return text[:1].upper() + text[1:]


def duration(seconds: float | None) -> str:
    """A length of time in its largest whole unit."""
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds and seconds >= length:
            return counted(int(seconds // length), unit)
    return ""
