"""Arithmetic in tables, such as `4 x (Str + 1)`. It is parsed here and never given to eval."""

import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache

from world.core.errors import Refused
from world.core.matching import plain_signs
from world.core.words import listed, quoted

LONGEST = 100
LARGEST_NUMBER = 99_999
"""In any table, so that no wound is too large to store."""
_HIGHEST_FIGURE = 99
_Value = Callable[[Mapping[str, int]], int]
_TOKEN = re.compile(r"[0-9]+|(?<=[0-9)])x|x(?![a-z_])|[a-z_]+|\S")
_SIGNS = str.maketrans({"\N{MULTIPLICATION SIGN}": "*"})


def _divide(left: int, right: int) -> int:
    return left // right if right else 0


_SUMS = {"+": operator.add, "-": operator.sub}
_PRODUCTS = {"x": operator.mul, "*": operator.mul, "/": _divide}
_FUNCTIONS: dict[str, Callable[[int, int], int]] = {"min": min, "max": max}


@dataclass(frozen=True)
class Formula:
    """Whole numbers, names, + - x / (rounding down), brackets, min(a, b ...) and max(a, b ...)."""

    text: str
    """Tidied for charts."""
    names: frozenset[str]
    value: _Value
    """Works it out from figures keyed by lower-case name."""


def _joined(apply: Callable[[int, int], int], left: _Value, right: _Value) -> _Value:
    return lambda figures: apply(left(figures), right(figures))


class _Parser:
    def __init__(self, text: str, tokens: list[str]) -> None:
        self.text = text
        self.rest = tokens[::-1]
        self.names: set[str] = set()

    def mistake(self, what: str) -> Refused:
        return Refused(f"The formula {quoted(self.text)} {what}. Write it like 4 x (Str + 1).")

    def expect(self, token: str) -> None:
        if not self.rest or self.rest.pop() != token:
            raise self.mistake(f"lacks a '{token}'")

    def chain(self, signs: Mapping[str, Callable[[int, int], int]], part: Callable[[], _Value]) -> _Value:
        value = part()
        while self.rest and self.rest[-1] in signs:
            value = _joined(signs[self.rest.pop()], value, part())
        return value

    def sum(self) -> _Value:
        return self.chain(_SUMS, lambda: self.chain(_PRODUCTS, self.atom))

    def atom(self) -> _Value:
        if not self.rest:
            raise self.mistake("stops short")
        token = self.rest.pop()
        if token == "(":
            inner = self.sum()
            self.expect(")")
            return inner
        if token in _SUMS:
            return _joined(_SUMS[token], lambda _: 0, self.atom())
        if token in _FUNCTIONS:
            self.expect("(")
            value = self.chain({",": _FUNCTIONS[token]}, self.sum)
            self.expect(")")
            return value
        if re.fullmatch(r"[0-9]{1,4}", token):
            constant = int(token)
            return lambda _: constant
        if token == "x" or not re.fullmatch(r"[a-z_]+", token):
            raise self.mistake(f"cannot use {quoted(token)} there")
        self.names.add(token)
        return operator.itemgetter(token)


@lru_cache(maxsize=1024)
def formula(text: str) -> Formula:
    if len(text) > LONGEST:
        raise Refused(f"A formula is at most {LONGEST} characters long.")
    tokens = _TOKEN.findall(plain_signs(text).lower().translate(_SIGNS))
    parser = _Parser(text, tokens)
    value = parser.sum()
    if parser.rest:
        raise parser.mistake(f"cannot use {quoted(parser.rest[-1])} there")
    tidy = " ".join(token.title() if token in parser.names else token.replace("*", "x") for token in tokens)
    return Formula(re.sub(r"(?<=\() | (?=[),])|(?<=min|max) ", "", tidy), frozenset(parser.names), value)


def formula_mistake(text: str, allowed: Collection[str]) -> str | None:
    """What is wrong with a formula that may use only the `allowed` lower-case names."""
    try:
        unknown = sorted(formula(text).names.difference(allowed))
    except Refused as refusal:
        return str(refusal)
    if unknown:
        return f"The formula {quoted(text)} uses {listed(unknown)}; it may use {listed(allowed)}."
    if any(
        abs(formula(text).value(dict.fromkeys(allowed, figure))) > LARGEST_NUMBER for figure in (1, _HIGHEST_FIGURE)
    ):
        return f"The formula {quoted(text)} can pass the limit of {LARGEST_NUMBER:,}."
    return None
