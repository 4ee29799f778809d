"""Fight commands, standing orders and house options, described as data."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from world.core.errors import Refused
from world.core.matching import candidates, earlier_first, fold, is_number, match, number
from world.core.words import listed, quoted

LONGEST_ORDER = 400


_COUNT_FIRST = re.compile(r"(?P<count>[0-9]+)[ =]*(?P<name>[^\W\d]+)")
_COUNT_JOINED = re.compile(r"(?P<name>[^\W\d]+)(?P<count>[0-9]+)")


def _name_and_value(flag: str) -> tuple[str, str]:
    """`shots 3` as people also type it: `shots=3`, `shots3` and `3 shots`."""
    if found := _COUNT_FIRST.fullmatch(flag) or _COUNT_JOINED.fullmatch(flag):
        return found["name"], found["count"]
    return flag.replace("=", " ").partition(" ")[::2]


@lru_cache(maxsize=4096)
def _read_flag(flag: str, names: tuple[str, ...]) -> tuple[str, str]:
    name, value = (flag, "") if candidates(flag, names) else _name_and_value(flag)
    return match(name, names, "option"), value


class Order(NamedTuple):
    """`attack Bob=pistol/shots 3` is the verb `attack`, the head `Bob`, the choice `pistol` and one flag."""

    verb: str
    args: str
    """All that follows the verb, for a verb with a grammar of its own."""
    head: str
    choice: str
    flags: tuple[str, ...]

    def read_flags(self, names: Sequence[str]) -> dict[str, str]:
        """Each flag by its full name, with what follows it: {'shots': '3'}. Refuses a flag not in `names`."""
        found: dict[str, str] = {}
        for flag in self.flags:
            if not names:
                raise Refused(f"{self.verb} takes nothing after a slash. Leave out {quoted('/' + flag)}.")
            name, value = _read_flag(flag, tuple(names))
            if name in found:
                raise Refused(f"You gave /{name} twice. Give it once.")
            found[name] = value.strip()
        return found

    def expect_nothing(self) -> None:
        if self.args:
            raise Refused(f"{self.verb} takes nothing after it. Type {self.verb} alone.")


def require_short(text: str) -> None:
    if len(text) > LONGEST_ORDER:
        raise Refused(f"A fight command is at most {LONGEST_ORDER} characters long.")


@lru_cache(maxsize=4096)
def parse_order(text: str) -> Order:
    require_short(text)
    verb, _, args = " ".join(text.split()).partition(" ")
    main, *flags = (part.strip() for part in args.split("/"))
    head, _, choice = main.partition("=")
    return Order(verb.lower(), args, head.strip(), choice.strip(), tuple(flag for flag in flags if flag))


@dataclass(frozen=True)
class Verb:
    """One fight command of a ruleset. It becomes `name`, `+name` and `+combat/name`, with its help."""

    name: str
    act: Callable[[Any, Any, Order], None]
    """Called with the fight, the fighter and the order. It raises Refused before it changes anything, or not at all."""
    usage: str
    help: str
    example: str
    answers: tuple[str, ...] = ()
    """The kinds of prompt that it answers. With none, it may be given at any time and leaves prompts as they are."""
    aliases: tuple[str, ...] = ()
    targeted: bool = False
    """Its head names a fighter."""
    outside: bool = False
    """It also works between fights, on the lasting wounds of the actor and of the one named."""
    free_while_gathering: bool = False
    """Until the fight begins, anyone may give it, and it answers no prompt: for taking up one's gear."""
    needs_referee: bool = False
    """A player's use of it waits for the referee's consent."""

    def needs_prompt(self, *, begun: bool) -> bool:
        return bool(self.answers) and (begun or not self.free_while_gathering)


class Choice(Struct, frozen=True, omit_defaults=True):
    """A legal answer to a prompt, as a whole command."""

    label: str
    command: str
    target: str = ""
    """A fighter's name, by which buttons are grouped."""
    chance: int | None = None
    """Percent that it works, where the one asked may know that."""
    detail: str = ""
    """Such as '+7 to hit, 12 slash'."""


@dataclass(frozen=True)
class Setting:
    """A house option or a standing order: one of `values`, or with none a number from 0 to `most`."""

    name: str
    default: str
    help: str
    values: tuple[str, ...] = ()
    most: int = 99
    earlier: str = ""
    """For an option added since a release: its value in the fights that were stored without it."""

    def read(self, text: str) -> str:
        if not self.values:
            return str(number(text, self.name.capitalize(), 0, self.most))
        text = fold(text)
        if set(self.values) == {"on", "off"}:
            text = {"": "on", "true": "on", "yes": "on", "false": "off", "no": "off"}.get(text, text)
        return match(text, self.values, f"value of {self.name}")

    @property
    def accepts(self) -> str:
        return listed(self.values, "or") if self.values else f"0 to {self.most}"


SHARED_OPTIONS = (
    Setting("clock", "0", "Minutes for a turn before it passes. 0 is no clock.", most=1440),
    Setting("nonlethal", "off", "A player character who would die is out cold instead.", ("off", "on")),
    Setting("defense", "0", "Minutes to answer an attack. 0 is the game's usual time.", most=10_080, earlier="0"),
    Setting(
        "slow",
        "off",
        "No deadline and no idle pause, and a request waits for every fighter who is not away.",
        ("off", "on"),
        earlier="off",
    ),
    Setting(
        "pace", "off", "Automatic NPCs wait for +combat/next before each.", ("off", "turn", "round"), earlier="off"
    ),
)


def read_options(
    settings: Sequence[Setting], presets: Mapping[str, Mapping[str, str]], given: Mapping[str, object]
) -> dict[str, str]:
    """Checked options. A preset, named bare or as `preset=name`, lies beneath the options given beside it."""
    known = {setting.name: setting for setting in settings}
    from_presets: dict[str, str] = {}
    chosen: dict[str, str] = {}
    for typed, value in given.items():
        names = [*known, *presets, *(["preset"] if presets else [])]
        name = match(typed, earlier_first(typed, names, [each.name for each in settings if each.earlier]), "option")
        if name == "preset":
            from_presets |= presets[match(str(value), presets, "preset")]
        elif name in presets:
            if Setting(name, "off", "", ("off", "on")).read(str(value)) == "on":
                from_presets |= presets[name]
        else:
            chosen[name] = known[name].read(str(value))
    return from_presets | chosen


def read_standing_orders(settings: Sequence[Setting], text: str) -> dict[str, str]:
    """`best`, `keep 2` or `best keep 2`. A bare value belongs to the first order that has it."""
    require_short(text)
    known = {setting.name: setting for setting in settings}
    owners = {value: setting for setting in reversed(settings) for value in setting.values}
    words = text.replace(",", " ").replace("=", " ").split()
    hint = "Type +defense to see the orders."
    if not words:
        raise Refused(f"Which standing order? {hint}")
    orders: dict[str, str] = {}
    while words:
        word = match(words.pop(0), dict.fromkeys([*known, *owners]), "standing order", hint)
        named = known.get(word)
        if named and (word not in owners or (words and (is_number(words[0]) or candidates(words[0], named.values)))):
            name, value = word, named.read(words.pop(0) if words else "")
        else:
            name, value = owners[word].name, word
        if orders.setdefault(name, value) != value:
            raise Refused(f"The {name} order is one choice, and you gave {orders[name]} and {value}. Type just one.")
    return orders
