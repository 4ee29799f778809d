"""Supernatural action on a d10: turns by initiative, a defense that the target chooses, and extra actions to share."""

from world.rulesets.cinematic.ruleset import Cinematic

RULESET = Cinematic()
