"""The ruleset interface, with defaults for what most systems do alike."""

from collections.abc import Sequence
from typing import Any

from world.engine.ruleset import InFight, Ruleset
from world.engine.sheet_rules import SheetRules, V
from world.engine.state import B, Fighter, R, S, T


class UsualRules(Ruleset[T, S, V, B, R]):
    """For a body with the field `vitals`, and vitals with the field `dead`."""

    def vitals_of(self, fight: InFight, fighter: Fighter[Any]) -> V:
        vitals: V = fighter.body.vitals
        return vitals

    def is_dead(self, fight: InFight, fighter: Fighter[Any]) -> bool:
        return bool(fighter.body.vitals.dead)

    def arrive(self, fight: InFight, fighter: Fighter[B]) -> None:
        return


class UsualSheets(SheetRules[T, S, V]):
    """For tables with the section `templates`, whose entries are sheets unless `template` says otherwise."""

    starting_template: str

    def starting(self, tables: T) -> S:
        return self.template(tables, self.starting_template)

    def template_names(self, tables: Any) -> Sequence[str]:
        return list(tables.templates)

    def template(self, tables: Any, name: str) -> S:
        sheet: S = tables.templates[name]
        return sheet

    def cannot_fight(self, tables: T, sheet: S, vitals: V) -> str:
        health = self.health(tables, sheet, vitals)
        return "" if health.level else health.words
