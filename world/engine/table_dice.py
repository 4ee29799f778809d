"""Dice as they are called at a table: `4d6d1`, `2d20kh1`, `d%`, `4dF`, `3d6!` and `6d10>=7`."""

import operator
import re
from typing import NamedTuple

from world.core.errors import Refused
from world.core.matching import number
from world.core.words import quoted
from world.engine.dice import Dice, dice_code

MOST_EXPLOSIONS = 100
KNOWN_DICE = (
    "Dice read like 2d6+3, d%, 4dF, 2d20kh1 or 2d20kl1 (keep the highest or lowest), 4d6d1 (drop the lowest), "
    "3d6! (explode) and 6d10>=7 (count successes)."
)
_MEANT_AS_DICE = re.compile(r"[0-9]+\s*d|d[0-9%]|df$")
_CALL = re.compile(
    r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%|f)(?P<explode>!)?"
    r"(?:(?P<pick>k[hl]?|d[hl]?)(?P<picked>[0-9]*))?(?:(?P<sign>[<>]=?)(?P<target>[0-9]+))?"
)
_COMPARE = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}


class Call(NamedTuple):
    text: str
    number: int
    sides: int
    fate: bool
    explodes: bool
    kept: int
    keeps_lowest: bool
    sign: str
    target: int

    @property
    def plain(self) -> bool:
        return not (self.fate or self.explodes or self.sign or self.kept < self.number)

    def throw(self, dice: Dice) -> tuple[str, int]:
        """The faces in words, and what they come to."""
        chains = [[face - 2 if self.fate else face] for face in dice.pool(self.number, self.sides)]
        spare = MOST_EXPLOSIONS if self.explodes else 0
        for chain in chains:
            while spare and chain[-1] == self.sides:
                chain.append(dice.roll(self.sides))
                spare -= 1
        ranked = sorted(range(self.number), key=lambda die: sum(chains[die]), reverse=not self.keeps_lowest)
        kept, dropped = ([chains[die] for die in sorted(part)] for part in (ranked[: self.kept], ranked[self.kept :]))
        words = _faces(kept) + (f"; dropped {_faces(dropped)}" if dropped else "")
        faces = [face for chain in kept for face in chain]
        return words, sum(_COMPARE[self.sign](face, self.target) for face in faces) if self.sign else sum(faces)


def _faces(chains: list[list[int]]) -> str:
    return ", ".join("+".join(map(str, chain)) for chain in chains)


def read_call(typed: str) -> Call | None:
    """None for what is not meant as dice."""
    if not _MEANT_AS_DICE.match(typed.lower()):
        return None
    text = "".join(typed.lower().split())
    found = None if re.search(r"[0-9]\s+[0-9]", typed) else _CALL.fullmatch(text)
    if not found or (found["sides"] == "f" and (found["explode"] or found["sign"])):
        raise Refused(f"{quoted(typed)} is not a roll. {KNOWN_DICE}")
    sides = {"%": "100", "f": "3"}.get(found["sides"], found["sides"])
    code = dice_code(f"{found['count']}d{sides}")
    pick, kept = found["pick"] or "", code.number
    if pick.startswith("k"):
        kept = number(found["picked"] or "1", "The dice kept", 1, code.number)
    elif pick:
        kept -= number(found["picked"] or "1", "The dice dropped", 0, code.number - 1)
    return Call(
        text.replace("df", "dF"),
        code.number,
        code.sides,
        fate=found["sides"] == "f",
        explodes=bool(found["explode"]),
        kept=kept,
        keeps_lowest=pick in ("kl", "dh"),
        sign=found["sign"] or "",
        target=int(found["target"] or 0),
    )
