"""Fighters with round figures: 12 hit points, no damage bonus, and DEX falling in the order that they join."""

from tests.rulesets.table import Table, make_sheet
from world.rulesets.horror import RULESET

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")


def person(wield=None, wear=None, **fields):
    figures = {"str": 10, "con": 12, "siz": 12, "dex": 10, "fist": 50, "dodge": 40, "first aid": 30, "handgun": 50}
    return make_sheet(RULESET, None, figures | {k.replace("_", " "): v for k, v in fields.items()}, wield, wear)


class Scene(Table):
    def __init__(self, *people, **options):
        super().__init__(RULESET, **options)
        for place, (name, fields) in enumerate(zip(NAMES, people, strict=False)):
            fields = {"dex": 14 - place} | fields
            seat = {"position": fields.pop("at", 0), "orders": fields.pop("orders", ""), "team": fields.pop("team", "")}
            self.add(name, person(**fields), **seat)

    def round(self, *dice, **commands):
        """Everyone who is asked declares; those not named pass. Gives the round as a bystander reads it."""
        *first, last = self.waiting
        assert {name.title() for name in commands} <= {*first, last}
        for name in first:
            self.do(name, commands.get(name.lower(), "done"))
        return self.do(last, commands.get(last.lower(), "done"), dice)

    def hp(self, name):
        return RULESET.health(self.fight, self[name]).current

    def state(self, name):
        return RULESET.health(self.fight, self[name]).words

    def hurt(self, name, points):
        return self.run(lambda fight: RULESET.hurt(fight, self[name], points, ""))

    def set(self, name, field, value):
        self.run(lambda fight: RULESET.adjust(fight, self[name], field, str(value)))

    def chance(self, label):
        return next(roll.needs for event in self.fight.events for roll in event.rolls if roll.label == label)


def holding(ann=None, bob=None, *others):
    scene = Scene({"grapple": 50} | (ann or {}), bob or {}, *others)
    scene.round(30, 60, ann="grapple Bob")
    return scene
