"""Fights under the horizon rules, set up for tests."""

from tests.rulesets.table import Table, make_sheet
from world.rulesets.horizon import RULESET


def sheet(template=None, wield=None, wear=None, **fields):
    return make_sheet(RULESET, template, fields, wield, wear)


def plain(**fields):
    """Every stat 0, no armor, no mastery, 50 HP and a longsword: +2 to hit against Defense 10."""
    base = {"might": 0, "finesse": 0, "insight": 0, "mastery": "none", "skills": "none", "hp": 50}
    return sheet(**{"wear": "none"} | base | fields)


class Arena(Table):
    def __init__(self, **options):
        super().__init__(RULESET, **options)

    def enter(self, name, own=None, team="", **details):
        """Each acts after those who entered before."""
        fighter = self.add(name, own or plain(), dice=[1], team=team, **details)
        self.set(name, "init", 100 - fighter.id)
        return fighter

    def set(self, name, field, value="on", dice=()):
        return self.run(lambda fight: RULESET.adjust(fight, self[name], field, str(value)), dice)

    def hurt(self, name, amount, kind=""):
        return self.run(lambda fight: RULESET.hurt(fight, self[name], amount, kind))

    def heal(self, name, amount):
        return self.run(lambda fight: RULESET.heal(fight, self[name], amount))

    def hp(self, name):
        return RULESET.health(self.fight, self[name]).current

    def words(self, name):
        return RULESET.health(self.fight, self[name]).words

    def points(self, name):
        return self[name].body.vitals.points

    def conditions(self, name):
        return [case.name for case in self[name].body.conditions]

    def until_round(self, number):
        while self.fight.round < number:
            self.do(self.waiting[0], "done")


def duel(ann=None, bob=None, gap=0, *, npc=False, **options):
    """Ann against Bob, with Ann to act."""
    arena = Arena(**options)
    arena.enter("Ann", ann, "Red")
    arena.enter("Bob", bob, "Blue", position=gap, npc=npc)
    return arena
