"""Sil and Rutger, set up as a test needs them."""

from tests.rulesets.table import Table, make_sheet
from world.engine.events import BYSTANDER
from world.rulesets.jiffy import RULESET

HIT, MISS = 1, 100
HEAD, CHEST = 1, 20


def sheet(weapon="short sword", armor="none", skill=70, **fields):
    skills = dict.fromkeys(("martial arts", "dagger", "short sword", "long sword", "great axe", "bow", "pistol"), skill)
    return make_sheet(RULESET, fields=skills | {"first aid": 50} | fields, wield=weapon, wear=armor)


def duel(sil=None, rutger=None, starts=(5, 8), apart=0, **options):
    table = Table(RULESET, **options)
    table.add("Sil", sil or sheet(), dice=[starts[0]])
    table.add("Rutger", rutger or sheet(), dice=[starts[1]], position=apart)
    return table


def open_target(sil=None, rutger=None, **setup):
    """Sil is asked at jiffy 1, and Rutger will be busy until 61."""
    table = duel(sil, rutger, starts=(1, 1), **setup)
    table.do("Rutger", "act 30=stare")
    return table


def now(table):
    return table.fight.rules.now


def lost(table, name):
    return table[name].body.vitals.lost


def hurt(table, name, amount, place=""):
    return table.run(lambda fight: RULESET.hurt(fight, table[name], amount, place))


def adjust(table, name, field, value):
    table.run(lambda fight: RULESET.adjust(fight, table[name], field, str(value)))


def timeline(table, name=""):
    scene = RULESET.scene(table.fight, table.viewer(name) if name else BYSTANDER)
    return [(mark.fighter, mark.start, mark.end, mark.text) for mark in scene.timeline]


def needed(table):
    """What each check of the last step needed."""
    return [roll.needs for event in table.fight.events for roll in event.rolls if roll.needs is not None]
