"""Allies, two-handed and thrown weapons, called shots, and NPCs that learn."""

import pytest

from tests.rulesets.cinematic.duel import TOUGH, Duel, person
from world.rulesets.cinematic import RULESET


def tactic(duel):
    return RULESET.tactic(duel.fight, duel.fight.prompt_of(duel["Ann"]))


@pytest.mark.parametrize(("rule", "yards", "bonus"), [("engaged", 0, 1), ("engaged", 5000, 0), ("team", 5000, 1)])
def test_only_an_ally_who_is_in_the_fight_gives_the_bonus(rule, yards, bonus):
    duel = Duel({}, TOUGH, allies=rule)
    duel["Ann"].team = "Red"
    duel.add("Cy", person(), dice=[1], team="Red", position=yards)
    duel.strike(dice=[5])
    assert duel.term("Allies") == bonus


def test_a_crippled_arm_cannot_hold_a_two_handed_weapon():
    duel = Duel({"str": 7}, {"wield": "great sword"})
    assert "crippled" in duel.strike("/arm", [10])
    assert "takes two hands" in duel.refused("Bob", "wield great sword")
    assert duel.weapon("Bob") == ""


@pytest.mark.parametrize(("yards", "penalty"), [(2, 0), (4, -1), (6, -3)])
def test_a_throw_has_three_range_bands(yards, penalty):
    duel = Duel({"wield": "knife"}, TOUGH, distance=yards)
    duel.strike("=throw", [5])
    near = Duel({"wield": "knife"}, TOUGH)
    near.strike("=throw", [5])
    assert duel.bonus() - near.bonus() == penalty


@pytest.mark.parametrize(("called", "dice", "lands"), [("free", [5], True), ("contested", [5, 10], False)])
def test_a_called_shot_on_someone_who_makes_no_defense(called, dice, lands):
    duel = Duel({}, TOUGH, called=called)
    duel.strike("/head", dice)
    assert bool(duel.lost()) == lands


def test_an_npc_does_not_punch_a_sword():
    duel = Duel({"template": "vampire"}, {"template": "hero"})
    assert "punch" not in tactic(duel)


def test_an_npc_that_cannot_get_through_armor_tries_something_else():
    assert tactic(Duel({"template": "cultist"}, {"wear": "plate"})) != "attack Bob=large knife"


def test_a_gunman_who_is_tripped_fires_from_the_ground():
    duel = Duel({"template": "cop"}, TOUGH)
    duel.rule("Ann", "prone", "on")
    assert tactic(duel).startswith("attack Bob=pistol")
