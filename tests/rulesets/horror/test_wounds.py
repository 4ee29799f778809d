"""Falling, bleeding and healing."""

import pytest

from tests.rulesets.horror.cast import Scene, person
from tests.rulesets.table import ScriptedDice, shipped_tables
from world.core.errors import Refused
from world.engine.orders import parse_order
from world.rulesets.horror import RULESET
from world.rulesets.horror.state import Vitals


def rest(vitals, days, *faces):
    dice = ScriptedDice(faces)
    after = RULESET.sheets.recover(shipped_tables(RULESET), person(), vitals, days, dice)
    assert not dice.faces
    return after


def between_fights(scene, name, command, *dice):
    order, scene.fight.between_fights = parse_order(command), True
    assert RULESET.verbs_by_name[order.verb].outside
    return scene.run(lambda fight: RULESET.verbs_by_name[order.verb].act(fight, scene[name], order), dice)


@pytest.mark.parametrize(("points", "state"), [(11, "badly hurt"), (12, "dying"), (16, "dying"), (17, "dead")])
def test_rules_25_and_26_unconscious_at_0_and_dead_at_minus_5(points, state):
    scene = Scene({}, {})
    scene.hurt("Bob", points)
    assert (scene.state("Bob"), "Bob" in scene.waiting) == (state, points < 12)


def test_rule_27_and_g21_bleeding_starts_the_round_after_the_fall():
    scene = Scene({}, {})
    scene.hurt("Bob", 10)
    scene.round(1, 2, ann="attack Bob")
    assert "treat Bob" in scene.question("Ann")
    for left in (0, -1, -2, -3, -4):
        assert (scene.hp("Bob"), RULESET.lingers(scene.fight)) == (left, True)
        text = scene.round()
    assert "Bob dies." in text
    assert not RULESET.lingers(scene.fight)
    assert "is dead" in scene.refused("Ann", "aid Bob")


def test_g21_aid_stops_bleeding_new_damage_restarts_it_and_1_hp_wakes():
    scene = Scene({}, {})
    scene.hurt("Bob", 13)
    assert "The bleeding stops." in scene.round(30, 1, ann="aid Bob")
    scene.round()
    assert (scene.hp("Bob"), scene.state("Bob")) == (0, "unconscious")
    scene.hurt("Bob", 1)
    scene.round()
    scene.round()
    assert scene.hp("Bob") == -2

    scene = Scene({}, {})
    scene.hurt("Bob", 12)
    assert "Bob comes to" in scene.round(30, 1, ann="aid Bob")
    assert scene.waiting == ["Ann", "Bob"]


def test_nonlethal_stops_bleeding_short_of_death():
    scene = Scene({}, {}, nonlethal="on")
    scene.hurt("Bob", 16)
    assert "will live" in scene.round()
    assert (scene.hp("Bob"), scene.state("Bob")) == (-4, "unconscious")


def test_example_7_and_rules_28_and_29_two_wounds_then_a_week_of_medicine():
    scene = Scene({"medicine": 20}, {})
    scene.hurt("Bob", 4)
    scene.hurt("Bob", 3)
    scene.round(30, 2, ann="aid Bob")
    scene.round(30, 3, ann="aid Bob")
    assert scene.hp("Bob") == 10
    assert "only once" in scene.refused("Ann", "aid Bob")
    between_fights(scene, "Ann", "care Bob", 20)
    assert rest(scene["Bob"].body.vitals, 7, 1, 1) == Vitals()


def test_g22_a_failure_may_be_retried_and_a_pass_is_capped_at_the_wound():
    scene = Scene({}, {})
    scene.hurt("Bob", 5)
    scene.hurt("Bob", 1)
    scene.round(31, ann="aid Bob")
    scene.round(30, 1, ann="aid Bob")
    scene.round(30, 3, ann="aid Bob")
    assert scene["Bob"].body.vitals == Vitals(lost=4)


def test_aid_between_fights_acts_at_once_and_medicine_brings_care():
    scene = Scene({"medicine": 60}, {})
    scene.hurt("Bob", 6)
    assert "twice as fast" in between_fights(scene, "Ann", "treat Bob", 60, 2)
    assert (scene["Bob"].body.vitals, scene.fight.begun) == (Vitals(lost=4, in_care=True), False)
    scene.hurt("Bob", 8)
    assert not scene["Bob"].body.vitals.in_care
    with pytest.raises(Refused, match="Bob is unconscious"):
        between_fights(scene, "Bob", "aid")


def test_rule_29_care_takes_training_and_a_passed_roll():
    scene = Scene({"medicine": 60}, {})
    scene.hurt("Ann", 6)
    assert "takes training" in scene.refused("Bob", "care Ann")
    scene.round(61, ann="care")
    assert not scene["Ann"].body.vitals.in_care


def test_g22_rest_heals_1d3_a_week_and_untreated_wounds_last():
    hurt = Vitals(lost=8, wounds=(2, 5))
    assert rest(rest(hurt, 3.5), 3.5, 2) == Vitals(lost=6, wounds=(1, 5))
    assert rest(hurt, 15, 1, 3) == Vitals(lost=4, wounds=(4,), rested=1)
    assert rest(Vitals(lost=9, in_care=True), 14, 1, 1, 3, 3).lost == 1
    assert rest(Vitals(lost=17, dead=True), 700).dead
