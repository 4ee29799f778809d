"""What happened, and the one filter that decides who learns of it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

UNSEEN = "something unseen"


class Term(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One named part of a sum. `topic` is the news page that explains it."""

    name: str
    value: int
    topic: str = ""
    op: Literal["+", "x", "/"] = "+"
    secret: tuple[int, str] | None = None
    """A fighter, and the true name, which only their player and the referee read. Rules word `name` alone."""


class Roll(Struct, frozen=True, omit_defaults=True):
    """One sum, with all that +combat/why needs. A sum without dice, such as damage, has no faces."""

    label: str
    total: int
    sides: int = 0
    faces: tuple[int, ...] = ()
    terms: tuple[Term, ...] = ()
    """Applied in order to the faces; or, when `needs` is set, they make up that figure."""
    needs: int | None = None
    """For a roll-under check: the highest face that passes."""
    outcome: str = ""
    """Such as '3 Success Levels' or 'kept the higher'."""
    owner: int | None = None
    """When set, only this fighter's player and the referee see the roll."""


class Gist(Struct, frozen=True, omit_defaults=True):
    """An attack without its sums, from which it is told briefly, or along with others. All of it is public."""

    attacker: str
    target: str
    hit: str | None = None
    """None for a miss. Else what follows 'Ann hits Bob': 'for 9 bash'."""
    state: str = ""
    """A sentence on how it leaves the target. Of several blows, only the last one's is told."""
    more: str = ""
    """Sentences on all else that came of it."""
    when: str = ""
    """What goes before: 'Jiffy 9: '."""


class Event(Struct, omit_defaults=True):
    kind: str
    text: str = ""
    """What everyone reads. When empty, only those named below learn of the event."""
    private: dict[int, str] = {}
    """What those who play these fighters read in its place."""
    referee: str = ""
    """What the referee reads in its place. Without it, the referee reads the private texts."""
    actor: int | None = None
    rolls: tuple[Roll, ...] = ()
    rigged: bool = False
    """Some die in it showed a face that the referee had set."""
    move: int = 0
    """Which order of its step caused it."""
    gist: Gist | None = None
    automatic: str = ""
    """The actor's name, if that is an automatic NPC."""


class Viewer(NamedTuple):
    """Who is looking. The default is a bystander."""

    fighters: frozenset[int] = frozenset()
    referee: bool = False

    def knows(self, fighter_id: int) -> bool:
        """Whether this viewer may know that fighter's secrets."""
        return self.referee or fighter_id in self.fighters


BYSTANDER = Viewer()
REFEREE = Viewer(referee=True)


class Seen(NamedTuple):
    """An event with nothing left in it that its viewer may not know."""

    kind: str
    text: str
    rolls: tuple[Roll, ...]
    rigged: bool
    gist: Gist | None = None
    automatic: str = ""

    @property
    def line(self) -> str:
        return f"{self.text} (Dice set by the referee.)" if self.rigged else self.text


def _as_known(viewer: Viewer, roll: Roll) -> Roll:
    if not any(term.secret for term in roll.terms):
        return roll
    names = [term.secret[1] if term.secret and viewer.knows(term.secret[0]) else term.name for term in roll.terms]
    terms = (replace(term, name=name, secret=None) for term, name in zip(roll.terms, names, strict=True))
    return replace(roll, terms=tuple(terms))


def seen_by(viewer: Viewer, events: Iterable[Event]) -> list[Seen]:
    seen = []
    for event in events:
        own = list(dict.fromkeys(text for fighter, text in event.private.items() if viewer.knows(fighter)))
        # Private texts that each add to the public one say it only once.
        own[1:] = (text.removeprefix(event.text).strip() for text in own[1:])
        text = (viewer.referee and event.referee) or " ".join(filter(None, own)) or event.text
        if text:
            rolls = tuple(_as_known(viewer, r) for r in event.rolls if r.owner is None or viewer.knows(r.owner))
            seen.append(Seen(event.kind, text, rolls, event.rigged, event.gist, event.automatic))
    return seen


def total(terms: Iterable[Term]) -> int:
    """The sum of terms that are all added."""
    return sum(term.value for term in terms)
