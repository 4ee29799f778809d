"""Fighters made to measure for the cinematic rules."""

from tests.rulesets.table import Table, make_sheet, shipped_tables
from world.rulesets.cinematic import RULESET
from world.rulesets.cinematic.state import in_hand, loaded

TABLES = shipped_tables(RULESET)
SHEETS = RULESET.sheets
TOUGH = {"con": 90}
"""Enough Life Points that no blow calls for a test."""


def person(wield=None, wear=None, template="human", **fields):
    return make_sheet(RULESET, template, {name.replace("_", " "): v for name, v in fields.items()}, wield, wear)


class Duel(Table):
    """Ann, who acts first, and Bob. Each is an untrained human with every attribute at 2, but for what is given."""

    def __init__(self, ann=None, bob=None, *, distance=0, npc=False, **options):
        super().__init__(RULESET, **options)
        self.add("Ann", person(**ann or {}), dice=[10])
        self.add("Bob", person(**bob or {}), dice=[1], position=distance, npc=npc)
        self.rule("Ann", "init", 500)

    def rule(self, name, field, value, dice=()):
        return self.run(lambda fight: RULESET.adjust(fight, self[name], field, str(value)), dice)

    def hurt(self, name, amount, dice=()):
        return self.run(lambda fight: RULESET.hurt(fight, self[name], amount, ""), dice)

    def strike(self, how="", dice=(), defense="defend none", by="Ann", at="Bob"):
        """An attack, and the answer that the target is asked for."""
        self.do(by, f"attack {at}{how}")
        return self.do(at, defense, dice)

    def next_round(self):
        number = max(1, self.fight.round)
        while self.fight.round <= number:
            self.do(self.waiting[0], "done")

    def lost(self, name="Bob"):
        return self[name].body.vitals.lost

    def card(self, name):
        return RULESET.card(self.fight, self[name], self.viewer(name))

    def actions(self, name):
        """The free attack, the free defense and the extras, as the board has them."""
        return tuple(self.card(name).cells[column] for column in ("Att", "Def", "Extra"))

    def weapon(self, name):
        held = in_hand(self.fight, self[name])
        rounds = loaded(self.fight, self[name], held)
        return held if rounds is None else f"{held} ({rounds})"

    def conditions(self, name):
        return self.card(name).conditions

    def state(self, name):
        return RULESET.health(self.fight, self[name]).words

    @property
    def rolls(self):
        return [roll for event in self.fight.events for roll in event.rolls]

    def term(self, name, roll=0):
        return sum(term.value for term in self.rolls[roll].terms if term.name == name)

    def bonus(self, roll=0):
        return self.rolls[roll].total - self.rolls[roll].faces[0]
