"""A fight with no server, for testing rules."""

from functools import cache

import msgspec
import pytest

from world.core.errors import Refused
from world.engine import play, roster
from world.engine.dice import Dice
from world.engine.events import BYSTANDER, Viewer, seen_by
from world.engine.fight import Fight
from world.engine.orders import read_standing_orders
from world.engine.tables import load_all

_shipped = cache(load_all)


def shipped_tables(ruleset):
    return _shipped(ruleset)[0]


def shipped_lore(ruleset):
    return _shipped(ruleset)[1]


class ScriptedDice(Dice):
    def __init__(self, faces=()):
        self.faces = list(faces)

    def roll(self, sides, cuts=()):
        assert self.faces, f"a d{sides} was rolled that the test did not expect"
        face = self.faces.pop(0)
        assert 1 <= face <= sides, f"{face} is not a face of a d{sides}"
        return face


def make_sheet(ruleset, template=None, fields=None, wield=None, wear=None):
    rules, tables = ruleset.sheets, shipped_tables(ruleset)
    sheet = rules.template(tables, template) if template else rules.starting(tables)
    for field, value in (fields or {}).items():
        sheet, _ = rules.edit(tables, sheet, field, str(value), staff=True)
    for slot, item in (("wield", wield), ("wear", wear)):
        if item:
            sheet, _ = rules.equip(tables, sheet, slot, item)
    return sheet


class Table:
    """Each call takes exactly the dice that it should use, and returns what a bystander read."""

    def __init__(self, ruleset, **options):
        self.ruleset = ruleset
        self.dice = ScriptedDice()
        self.fight = Fight(ruleset, shipped_tables(ruleset), options, self.dice)

    def __getitem__(self, name):
        return next(fighter for fighter in self.fight.state.fighters if fighter.name == name)

    def run(self, change, dice=()):
        """Apply `change(fight)`, then let automatic answers follow, as a step does."""
        self.fight.events = []
        self.dice.faces = list(dice)
        change(self.fight)
        play.refresh(self.fight)
        play.play_on(self.fight)
        assert not self.dice.faces, f"dice left over: {self.dice.faces}"
        return self.read()

    def add(self, name, sheet=None, *, dice=(), team="", npc=False, position=0, vitals=None, orders=""):
        def join(fight):
            wounds = vitals or self.ruleset.sheets.vitals_type()
            fighter = roster.enlist(fight, name, sheet or make_sheet(self.ruleset), wounds)
            fighter.team, fighter.position, fighter.character = team, position, None if npc else 100 + fighter.id
            fighter.orders = read_standing_orders(self.ruleset.standing_orders, orders) if orders else {}
            roster.bring_in(fight, fighter)

        self.run(join, dice)
        return self[name]

    def do(self, name, command, dice=()):
        return self.run(lambda fight: play.give(fight, self[name], command), dice)

    def refused(self, name, command):
        """The text of the refusal, which must have changed nothing."""
        before = msgspec.json.encode(self.fight.state)
        with pytest.raises(Refused) as refusal:
            self.do(name, command)
        assert msgspec.json.encode(self.fight.state) == before
        return str(refusal.value)

    def viewer(self, name):
        return Viewer(frozenset({self[name].id}))

    def read(self, viewer=BYSTANDER):
        return "\n".join(seen.text for seen in seen_by(viewer, self.fight.events))

    @property
    def waiting(self):
        return play.waiting_on(self.fight)

    def question(self, name):
        return self.ruleset.question(self.fight, self.fight.prompt_of(self[name]))
