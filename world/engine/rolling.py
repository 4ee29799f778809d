"""Free rolls: `2d6+3`, `dex+kung fu-1` and `dex+acrobatics vs 12`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import Any

from msgspec.structs import replace

from world.core.errors import Refused, Unrecognized
from world.core.matching import is_number, number, plain_signs
from world.core.words import quoted
from world.engine.dice import MOST_DICE, Dice, RandomDice
from world.engine.events import Roll, Term, total
from world.engine.ruleset import AnyRuleset
from world.engine.table_dice import KNOWN_DICE, Call, read_call

LONGEST_ROLL = 120
LARGEST_FIGURE = 9999
SUCCESS, FAILURE = "success", "failure"
THROWN = ") for"
"""Ends the name of a term that is dice."""
VERSUS = re.compile(r"\s+(?:vs\.?|versus)(?:\s+|(?=[0-9])|$)", re.IGNORECASE)
_LABEL = re.compile(r"\s+for\s+|\s*#\s*", re.IGNORECASE)
_TWO_SIGNS = re.compile(r"(?!\+\s*\+)([+-])\s*([+-])(?=\s*\w)")
_HOW = "Type it like +roll 2d6+3, or name figures from your +sheet, joined by +."


def _parts(text: str) -> Iterator[tuple[int, str]]:
    """Each part with its sign. A hyphen between two letters may be part of a name, so it is left for `_stats`."""
    if len(text) > LONGEST_ROLL:
        raise Refused(f"A roll is at most {LONGEST_ROLL} characters long.")
    signed = _TWO_SIGNS.sub(lambda signs: " + " if signs[1] == signs[2] else " - ", plain_signs(text))
    pieces = re.split(r"(\+|(?<![^\W\d])-|-(?![^\W\d])|-(?=[dD][0-9%]))", signed.strip())
    pieces = pieces[1:] if len(pieces) > 1 and not pieces[0] else ["+", *pieces]
    for sign, part in zip(pieces[::2], pieces[1::2], strict=True):
        if not part.strip():
            raise Refused(f"{quoted(text)} is not a roll. {_HOW}" if text.strip() else f"Roll what? {_HOW}")
        yield -1 if sign == "-" else 1, part.strip()


def _stats(ruleset: AnyRuleset, tables: Any, sheet: Any, sign: int, part: str) -> Iterator[Term]:
    """A hyphen belongs to a name if that makes one, and is otherwise a minus."""
    words = part.split("-")
    while words:
        try:
            stat, used = ruleset.sheets.stat(tables, sheet, "-".join(words[:2])), 2
        except Refused:
            stat, used = ruleset.sheets.stat(tables, sheet, words[0]), 1
        yield Term(stat.name, sign * stat.value, stat.topic)
        sign, words = -1, words[used:]


def read_roll(ruleset: AnyRuleset, tables: Any, sheet: Any, text: str) -> tuple[list[tuple[int, Call]], list[Term]]:
    """The dice named, each with its sign, and the rest."""
    calls, terms = [], []
    for sign, part in _parts(text):
        if call := read_call(part):
            calls.append((sign, call))
        elif part.isdigit():
            terms.append(Term("modifier", sign * number(part, "A modifier", 0, LARGEST_FIGURE)))
        else:
            try:
                terms += _stats(ruleset, tables, sheet, sign, part)
            except Unrecognized as refusal:
                if re.search(r"[0-9]", part):
                    raise Unrecognized(f"{quoted(part)} is neither dice nor on the sheet. {KNOWN_DICE}") from refusal
                raise
    if sum(call.number for _, call in calls) > MOST_DICE:
        raise Refused(f"A roll takes at most {MOST_DICE} dice in all.")
    if calls and calls[0][0] < 0:
        raise Refused(f"The first dice of a roll are added, not taken away. {_HOW}")
    return calls, terms


def without_label(text: str) -> tuple[str, str]:
    """The roll, and what follows its `for` or `#`."""
    roll, *label = _LABEL.split(" ".join(text.split()), maxsplit=1)
    return roll, "".join(label)


def without_figure(text: str) -> tuple[str, int | None]:
    """The roll, and the figure that follows its `vs`."""
    roll, *figure = VERSUS.split(text, maxsplit=1)
    return roll, number(figure[0], "The figure after vs", -LARGEST_FIGURE, LARGEST_FIGURE) if figure else None


def sides_of(text: str) -> list[str]:
    """The two rolls of a contest, or the one roll."""
    sides = VERSUS.split(text, maxsplit=1)
    return [text] if is_number(sides[-1]) else sides


@cache
def rolls_under(ruleset: AnyRuleset) -> bool:
    return ruleset.sheets.check("", [Term("", 1)], RandomDice(Random(0))).needs is not None


def _thrown(label: str, calls: list[tuple[int, Call]], terms: list[Term], dice: Dice) -> Roll:
    first = calls[0][1]
    faces = dice.pool(first.number, first.sides) if first.plain else []
    thrown = []
    for sign, call in calls[bool(faces) :]:
        words, value = call.throw(dice)
        thrown.append(Term(f"{'-' * (sign < 0)}{call.text} ({words}{THROWN}", sign * value))
    terms = [*terms, *thrown] if faces else [*thrown, *terms]
    return Roll(label, sum(faces) + total(terms), first.sides, tuple(faces), tuple(terms))


def free_roll(
    ruleset: AnyRuleset,
    tables: Any,
    sheet: Any,
    text: str,
    dice: Dice,
    situation: Sequence[Term] = (),
    *,
    always: bool = False,
) -> Roll:
    """The dice named, plus the rest; or with none named, the ruleset's own check.

    Bare dice and numbers are not the character's doing, so `situation` counts for them only if told `always`.
    """
    label = " ".join(text.split())
    text, figure = without_figure(label)
    calls, terms = read_roll(ruleset, tables, sheet, text)
    if always or not calls or any(term.name != "modifier" for term in terms):
        terms += situation
    if figure is not None and not calls and rolls_under(ruleset):
        return ruleset.sheets.check(label, [*terms, Term("difficulty", -figure)] if figure else terms, dice)
    roll = _thrown(label, calls, terms, dice) if calls else ruleset.sheets.check(label, terms, dice)
    return roll if figure is None else replace(roll, outcome=SUCCESS if roll.total >= figure else FAILURE)


def succeeded(roll: Roll) -> bool:
    """Of a roll against a figure, or one under a skill."""
    return roll.outcome == SUCCESS if roll.needs is None else roll.total <= roll.needs


def standing_of(roll: Roll) -> int:
    """For comparing two rolls: higher is better, whichever way the system reads its dice."""
    return roll.total if roll.needs is None else roll.needs - roll.total
