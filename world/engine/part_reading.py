"""Effects, tests and powers from their parts, as commands and tables give them: `hurts 1d6 fire/3 rounds`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import candidates, fold, is_number, lowered, match, number, plain_signs
from world.core.words import listed, quoted
from world.engine import checks
from world.engine.dice import dice_code
from world.engine.naming import checked_name
from world.engine.orders import require_short
from world.engine.part_words import HOURS_A_DAY
from world.engine.parts import KINDS, Effect, Harm, Kind, Power
from world.engine.ruleset import AnyRuleset

LARGEST_MODIFIER = 999
MOST_DAMAGE = 9999
MOST_ROUNDS = 999
MOST_DAYS = 365
LONGEST_REACH = 1000
MOST_USES = 99
LONGEST_TYPE = 24

_SPANS = {"rounds": MOST_ROUNDS, "hours": MOST_DAYS * HOURS_A_DAY, "days": MOST_DAYS}
_TIMING = (*_SPANS, "until")
EFFECT_PARTS = ("hurts", "heals", *KINDS, "stunned", "held", *_TIMING)
TEST_PARTS = ("fail", "half", "effect")
POWER_PARTS = ("test", "attack", "damage", "half", "effect", "heal", "range", "area", "uses", "cost", "item")
_REACHES = {"range": LONGEST_REACH, "area": LONGEST_REACH, "uses": MOST_USES, "cost": LARGEST_MODIFIER}
_EFFECT_HINT = (
    "An effect's parts are like hurts 1d6 fire, heals 2, rolls -1, attack +2, defense +4, damage +3, armor +5, "
    "stunned, held, 3 rounds, 6 hours, 2 days and until <test> vs 12."
)
_TEST_HINT = "A test's parts are like fail 2d6 fire, half, effect burning and for <reason>."
_POWER_HINT = (
    "A power's parts are like test <roll> vs 12, attack <roll>, damage 2d6 fire, half, effect burning, heal 1d6, "
    "range 10, area 2, uses 1, cost 1 and item."
)
_NAME_FIRST = re.compile(r"(?:for\s+(?=[0-9]))?(?P<name>[^\W\d_]+)\s*[=:]?\s*(?P<value>.*)", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(?:for\s+)?(?P<value>[+-]?\s*[0-9]+)\s*(?P<name>[^\W\d_]+)", re.IGNORECASE)
_AMOUNT = re.compile(r"(?P<dice>[0-9]*d[0-9]+(?:\s*[+-]\s*[0-9]+)?|[+-]?[0-9]+)(?:\s+(?P<type>[^\W\d].*))?")


def split_parts(text: str) -> list[str]:
    require_short(text)
    return [" ".join(part.split()) for part in text.split("/") if part.strip()]


def damage_type(typed: str) -> str:
    if len(typed.split()) > 1:
        raise Refused(f"A type of damage is one word, like fire or cold-iron, not {quoted(typed)}.")
    return fold(checked_name(typed, "A type of damage", LONGEST_TYPE)) if typed.strip() else ""


def read_harm(typed: str) -> Harm:
    found = _AMOUNT.fullmatch(fold(typed))
    if not found:
        raise Refused(f"{quoted(typed)} is not an amount. Write a number or dice, like 3 or 2d6+1.")
    if is_number(found["dice"]):
        number(found["dice"], "An amount", 1, MOST_DAMAGE)
    code = dice_code(found["dice"])
    if code.number * code.sides + code.add > MOST_DAMAGE:
        raise Refused(f"An amount is at most {MOST_DAMAGE}, and {code} can come to more.")
    return Harm(str(code), damage_type((found["type"] or "").removesuffix("damage")))


def _healing(typed: str) -> str:
    amount = read_harm(typed)
    if amount.type:
        raise Refused(f"Healing has no type. Leave out {quoted(amount.type)}.")
    return amount.dice


def _name_and_value(part: str) -> tuple[str, str]:
    """`attack +2` as people also type it: `attack=2`, `attack+2` and `+2 attack`."""
    found = _COUNT_FIRST.fullmatch(plain_signs(part)) or _NAME_FIRST.fullmatch(plain_signs(part))
    return (found["name"], found["value"]) if found else (part, "")


def _gathered(parts: Sequence[str], known: Sequence[str], hint: str) -> dict[str, str]:
    given: dict[str, str] = {}
    for typed, value in map(_name_and_value, parts):
        name = match(typed, known, "part", hint)
        if name in given:
            raise Refused(f"You gave {name} twice. Give it once.")
        given[name] = value
    return given


def _bare(name: str, value: str) -> bool:
    if value:
        raise Refused(f"{name} takes nothing after it. Put {quoted(value)} after a slash of its own.")
    return True


def require_counted(ruleset: AnyRuleset, kind: Kind) -> None:
    if kind not in ruleset.counted_kinds:
        raise Refused(f"The {ruleset.key} rules take modifiers only on {listed(ruleset.counted_kinds)}, not on {kind}.")


@dataclass(frozen=True)
class PartReader:
    ruleset: AnyRuleset
    tables: Any
    effects: Mapping[str, Effect]
    """The table of effects."""
    unofficial: bool = False
    """It reads for someone who is not staff."""

    def check(self, typed: str, *, needs_figure: bool = True) -> str:
        sheet = self.ruleset.sheets.starting(self.tables)
        return checks.readable(self.ruleset, self.tables, sheet, typed, needs_figure=needs_figure)

    def _effect_field(self, name: str, value: str) -> tuple[str, Any]:
        if name in KINDS:
            require_counted(self.ruleset, KINDS[KINDS.index(name)])
            figure = re.sub(r"(?<=[+-])\s+", "", value)
            return name, number(figure, f"The figure after {name}", -LARGEST_MODIFIER, LARGEST_MODIFIER)
        if name in _SPANS:
            count = number(value, f"The number of {name}", 1, _SPANS[name])
            return ("hours", count * HOURS_A_DAY) if name == "days" else (name, count)
        if name in ("stunned", "held"):
            return name, _bare(name, value)
        return name, {"hurts": read_harm, "heals": _healing, "until": self.check}[name](value)

    def effect(self, parts: Sequence[str]) -> Effect:
        """A name and its parts. Given none but a duration, a name from the table has the parts that it has there."""
        name = checked_name(parts[0] if parts else "", "An effect's name", 32)
        given = _gathered(parts[1:], EFFECT_PARTS, _EFFECT_HINT)
        word, value = _name_and_value(name)
        if fold(word) in EFFECT_PARTS and re.match(r"[+-]?\s*d?[0-9]", value):
            raise Refused(f"An effect needs a name before its parts. Type it like Hexed/{name}.")
        if len(spans := [span for span in _SPANS if span in given]) > 1:
            raise Refused(f"An effect has one duration, and you gave {listed(spans)}. Give just one.")
        fields = dict(self._effect_field(*part) for part in given.items())
        fields["unofficial"] = self.unofficial
        listed_as = self.effects.get(lowered(name))
        if listed_as is None or given.keys() - _TIMING:
            return Effect(name, **fields)
        return replace(timeless(listed_as) if given else listed_as, name=name, **fields)

    def of_a_mark(self, parts: Sequence[str]) -> tuple[Effect | None, int]:
        """Its effect, which lasts while one stands there, and the rounds that the mark itself lasts."""
        timing = [
            part for part in parts if _COUNT_FIRST.fullmatch(part) and candidates(_name_and_value(part)[0], _SPANS)
        ]
        rest = [part for part in parts if part not in timing]
        given = _gathered([*timing, *rest[1:]], EFFECT_PARTS, _EFFECT_HINT)
        if given.keys() & {"hours", "days", "until"}:
            raise Refused("A mark lasts some rounds, or the whole fight. For longer, give its victims an +effect.")
        rounds = self._effect_field("rounds", given["rounds"])[1] if "rounds" in given else 0
        return timeless(self.effect(rest)) if rest else None, rounds

    def _power_field(self, name: str, value: str) -> tuple[str, Any]:
        if name in _REACHES:
            return name, number(value.removesuffix(self.ruleset.unit), f"The figure after {name}", 0, _REACHES[name])
        if name in ("half", "item"):
            return name, _bare(name, value)
        if name in ("test", "attack"):
            return name, self.check(value, needs_figure=name == "test")
        return ("heal", _healing(value)) if name == "heal" else ("damage", read_harm(value))

    def _require_no_slip(self, name: str) -> None:
        """A misspelled effect would pass for a label, and do nothing."""
        near = get_close_matches(lowered(name)[:60], self.effects, n=1, cutoff=0.8)
        if near and lowered(name) not in self.effects:
            hint = "For a plain label, give it a duration."
            raise Refused(f"There is no effect called {quoted(name)}. Did you mean {near[0]}? {hint}")

    def _delivered(self, name: str, parts: Sequence[str], known: Sequence[str], hint: str) -> Power:
        """What follows `effect burning` belongs to that effect, if it can."""
        own: list[str] = []
        effect: list[str] = []
        for part in parts:
            word, value = _name_and_value(part)
            signed = value.startswith(("+", "-"))
            (effect if effect and _is_effect_part(fold(word), signed, known) else own).append(part)
            if not effect and len(word) > 1 and "effect".startswith(fold(word)):
                effect.append(value)
        given = _gathered(own, known, hint)
        if {"fail", "damage"} <= given.keys():
            raise Refused("fail and damage are the same part. Give it once.")
        fields = dict(self._power_field(*part) for part in given.items() if part[0] != "effect")
        if len(effect) == 1:
            self._require_no_slip(effect[0])
        power = Power(name, **fields, effect=self.effect(effect) if effect else None)
        if power.half and not power.damage:
            raise Refused("half needs some damage to halve, like fail 2d6 fire.")
        return power

    def test(self, parts: Sequence[str]) -> Power:
        """The roll, and then what befalls those who fail it."""
        if not parts:
            raise Refused(f"What do they roll? Name figures from the sheet, and vs a number. {_TEST_HINT}")
        return replace(self._delivered("", parts[1:], TEST_PARTS, _TEST_HINT), test=self.check(parts[0]))

    def power(self, name: str, parts: Sequence[str]) -> Power:
        power = self._delivered(checked_name(name, "A power's name", 32), parts, (*POWER_PARTS, "fail"), _POWER_HINT)
        if power.test and power.attack:
            raise Refused("A power is a test or an attack, not both. Leave one out.")
        if not (power.damage or power.effect or power.heal):
            raise Refused(f"That power would do nothing. Give it damage, an effect or healing. {_POWER_HINT}")
        if power.half and not (power.test or power.attack):
            raise Refused("half needs a test or an attack, to say who takes half.")
        return power


def _is_effect_part(word: str, signed: bool, own: Sequence[str]) -> bool:
    if word in own:
        return signed and word in KINDS
    return any(name.startswith(word.replace("defence", "defense").replace("armour", "armor")) for name in EFFECT_PARTS)


def timeless(effect: Effect) -> Effect:
    return replace(effect, rounds=0, hours=0, until="")
