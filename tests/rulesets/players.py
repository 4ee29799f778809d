"""The rulesets that every property is tried on, and random fights under their shipped tables."""

from server.cli.new import SKELETONS
from tests.rulesets.table import shipped_lore, shipped_tables
from world.conformance.players import Arena
from world.rulesets.registry import rulesets

RULESETS = rulesets(["tests.released.pit", SKELETONS["ruleset"]])


def arena(ruleset):
    return Arena(ruleset, shipped_tables(ruleset), lore=shipped_lore(ruleset))


def random_fight(ruleset, seed, players=4):
    return arena(ruleset).melee(seed, players)
