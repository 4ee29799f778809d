"""`target Bob`, `guard Mordant` and `flee at badly hurt`, read and written."""

import re
from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import fold, match
from world.core.words import listed
from world.engine.cards import WOUNDED
from world.engine.fight import AnyFight, AnyFighter
from world.engine.state import Tactics

KINDS = ("target", "guard", "flee")
USAGE = "target <name>, guard <name> or flee at badly hurt"
_NONE = ("none", "nobody", "off", "never")
Changes = Mapping[str, int | None]


def read(parts: Iterable[str], select: Callable[[str], list[AnyFighter]]) -> dict[str, int | None]:
    """A target and a ward take each other's place, unless both are given."""
    changes: dict[str, int | None] = {}
    for part in parts:
        word, _, rest = part.strip().partition(" ")
        kind = match(word, KINDS, "tactic", f"Give {USAGE}.")
        if kind == "flee":
            state = re.sub(r"^(at|when|if)\b ?", "", fold(rest))
            changes[kind] = 0 if state in _NONE else WOUNDED.index(match(state or WOUNDED[0], WOUNDED, "state")) + 1
            continue
        named = [] if fold(rest) in _NONE else select(rest)
        if named[1:]:
            raise Refused(f"That is {listed((each.name for each in named), limit=4)}. Name one fighter to {kind}.")
        changes = ({"target": None, "guard": None} if named else {}) | changes | {kind: named[0].id if named else None}
    return changes


def changed(tactics: Tactics, changes: Changes) -> Tactics:
    return replace(tactics, **changes)


def require_sensible(fight: AnyFight, fighter: AnyFighter, changes: Changes) -> None:
    """A ward may be among those told to guard it, so that a whole team can be named."""
    target, ward = (None if (at := changes.get(kind)) is None else fight.fighter(at) for kind in KINDS[:2])
    if target and target.side == fighter.side:
        raise Refused(f"{target.name} is no foe of {fighter.name}. Name one, or part them with +combat/team.")
    if ward and ward.side != fighter.side:
        both = f"+combat/team {fighter.name}, {ward.name}={ward.team or '<team>'}"
        raise Refused(f"{fighter.name} can guard only a teammate. Type {both} first.")


def in_words(fight: AnyFight, tactics: Tactics) -> str:
    aims = {"target": tactics.target, "guard": tactics.guard}
    words = [f"{kind} {fight.fighter(at).name}" for kind, at in aims.items() if at is not None]
    return ", ".join([*words, f"flee at {WOUNDED[tactics.flee - 1]}"] if tactics.flee else words)
