"""The horizon rules: d20 against Defense, wounds past 0 HP, and the escalation die."""

from world.rulesets.horizon.ruleset import Horizon

RULESET = Horizon()
