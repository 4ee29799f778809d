"""A character's sheet and vitals, and the figures that follow from them."""

from collections import Counter
from collections.abc import Hashable
from fractions import Fraction
from functools import cached_property

from msgspec import Struct

from world.engine.events import Term
from world.engine.formula import formula
from world.engine.hiding import every
from world.rulesets.cinematic.charts import TYPE_FACTORS, USUAL_BUDGET, DamageType, Tables
from world.rulesets.cinematic.stats import ABBREVIATIONS, terms_of, titled


class Sheet(Struct, frozen=True, omit_defaults=True, dict=True):
    type: str = ""
    """Its budget. Empty is the usual one."""
    stats: dict[str, int] = {}
    """Attributes and skills as bought, before what qualities add."""
    qualities: dict[str, int] = {}
    """As bought, before what other qualities grant."""
    weapon: str = ""
    armor: str = ""
    notable: bool = False
    health: int = 0
    """Life Points set outright."""

    @cached_property
    def _builds(self) -> "list[Build]":
        return []

    def build(self, tables: Tables) -> "Build":
        """Worked out once, and again only under other tables."""
        builds = self._builds
        if not builds or builds[0].tables is not tables:
            builds[:] = [Build(tables, self)]
        return builds[0]


class Vitals(Struct, frozen=True, omit_defaults=True):
    lost: int = 0
    treated: int = 0
    """The part of `lost` for which first aid can do no more."""
    rested: float = 0.0
    """The part of a day that has healed nothing yet."""
    dead: bool = False
    spent: int = 0
    awarded: int = 0
    allowance: int | None = None
    """The budget's Drama Points when the first was lost, so that no player's change of budget refills them."""


class Build:
    """What a sheet comes to under one set of tables."""

    def __init__(self, tables: Tables, sheet: Sheet) -> None:
        self.tables = tables
        self.type = sheet.type if sheet.type in tables.budgets else USUAL_BUDGET
        self.budget = tables.budgets[self.type]
        self.bought = {name: level for name, level in sheet.qualities.items() if name in tables.qualities}
        self.given: Counter[str] = Counter()
        """What qualities add to each stat and to each other quality."""
        for name, level in self.bought.items():
            self.given.update({other: each * max(0, level) for other, each in tables.qualities[name].grants.items()})
        levels = {name: self.bought.get(name, 0) + self.given[name] for name in every(tables.qualities)}
        self.qualities = {
            name: 1 if tables.qualities[name].most == 1 else level for name, level in levels.items() if level > 0
        }
        held = [(tables.qualities[name], level) for name, level in self.qualities.items()]
        for quality, level in held:
            self.given.update({ABBREVIATIONS.get(stat, stat): each * level for stat, each in quality.bonus.items()})
        self.stats = {name: max(0, sheet.stats.get(name, 0) + self.given[name]) for name in tables.stats.symbols}
        self.figures = figures = {tables.stats.symbols[name]: level for name, level in self.stats.items()}

        self.life = max(1, 4 * (figures["str"] + figures["con"]) + 10 + sum(q.life * level for q, level in held))
        self.life = sheet.health or self.life
        self.extras = max(0, (figures["dex"] - 3) // 2)
        self.pace = max(1, figures["dex"] + figures["con"])
        self.throw = 2 + 2 * figures["str"]
        self.initiative = (Term("Dexterity", figures["dex"], "combat"), *self._quality_terms("initiative"))
        self.survival = self._quality_terms("survival")
        self.regenerates = any(quality.regenerates for quality, _ in held)
        self.alert = any(quality.alert for quality, _ in held)
        self.undead = any(quality.undead for quality, _ in held)

        self.weapon = sheet.weapon if sheet.weapon in tables.weapons else ""
        self.worn = sheet.armor if sheet.armor in tables.armor else ""
        self.armor: dict[DamageType, int] = {}
        self.factors: dict[DamageType, Fraction] = {}
        for kind, usual in TYPE_FACTORS.items():
            natural = sum(quality.armor.get(kind, 0) * level for quality, level in held)
            self.armor[kind] = natural + (getattr(tables.armor[self.worn], kind) if self.worn else 0)
            own = min((quality.factors[kind] for quality, _ in held if kind in quality.factors), default=usual)
            self.factors[kind] = Fraction(own).limit_denominator(100)

        self.likeness = repr((figures, self.life, self.armor, self.factors, self.undead))
        """The same for any two builds that are equally hard to hurt."""
        self.favorites: dict[Hashable, tuple[float, str]] = {}
        """The tactics' memory of the best attack in each situation."""
        self._terms: dict[tuple[str, str], tuple[Term, ...]] = {}
        self._values: dict[str, int] = {}

    def _quality_terms(self, field: str) -> tuple[Term, ...]:
        each = {name: getattr(self.tables.qualities[name], field) * level for name, level in self.qualities.items()}
        return tuple(Term(titled(name), value, "qualities") for name, value in each.items() if value)

    def terms(self, text: str, source: str = "") -> tuple[Term, ...]:
        terms = self._terms.get((text, source))
        if terms is None:
            terms = terms_of(text, self.figures, source or "modifier", "combat maneuvers", self.tables.stats)
            self._terms[text, source] = terms
        return terms

    def value(self, text: str) -> int:
        value = self._values.get(text)
        if value is None:
            value = self._values[text] = formula(text).value(self.figures)
        return value

    def drama_points(self, vitals: Vitals) -> int:
        allowance = self.budget.drama
        if vitals.allowance is not None and not self.budget.staff_only:
            allowance = min(allowance, vitals.allowance)
        return max(0, allowance + vitals.awarded - vitals.spent)
