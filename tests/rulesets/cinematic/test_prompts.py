"""The action economy as the screen tells it: what is free, what is extra, and the whole of each penalty."""

import re

import pytest

from tests.rulesets.cinematic.duel import RULESET, TOUGH, Duel, person
from world.engine.state import Mod

QUICK = {"dex": 10, **TOUGH}


def test_dexterity_ten_has_five_actions_and_the_board_adds_up_to_five():
    duel = Duel(QUICK, TOUGH)
    assert duel.actions("Ann") == ("1", "1", "3 (-2)")
    assert duel.question("Ann").startswith(
        "Your turn: 1 free attack, then 3 extra actions (at -2, -4 and -6) to attack or defend with."
    )


def test_after_two_dodges_the_turn_says_beforehand_what_its_second_attack_will_be_at():
    duel = Duel({"dex": 5, **TOUGH}, QUICK)
    duel.do("Ann", "attack Bob")
    assert "Your defense is free. Type dodge" in duel.question("Bob")
    duel.do("Bob", "dodge", [1, 1])
    duel.do("Ann", "attack Bob")
    assert "A defense takes one of your 3 extra actions, at -2 (extra action)." in duel.question("Bob")
    duel.do("Bob", "dodge", [1, 1])
    assert duel.actions("Bob") == ("1", "0", "2 (-4)")
    assert duel.question("Bob").startswith("Your turn: 1 free attack, then 2 extra actions (at -4 and -6)")
    assert "extra action" not in duel.strike(by="Bob", at="Ann", dice=[1])
    assert "2 extra actions left, to attack or defend with. This attack is at -4 (extra action)." in duel.question(
        "Bob"
    )
    assert "Bob punches Ann (extra action, -4)" in duel.strike(by="Bob", at="Ann", dice=[1])


def test_a_prompt_gives_the_whole_penalty_with_its_causes_and_the_roll_agrees():
    duel = Duel({"dex": 5, "wield": "pistol"}, TOUGH, distance=30)
    duel.hurt("Ann", 17)
    duel.strike(dice=[1])
    assert "This attack is at -7 (extra action -2, injured -2, long range -3)." in duel.question("Ann")
    offered = RULESET.choices(duel.fight, duel.fight.prompt_of(duel["Ann"]))[0]
    assert offered.detail == "-2 to hit (extra action -2, injured -2, long range -3), 12 bullet"
    duel.strike(dice=[1])
    assert duel.bonus() == 5 - 7


def test_foes_at_different_ranges_each_get_their_own_penalty():
    duel = Duel({"wield": "pistol"}, distance=3)
    for name, yards in (("Cyd", 10), ("Dee", 15), ("Eve", 40)):
        duel.add(name, person(), dice=[1], position=yards)
    expected = "This attack is at no penalty on Bob; at -1 (medium range) on Cyd and Dee; at -3 (long range) on Eve."
    assert expected in duel.question("Ann")


def test_a_defense_gives_what_all_share_and_what_is_its_own():
    duel = Duel({"wield": "bow"}, {"wield": "sword"})
    duel["Bob"].mods = [Mod(-1, "Smoke")]
    duel.do("Ann", "attack Bob")
    asked = duel.question("Bob")
    assert "Your defense is free, at -1 (Smoke)." in asked
    assert re.search(r"dodge \(\d+% to avoid it; at -3, with -2 against a missile\)", asked)
    assert re.search(r"parry \(\d+% to avoid it; at -7, with -6 against a missile\)", asked)


@pytest.mark.parametrize(
    ("rule", "cell", "asked"),
    [
        ("extras", "2 (-4)", "-4 (extra action)"),
        ("per_kind", "2 (-4/-2)", "-4 (extra action)"),
        ("all", "2 (-4/-6)", "-4 (earlier actions)"),
    ],
)
def test_each_house_rule_of_penalties_is_told_as_it_is(rule, cell, asked):
    duel = Duel(QUICK, TOUGH, penalty=rule)
    duel.strike(dice=[1])
    duel.strike(dice=[1])
    assert duel.actions("Ann")[2] == cell
    assert f"This attack is at {asked}." in duel.question("Ann")


@pytest.mark.parametrize(
    ("weapon", "ways"),
    [
        ("pistol", "add /shots 4 (or fewer; -1 for each after the first)."),
        ("assault rifle", "add /shots 4 (or fewer; -1 for each after the first) or /burst."),
        ("magnum", "add /shots 2 (-1 for each after the first)."),
    ],
)
def test_a_guns_prompt_names_its_ways_to_fire(weapon, ways):
    assert ways in Duel({"wield": weapon}).question("Ann")


@pytest.mark.parametrize("weapon", ["sword", "hunting rifle"])
def test_a_weapon_with_one_way_to_attack_names_none(weapon):
    assert "/shots" not in Duel({"wield": weapon}).question("Ann")


@pytest.mark.parametrize("typed", ["shots 3", "3 shots", "3shots", "shots3", "shots=3", "3 SHOT"])
def test_a_number_of_shots_is_understood_either_way_round(typed):
    duel = Duel({"wield": "pistol"}, TOUGH)
    assert "(3 shots)" in duel.strike(f"/{typed}", [5])
    assert duel.weapon("Ann") == "pistol (12)"
