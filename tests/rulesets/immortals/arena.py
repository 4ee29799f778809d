"""Fighters with exactly the figures that a test names. No call supplies dice, so any roll fails the test."""

from msgspec.structs import replace

from tests.rulesets.table import Table, shipped_tables
from world.engine.events import REFEREE, seen_by
from world.engine.view import Views
from world.rulesets.immortals import RULESET, values
from world.rulesets.immortals.tables import Sheet

TABLES = shipped_tables(RULESET)
SHEETS = RULESET.sheets


def sheet(weapon="sword", *, parry=0, carrying="", armor="", initiations=1, power=5, health=15, **skills):
    skills = {name.replace("_", " "): level for name, level in skills.items()}
    made = Sheet(skills, {weapon or "brawling": parry} if parry else {}, {}, weapon, carrying, armor)
    return replace(made, initiations=initiations, power=power, health=health)


class Arena(Table):
    def __init__(self, options=None, **sheets):
        super().__init__(RULESET, **(options or {}))
        for name, given in sheets.items():
            self.add(name, given)

    def orders(self, name, **orders):
        self[name].orders |= orders
        return self

    def place(self, **positions):
        for name, position in positions.items():
            self[name].position = position
        return self

    def postures(self, **postures):
        for name, posture in postures.items():
            self.do(name, f"posture {posture}")
        return self

    def exchange(self, **declarations):
        """Those not named declare nothing. Gives what a bystander reads as it resolves."""
        for name in self.waiting:
            text = self.do(name, declarations.get(name, "done"))
        return text

    def rule(self, name, field, value):
        return self.run(lambda fight: RULESET.adjust(fight, self[name], field, str(value)))

    def sums(self, label):
        seen = seen_by(REFEREE, self.fight.events)
        return [roll.total for event in seen for roll in event.rolls if roll.label == label]

    def wounds(self, name):
        return self[name].body.wounds

    def power(self, name):
        return values.power(self.fight, self[name])

    def pool(self, name, skill):
        return values.pool(self.fight, self[name], skill)

    def row(self, name, viewer):
        return Views(self.fight).row(self[name], viewer)
