"""Percentile combat: everyone declares in secret, then the round plays out in four phases."""

from world.rulesets.horror.ruleset import Horror

RULESET = Horror()
