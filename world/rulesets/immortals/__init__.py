"""Diceless combat: secret declarations, pools and postures."""

from world.rulesets.immortals.ruleset import Immortals

RULESET = Immortals()
