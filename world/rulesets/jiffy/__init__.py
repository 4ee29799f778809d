"""A clock in place of turns."""

from world.rulesets.jiffy.ruleset import Jiffy

RULESET = Jiffy()
