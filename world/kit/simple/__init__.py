"""A whole system that lacks only its sums: one action a turn, a chosen defense, health that heals, and gear."""

from world.core.errors import Refused
from world.kit.simple.character import Character, Sum
from world.kit.simple.hooks import action, defense
from world.kit.simple.ruleset import SimpleRules

__all__ = ["Character", "Refused", "SimpleRules", "Sum", "action", "defense"]
