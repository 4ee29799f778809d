"""Free rolls: `2d6+3` and `dex+kung fu-1`."""

import re
from collections.abc import Iterator
from typing import Any

from world.core.errors import Refused
from world.core.matching import number, plain_signs
from world.core.words import quoted
from world.engine.dice import MOST_DICE, Dice, dice_code
from world.engine.events import Roll, Term, total
from world.engine.ruleset import AnyRuleset

LONGEST_ROLL = 120
_DICE = re.compile(r"[0-9]*d[0-9]+", re.IGNORECASE)
_TWO_SIGNS = re.compile(r"(?!\+\s*\+)([+-])\s*([+-])(?=\s*\w)")
_HOW = "Type it like +roll 2d6+3, or name figures from your +sheet, joined by +."


def _parts(text: str) -> Iterator[tuple[int, str]]:
    """Each part with its sign. A hyphen between two letters may be part of a name, so it is left for `_stats`."""
    if len(text) > LONGEST_ROLL:
        raise Refused(f"A roll is at most {LONGEST_ROLL} characters long.")
    signed = _TWO_SIGNS.sub(lambda signs: " + " if signs[1] == signs[2] else " - ", plain_signs(text))
    pieces = re.split(r"(\+|(?<![^\W\d])-|-(?![^\W\d])|-(?=[dD][0-9]))", signed.strip())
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


def free_roll(ruleset: AnyRuleset, tables: Any, sheet: Any, text: str, dice: Dice) -> Roll:
    """The dice named, plus the rest; or with none named, the ruleset's own check."""
    codes, terms = [], []
    for sign, part in _parts(text):
        if _DICE.fullmatch(part):
            codes.append((sign, dice_code(part)))
        elif part.isdigit():
            terms.append(Term("modifier", sign * number(part, "A modifier", 0, 9999)))
        else:
            terms += _stats(ruleset, tables, sheet, sign, part)
    label = " ".join(text.split())
    if not codes:
        return ruleset.sheets.check(label, terms, dice)
    if sum(code.number for _, code in codes) > MOST_DICE:
        raise Refused(f"A roll takes at most {MOST_DICE} dice in all.")
    (sign, first), *others = codes
    if sign < 0:
        raise Refused(f"The first dice of a roll are added, not taken away. {_HOW}")
    faces = dice.pool(first.number, first.sides)
    for sign, code in others:
        more = dice.pool(code.number, code.sides)
        terms.append(Term(f"{code} ({', '.join(map(str, more))}) for", sign * sum(more)))
    return Roll(label, sum(faces) + total(terms), first.sides, tuple(faces), tuple(terms))


def standing_of(roll: Roll) -> int:
    """For comparing two rolls: higher is better, whichever way the system reads its dice."""
    return roll.total if roll.needs is None else roll.needs - roll.total
