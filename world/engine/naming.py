"""Naming NPCs and teams, and picking out several fighters at once."""

import re
from collections.abc import Collection, Sequence
from itertools import count, islice

from world.core.errors import Refused
from world.core.matching import QUOTES, candidates, fold, lowered, match
from world.core.words import listed, quoted
from world.engine.fight import AnyFight, AnyFighter

LONGEST_NAME = 24
LONGEST_REASON = 60
MOST_WORDS = 200
RESERVED = frozenset({"me", "self", "all", "none", "here"})
_SEPARATORS = "=/,*#;"
_QUOTED = re.compile(f"[{QUOTES}]([^{QUOTES}]+)[{QUOTES}]")
"""Quotes group a name, unless they are part of one."""


def checked_name(typed: str, what: str, longest: int = LONGEST_NAME) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= longest:
        raise Refused(f"{what} has 1 to {longest} characters. Type it again with one that fits.")
    if any(sign in name for sign in _SEPARATORS) or not name.isprintable():
        raise Refused(f"{what} cannot hold any of {' '.join(_SEPARATORS)}, which commands use. Choose another.")
    if fold(name) in RESERVED or fold(name).lstrip("+-").isdigit():
        raise Refused(f"{what} cannot be {quoted(name)}, which means something else in commands. Choose another.")
    return name


def checked_reason(typed: str, longest: int = LONGEST_REASON) -> str:
    reason = " ".join(typed.split())
    if len(reason) > longest:
        raise Refused(f"A reason is at most {longest} characters long. Type it again, shorter.")
    return reason


def numbered(base: str, wanted: int, taken: Collection[str]) -> list[str]:
    """Free names: one alone goes unnumbered if it can. `taken` is folded."""
    if wanted == 1 and fold(base) not in taken and fold(f"{base}1") not in taken:
        return [base]
    names = (f"{base}{number}" for number in count(2 if fold(base) in taken else 1))
    return list(islice((name for name in names if fold(name) not in taken), wanted))


def _fits(pattern: str, name: str) -> bool:
    """Only * is special. Each piece is sought once, so no pattern is slow."""
    first, *middle, last = pattern.split("*")
    if not name.startswith(first):
        return False
    rest = name[len(first) :]
    for piece in middle:
        _, found, rest = rest.partition(piece) if piece else ("", "*", rest)
        if not found:
            return False
    return rest.endswith(last)


def _team(typed: str, named: dict[str, AnyFighter]) -> list[AnyFighter]:
    teams = dict.fromkeys(fighter.team for fighter in named.values() if fighter.team)
    team = match(typed, teams, "team", "" if teams else "Nobody is on a team. Type +combat to see who is here.")
    return [fighter for fighter in named.values() if fighter.team == team]


def _pick(typed: str, named: dict[str, AnyFighter], me: AnyFighter | None, left: Collection[str]) -> list[AnyFighter]:
    hint = f"In this fight: {listed(named, limit=12)}." if named else "Nobody has joined yet."
    wanted = fold(typed)
    if wanted in {"me", "self"} and me:
        return [me]
    if wanted in left:
        raise Refused(f"{quoted(typed)} has left the fight. {hint}")
    if wanted.startswith("team ") and not any(fold(name).startswith(wanted) for name in named):
        return _team(wanted.removeprefix("team "), named)
    if any(fold(f.team) == wanted for f in named.values() if f.team) and not candidates(typed, named):
        return _team(typed, named)
    if "*" not in typed and wanted != "all":
        return [named[match(typed, named, "fighter", hint)]]
    found = [fighter for name, fighter in named.items() if wanted == "all" or _fits(wanted, fold(name))]
    if not found:
        raise Refused(f"No fighter fits {quoted(typed)}. {hint}")
    return found


def select(fight: AnyFight, text: str, *, hidden: bool, me: AnyFighter | None = None) -> list[AnyFighter]:
    """The fighters that `Vamp* Boss`, `Old Tom, Ann`, `team Nest` or `all` mean.

    `hidden` lets hidden ones be named."""
    shown = ("in", "hidden") if hidden else ("in",)
    named = {fighter.name: fighter for fighter in fight.state.fighters if fighter.presence in shown}
    left = {fold(fighter.name) for fighter in fight.state.fighters if fighter.presence == "left"}
    whole = [fold(name) for name in named]
    teams = {fold(fighter.team) for fighter in named.values() if fighter.team}
    whole += [*teams, *(f"team {team}" for team in teams)]
    longest = max([2, *(name.count(" ") + 1 for name in (*whole, *left))])
    exact = {lowered(name): [fighter] for name, fighter in named.items()}
    chosen: dict[int, AnyFighter] = {}
    if len(text.replace(",", " ").split()) > MOST_WORDS:
        raise Refused(f"A list of fighters has at most {MOST_WORDS} words. Type all, or a pattern such as Thug*.")
    text = _QUOTED.sub(lambda name: name[0] if fold(name[0]) in " ".join(whole) else f",{name[1]},", text)
    for part in re.split(r"\s*,[\s,]*", text.strip(" ,")):
        words = part.split() or [""]
        while words:
            length = _longest_name(words, whole, left, longest)
            typed = " ".join(words[:length])
            chosen |= {fighter.id: fighter for fighter in exact.get(lowered(typed)) or _pick(typed, named, me, left)}
            words = words[length:]
    return list(chosen.values())


def _longest_name(words: Sequence[str], names: Sequence[str], left: Collection[str], longest: int) -> int:
    """How many of the first words belong to one name. None has more than `longest`."""
    for length in range(min(len(words), longest), 1, -1):
        typed = fold(" ".join(words[:length]))
        if typed in left or any(name.startswith(typed.removesuffix("*")) for name in names):
            return length
    return (
        2
        if fold(words[0]) == "team" and words[1:] and not any(n.startswith("team") and " " not in n for n in names)
        else 1
    )
