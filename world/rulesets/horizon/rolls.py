"""The d20: advantage, checks and saves."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from world.core.matching import match
from world.core.words import bracketed
from world.engine.dice import Dice, dice_code
from world.engine.events import Roll, Term, total
from world.engine.hiding import offered
from world.engine.parts import Kind
from world.kit.skills import by_name, called
from world.rulesets.horizon import conditions
from world.rulesets.horizon.state import Fight, Fighter
from world.rulesets.horizon.tables import STATS, Edge, Sheet, Stat, Tables, stat_named
from world.rulesets.horizon.wounds import CRITICAL, SERIOUS

PHYSICAL = ("might", "finesse")


class Lean(NamedTuple):
    """Which of two dice counts: 1 the higher, -1 the lower, 0 for a single die."""

    way: int = 0
    why: str = ""


class Throw(NamedTuple):
    """A d20 roll with all that went into it."""

    faces: tuple[int, ...]
    face: int
    terms: Sequence[Term]
    lean: Lean

    @property
    def total(self) -> int:
        return self.face + total(self.terms)

    def sum(self, notes: Sequence[str] = ()) -> str:
        """'13+5 = 18', or '13+5 = 18 (dice 13 and 4)', with any notes in the same brackets."""
        both = [f"dice {self.faces[0]} and {self.faces[1]}"] if self.lean.way else []
        return f"{self.face}{total(self.terms):+} = {self.total}{bracketed([*both, *notes])}"

    @property
    def notes(self) -> list[str]:
        """What sets this roll apart from the plain figure on the sheet."""
        passing = [f"{term.name} {term.value:+}" for term in self.terms if term.topic not in {"attacks", "checks"}]
        return [*passing, self.lean.why] if self.lean.why else passing

    def record(self, label: str, outcome: str = "") -> Roll:
        kept = ("", "kept the higher", "kept the lower")[self.lean.way]
        said = "; ".join(part for part in (self.lean.why, kept, outcome) if part)
        return Roll(label, self.total, 20, self.faces, tuple(self.terms), outcome=said)


class Result(NamedTuple):
    """A check or a save."""

    total: int | None
    """None when a condition fails it with no roll."""
    words: str
    rolls: tuple[Roll, ...] = ()

    def meets(self, figure: int) -> bool:
        return self.total is not None and self.total >= figure


def weigh(edges: Iterable[tuple[Edge, str]]) -> Lean:
    """Advantage does not stack, and any of it cancels any disadvantage."""
    reasons: dict[str, list[str]] = {}
    for edge, reason in edges:
        if edge:
            reasons.setdefault(edge, []).append(reason)
    if len(reasons) != 1:
        return Lean(0, "advantage and disadvantage cancel" if reasons else "")
    [(only, why)] = reasons.items()
    return Lean(1 if only == "advantage" else -1, f"{only}: {', '.join(why)}")


def throw(dice: Dice, terms: Sequence[Term], lean: Lean, against: int | None = None) -> Throw:
    cuts = () if against is None else (1, against - total(terms) - 1, 19)
    first = dice.roll(20, cuts)
    if not lean.way:
        return Throw((first,), first, terms, lean)
    faces = (first, dice.roll(20, cuts))
    return Throw(faces, max(faces) if lean.way > 0 else min(faces), terms, lean)


def roll_amount(dice: Dice, label: str, code_text: str, terms: Sequence[Term] = (), *, doubled: bool = False) -> Roll:
    """Damage or healing, which is never below 0."""
    code = dice_code(code_text)
    faces = tuple(dice.pool(code.number * (2 if doubled else 1), code.sides)) if code.number else ()
    added = (*([Term("fixed", code.add, "damage")] if code.add else []), *terms)
    amount = sum(faces) + total(added)
    if amount < 0:
        added += (Term("never below 0", -amount, "damage"),)
    return Roll(label, max(0, amount), code.sides, faces, added, outcome="dice doubled" if doubled else "")


def wound_terms(fighter: Fighter) -> list[Term]:
    points = fighter.body.vitals.points
    return [Term("wounds", -points, "wounds")] if points else []


def situation(fighter: Fighter, kind: Kind = "rolls") -> list[Term]:
    """What goes on every attack, check and save."""
    return wound_terms(fighter) + fighter.mod_terms(kind)


def check_named(tables: Tables, sheet: Sheet, typed: str, *others: str) -> str:
    names = by_name(tables.skills, [*STATS, *offered(tables.skills, *sheet.skills), *others])
    return names[match(typed, names, "stat or skill")]


def check_terms(tables: Tables, sheet: Sheet, name: str) -> tuple[Stat, list[Term]]:
    """For a stat or a skill."""
    stat = tables.skills[name].stat if name in tables.skills else stat_named(name)
    terms = [Term(stat.title(), sheet.stat(stat), "checks")]
    if name in sheet.skills:
        terms.append(Term("proficiency", sheet.proficiency, "checks"))
    return stat, terms


def _result(rolled: Throw, label: str) -> Result:
    return Result(rolled.total, rolled.sum(rolled.notes), (rolled.record(label),))


def check(fight: Fight, fighter: Fighter, name: str) -> Result:
    skill = fight.tables.skills.get(name)
    if skill and (lost := conditions.cause(fight, fighter, lambda condition: skill.sense in condition.loses)):
        return Result(None, f"no roll ({lost})")
    stat, terms = check_terms(fight.tables, fight.sheet(fighter), name)
    edges = [(condition.checks, reason) for reason, condition in conditions.felt(fight, fighter).items()]
    worst = fighter.body.vitals.worst
    if worst >= CRITICAL.points or (worst >= SERIOUS.points and stat in PHYSICAL):
        edges.append(("disadvantage", "wounded"))
    rolled = throw(fight, terms + situation(fighter), weigh(edges))
    conditions.use_up(fight, fighter)
    return _result(rolled, f"{fighter.name}'s {called(fight.tables.skills, name)} check")


def save(fight: Fight, fighter: Fighter, stat: Stat, against: int | None) -> Result:
    if failing := conditions.cause(fight, fighter, lambda condition: stat in condition.fails_saves):
        return Result(None, f"no roll ({failing})")
    terms = [Term(stat.title(), fight.sheet(fighter).stat(stat), "checks"), *situation(fighter)]
    found = conditions.felt(fight, fighter) if stat == "finesse" else {}
    terms += [Term(name, c.finesse_save_bonus, "conditions") for name, c in found.items() if c.finesse_save_bonus]
    lean = weigh((condition.finesse_saves, name) for name, condition in found.items())
    return _result(throw(fight, terms, lean, against), f"{fighter.name}'s {stat.title()} save")
