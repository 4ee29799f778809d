"""Declarations, phases, guns and movement."""

import re

import pytest

from tests.rulesets.horror.cast import Scene
from world.engine import roster
from world.engine.events import BYSTANDER, REFEREE
from world.engine.state import Mod
from world.rulesets.horror import RULESET

GUN = {"wield": ".32 revolver"}
FAR = {"at": 10}


def steps(text):
    """'1 Ed Ann 2 Cy': the phases, and who acted in each."""
    found = re.findall(r"^(?:Phase (\d): )?(\w+) .*, needing", text, re.MULTILINE)
    return " ".join(word for pair in found for word in pair if word)


def test_example_1_and_rules_1_to_6_the_order_of_a_round():
    scene = Scene({"dex": 10, **GUN}, {"dex": 18}, {"dex": 14}, {"dex": 12}, {"dex": 16, "wield": ".38"})
    scene.hurt("Cy", 1)
    text = scene.round(
        *[100] * 8, ann="attack Bob/shots 3", bob="attack Ann", cy="aid", di="attack Bob=.45", ed="attack Bob/shots 2"
    )
    assert steps(text) == "1 Ed Ann 2 Cy 3 Bob Ed Di Ann 4 Ann"
    assert scene.fight.round == 2


def test_rule_4_spells_and_skills_come_in_phase_2():
    scene = Scene({}, {"wither": 50, "wear": "padded coat"}, {"wear": "padded coat"})
    text = scene.round(50, 5, 25, 100, ann="attack Bob", bob="cast Cy=wither", cy="skill listen")
    assert steps(text) == "2 Bob Cy 3 Ann"
    assert scene.hp("Cy") == 7


def test_g24_spells_take_their_effect_from_the_tables():
    scene = Scene({"slumber": 50, "mend": 50}, {})
    assert "has not learned Wither" in scene.refused("Ann", "cast Bob=wither")
    scene.hurt("Ann", 6)
    scene.round(50, 2, 3, ann="cast me=mend")
    assert scene.hp("Ann") == 11
    scene.round(50, 1, ann="cast Bob=slumber", bob="attack Ann")
    assert scene.state("Bob") == "knocked out"
    assert "Bob comes to." in scene.round()


@pytest.mark.parametrize(("gun", "most"), [(".22", 3), (".32", 3), (".38", 2), (".45", 1), ("rifle", 1), ("shotg", 2)])
def test_rule_7_each_gun_has_its_rate(gun, most):
    scene = Scene({"wield": gun}, {})
    for shots in (0, most + 1, 999, "many"):
        assert f"from 1 to {most}" in scene.refused("Ann", f"attack Bob/shots {shots}")
    assert scene.round(*[100] * most, ann=f"attack Bob/shots {most}").count("Miss.") == most


@pytest.mark.parametrize(("skill", "face", "hits"), [(50, 50, True), (50, 51, False), (99, 99, True), (99, 100, False)])
def test_g1_a_roll_passes_at_or_under_the_skill(skill, face, hits):
    scene = Scene({"fist": skill}, {})
    scene.round(face, *[2] * hits, ann="attack Bob")
    assert scene.hp("Bob") == 12 - 2 * hits


def test_g1_100_fails_whatever_the_chance():
    assert "rolls 100, needing 180 or less. Miss." in Scene({"handgun": 90, **GUN}, {}).round(100, ann="attack Bob")


def test_g3_equal_dex_is_settled_once_a_round_by_the_lower_d100():
    scene = Scene({"dex": 9, **GUN}, {"dex": 9, **GUN})
    text = scene.round(40, 40, 70, 20, *[100] * 4, ann="attack Bob/shots 2", bob="attack Ann/shots 2")
    assert steps(text) == "1 Bob Ann 3 Bob Ann"
    assert steps(scene.round(100, 100, ann="attack Bob=fist", bob="attack Ann")) == "1 Bob 3 Ann"


def test_g3_and_g24_the_fallen_lose_their_action_and_draw_no_more_fire():
    scene = Scene(GUN, {})
    scene.hurt("Bob", 8)
    text = scene.round(50, 4, ann="attack Bob/shots 3", bob="attack Ann")
    assert text.count("Ann holds fire: Bob is already down.") == 1
    assert scene["Ann"].body.item(".32 revolver").fired == 1


def test_g4_surprise_halves_dex_for_one_round():
    scene = Scene({}, {})
    scene.set("Ann", "surprise", "partial")
    assert steps(scene.round(99, 99, ann="attack Bob", bob="attack Ann")) == "3 Bob Ann"
    assert steps(scene.round(99, 99, ann="attack Bob", bob="attack Ann")) == "3 Ann Bob"


def test_g4_total_surprise_leaves_only_defense():
    scene = Scene({}, {})
    scene.set("Ann", "surprise", "total")
    assert "totally surprised" in scene.refused("Ann", "attack Bob")
    assert "Dodged." in scene.round(10, 40, ann="dodge", bob="attack Ann")


def test_g5_a_drawn_gun_fires_once_and_is_ready_next_round():
    scene = Scene({}, {})
    assert "fires once" in scene.refused("Ann", "attack Bob=38/shots 2")
    assert "Phase 3: Ann draws the .38 revolver and fires at Bob" in scene.round(100, ann="attack Bob=38")
    assert steps(scene.round(100, 100, ann="attack Bob/shots 2")) == "1 Ann 3 Ann"


def test_g6_a_declaration_is_secret_and_can_be_withdrawn():
    scene = Scene({}, {})
    assert scene.do("Ann", "attack Bob=kick/parry Bob=fist") == "Round 1.\nAnn has declared."
    for viewer in (scene.viewer("Ann"), REFEREE):
        assert "Ann will attack Bob (kick) and parry Bob (fist)." in scene.read(viewer)
        assert RULESET.scene(scene.fight, viewer).notes == ("Ann will attack Bob (kick) and parry Bob (fist).",)
    assert RULESET.scene(scene.fight, BYSTANDER).notes == ()
    assert "Type cancel" in scene.refused("Ann", "attack Bob")
    scene.do("Ann", "cancel")
    assert "without a blow" in scene.round()
    assert "no declaration" in scene.refused("Ann", "cancel")


def test_g6_a_dodge_cannot_go_with_an_action():
    assert "takes the place of your action" in Scene({}, {}).refused("Ann", "attack Bob/dodge")


def test_a_declaration_that_names_a_leaver_is_asked_again():
    scene = Scene({}, {}, {})
    scene.do("Ann", "attack Cy")
    scene.do("Bob", "dodge")
    scene.run(lambda fight: roster.take_out(fight, scene["Cy"]))
    assert scene.waiting == ["Ann"]


@pytest.mark.parametrize(
    ("yards", "chance"), [(0, 160), (4, 160), (5, 80), (15, 80), (16, 40), (30, 40), (31, 20), (45, 20), (60, 10)]
)
def test_g23_range(yards, chance):
    scene = Scene({"handgun": 80, "dex": 12, **GUN}, {"at": yards})
    scene.round(100, ann="attack Bob")
    assert scene.chance("Ann's Handgun") == chance


def test_g23_range_has_an_end_and_can_only_be_called_worse():
    assert "reaches only 60 yards" in Scene(GUN, {"at": 61}).refused("Ann", "attack Bob")
    scene = Scene(GUN, FAR)
    assert "can only make it worse" in scene.refused("Ann", "attack Bob/range point blank")
    assert "needing 25 or less" in scene.round(100, ann="attack Bob/range long")


@pytest.mark.parametrize(("yards", "dice"), [(10, 4), (11, 2), (20, 2), (21, 1), (50, 1)])
def test_g8_a_shotgun_weakens_with_distance_and_never_impales(yards, dice):
    scene = Scene({"wield": "shotgun"}, {"at": yards})
    scene.round(1, *[2] * dice, ann="attack Bob")
    assert scene.hp("Bob") == 12 - 2 * dice


def test_g24_moving_takes_the_attack_and_covers_8_yards():
    scene = Scene({}, FAR)
    assert "move Bob" in scene.refused("Ann", "attack Bob")
    assert "Ann moves 8 yards toward Bob, to 8." in scene.round(ann="move Bob")
    assert "Ann closes with Bob." in scene.round(ann="move Bob")
    assert "Bob loses the attack: Ann is 3 yards away" in scene.round(ann="move 7", bob="attack Ann")


def test_g24_reloading_takes_a_round_and_swapping_refills_nothing():
    scene = Scene({"wield": "shotgun"}, {})
    assert "is full" in scene.refused("Ann", "reload")
    scene.round(100, ann="attack Bob")
    assert "1 shot left" in scene.refused("Ann", "attack Bob/shots 2")
    scene.round(100, ann="attack Bob")
    scene.round(ann="wield foil")
    scene.round(ann="wield shotgun")
    assert "is empty" in scene.refused("Ann", "attack Bob")
    assert "reload" in scene.question("Ann")
    scene.round(ann="reload")
    assert steps(scene.round(100, 100, ann="attack Bob/shots 2")) == "1 Ann 3 Ann"


def test_gear_is_free_only_before_the_first_round():
    scene = Scene({}, {})
    scene.do("Ann", "wear padded coat")
    assert (scene["Ann"].body.armor, scene.fight.begun) == ("padded coat", False)
    scene.round()
    scene.do("Ann", "wear none")
    assert (scene["Ann"].body.armor, scene.waiting) == ("padded coat", ["Bob"])
    scene.do("Bob", "done")
    assert not scene["Ann"].body.armor


def test_a_referees_modifier_counts_in_percentage_points():
    scene = Scene({}, {})
    scene["Ann"].mods = [Mod(-20, "smoke")]
    assert "(smoke -20): rolls 31, needing 30 or less. Miss." in scene.round(31, ann="attack Bob")


def test_repeat_declares_the_last_attack_until_it_is_illegal():
    scene = Scene({"wield": "shotgun", "orders": "repeat"}, {})
    scene.round(100, ann="attack Bob")
    assert scene.waiting == ["Bob"]
    scene.round(100)
    assert scene.waiting == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("attack me", "yourself"),
        ("attack Cy", "already down"),
        ("attack", "Which fighter"),
        ("attack Bob=claws", "has no claws"),
        ("attack Bob/shots 2", "Only a gun"),
        ("attack Bob/burst", "no option called"),
        ("dodge Bob", "names nobody"),
        ("parry me", "someone else"),
        ("move 99999", "A position must be"),
        ("move 0", "already at"),
        ("stand", "already standing"),
        ("escape", "Nobody has hold"),
        ("free", "is lodged in anyone"),
        ("reload", "Only a gun"),
        ("wield kick", "no need to wield"),
        ("aid Bob", "unhurt"),
    ],
)
def test_refusals_name_their_cause(command, cause):
    scene = Scene({}, {}, {})
    scene.hurt("Cy", 12)
    assert cause in scene.refused("Ann", command)


@pytest.mark.parametrize(("attack", "dice"), [("attack Ann", (30, 1)), ("grapple Ann", (20, 90))])
def test_repeat_stops_at_a_wound_or_a_hold(attack, dice):
    scene = Scene({"orders": "repeat on"}, {})
    scene.round(100, *dice, ann="attack Bob", bob=attack)
    assert scene.waiting == ["Ann", "Bob"]


def test_a_players_simulation_forgets_declarations():
    scene = Scene({}, {})
    scene.do("Ann", "attack Bob")
    scene.run(RULESET.conceal)
    assert scene.waiting == ["Ann", "Bob"]
