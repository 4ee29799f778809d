"""Parries, dodges, impales, knockouts and holds."""

import pytest

from tests.rulesets.horror.cast import Scene, holding
from world.engine import roster
from world.engine.events import BYSTANDER, seen_by

KNIFE = {"wield": "fighting knife", "fighting_knife": 50}
AXE = {"wield": "wood axe", "wood_axe": 50}
CLUB = {"wield": "small club", "small_club": 50}
SABER = {"wield": "sabre", "saber": 50}


def test_rule_9_and_g12_a_parry_is_rolled_only_against_a_hit_from_the_one_named():
    scene = Scene({}, {}, {})
    assert "parry" not in scene.round(51, ann="attack Bob", bob="parry Ann")
    assert "Parried." in scene.round(50, 50, ann="attack Bob", bob="parry Ann")
    scene.round(50, 51, 2, ann="attack Bob", bob="parry Ann")
    scene.round(50, 3, cy="attack Bob", bob="parry Ann")
    assert scene.hp("Bob") == 7


def test_g12_nothing_parries_a_bullet():
    scene = Scene({"wield": ".22"}, SABER)
    scene.round(50, 4, ann="attack Bob", bob="parry Ann")
    assert scene.hp("Bob") == 8


@pytest.mark.parametrize("weapon", ["foil", "rapier", "saber", "fist", "kick"])
def test_rules_10_and_11_swords_fists_and_kicks_attack_and_parry(weapon):
    scene = Scene({weapon: 50}, {})
    dice = [] if weapon in ("fist", "kick") else [3]
    assert "Parried." in scene.round(99, 50, 50, *dice, ann=f"attack Bob={weapon}/parry Bob={weapon}", bob="attack Ann")
    assert scene.hp("Ann") == 12


@pytest.mark.parametrize("weapon", ["rifle", "shotgun", "small knife", "large club", "hatchet"])
def test_rule_12_and_g13_other_weapons_attack_or_parry(weapon):
    scene = Scene({"wield": weapon}, SABER)
    assert "attacks or parries in a round, not both" in scene.refused("Ann", "attack Bob/parry Bob")
    scene.do("Ann", "parry Bob")
    assert scene["Ann"].body.plan.guard == weapon


def test_example_4_and_rule_13_a_rifle_wears_down_and_is_destroyed():
    scene = Scene(AXE, {"wield": "rifle", "rifle": 45})
    scene.round(30, 20, 5, ann="attack Bob", bob="parry Ann")
    assert (scene["Bob"].body.item("rifle").damage, scene.hp("Bob")) == (12 - 5, 12)
    assert "destroys the rifle" in scene.round(30, 20, 6, ann="attack Bob", bob="parry Ann")
    assert scene.hp("Bob") == 9
    assert "broken" in scene.refused("Bob", "wield rifle")


def test_g14_a_gun_is_destroyed_at_exactly_0():
    scene = Scene(AXE, {"wield": "rifle", "rifle": 45})
    for _ in range(2):
        scene.round(30, 20, 4, ann="attack Bob", bob="parry Ann")
    assert (scene["Bob"].body.item("rifle").broken, scene.hp("Bob")) == (True, 12)


def test_g14_other_weapons_do_not_wear_but_break_on_more_than_their_hp():
    scene = Scene(AXE, {"wield": "blackjack"})
    for _ in range(2):
        assert "Parried.\n" in scene.round(30, 20, 2, ann="attack Bob", bob="parry Ann")
    assert "breaks the blackjack" in scene.round(30, 20, 3, ann="attack Bob", bob="parry Ann")
    assert scene.hp("Bob") == 11


def test_rule_14_bare_hands_parry_no_weapon_even_one_drawn_later():
    assert "cannot be parried unarmed" in Scene(AXE, {}).refused("Bob", "parry Ann")
    text = Scene({}, {}).round(20, 1, ann="attack Bob=hatchet", bob="parry Ann")
    assert "Bob cannot parry a weapon unarmed. Hit for 2." in text


def test_g15_a_dodge_follows_a_failed_parry_and_meets_every_blow():
    scene = Scene({}, {}, {})
    text = scene.round(10, 51, 40, 10, 40, ann="attack Bob", bob="dodge /parry Ann", cy="attack Bob")
    assert text.count("Dodged.") == 2


def test_g15_a_dodge_works_on_the_first_bullet_alone():
    scene = Scene({"wield": ".22"}, {})
    scene.round(50, 40, 50, 3, ann="attack Bob/shots 2", bob="dodge")
    assert scene.hp("Bob") == 9


@pytest.mark.parametrize(
    ("order", "act", "parries"),
    [("ask", "wait", False), ("best", "dodge", True), ("dodge", "dodge", False), ("parry", "wait", True)],
)
def test_standing_orders_fill_in_the_defense(order, act, parries):
    scene = Scene({"orders": order}, {})
    scene.do("Ann", "done")
    assert (scene["Ann"].body.plan.act, scene["Ann"].body.plan.parry is not None) == (act, parries)


@pytest.mark.parametrize(
    ("skill", "face", "dice"), [(50, 9, 2), (50, 10, 1), (50, 51, 0), (60, 11, 2), (60, 12, 1), (51, 10, 2)]
)
def test_example_2_and_rules_16_and_18_an_impale_is_below_one_fifth(skill, face, dice):
    scene = Scene({"wield": ".38", "handgun": skill}, {"at": 10})
    scene.round(face, *[4] * dice, ann="attack Bob")
    assert scene.hp("Bob") == 12 - 4 * dice


def test_example_2_and_rule_17_a_club_never_impales():
    assert "Hit for 4." in Scene(CLUB, {}).round(1, 4, ann="attack Bob")


def test_g7_the_modified_skill_decides_an_impale():
    assert "Impaled for 2." in Scene({"wield": ".38"}, {}).round(19, 1, 1, ann="attack Bob")


def test_g8_an_impale_adds_the_damage_bonus_once():
    assert "Impaled for 9." in Scene({"str": 13, **KNIFE}, {}).round(5, 1, 1, 3, ann="attack Bob")


def test_example_3_and_rule_19_a_knife_lodges():
    scene = Scene(KNIFE, {})
    assert "Impaled for 8." in scene.round(5, 3, 1, ann="attack Bob")
    assert "Type free" in scene.question("Ann")
    for command in ("attack Bob=fighting knife", "parry Bob=fighting knife", "wield fighting knife"):
        assert "lodged in Bob" in scene.refused("Ann", command)
    assert "must be pulled out" in scene.refused("Ann", "attack Bob=small knife")
    assert "Phase 3: Ann tugs" in scene.round(70, ann="free")
    scene.round(30, ann="free")
    assert (scene["Ann"].body.weapon, scene.hp("Bob")) == ("fighting knife", 4)


def test_a_damage_bonus_ends_in_a_sum():
    scene = Scene({"str": 16, "siz": 16}, {})
    scene.round(30, 2, 3, ann="attack Bob")
    assert [(roll.label, roll.total) for event in scene.fight.events for roll in event.rolls][-1] == (
        "Damage in all",
        5,
    )


def test_a_hold_is_not_broken_by_leaving():
    scene = holding()
    scene.run(lambda fight: roster.take_out(fight, scene["Bob"]))
    assert "Ann" in scene.run(lambda fight: roster.bring_in(fight, scene["Bob"]))
    assert scene.ruleset.is_grappled(scene.fight, scene["Bob"])


def test_g9_a_rapier_lodges_too_but_not_when_parried():
    scene = Scene({"wield": "rapier", "rapier": 50}, {"wield": "blackjack"})
    scene.round(5, 20, 2, 2, ann="attack Bob", bob="parry Ann")
    assert (scene["Ann"].body.lodged, scene.hp("Bob")) == ([], 10)
    scene.round(5, 2, 2, ann="attack Bob")
    assert scene["Ann"].body.lodged == ["rapier"]


@pytest.mark.parametrize("weapon", ["kick", "saber", "small knife", "rifle"])
def test_rule_8_only_blunt_things_knock_out(weapon):
    assert "cannot knock anyone out" in Scene({}, {}).refused("Ann", f"attack Bob={weapon}/knockout")


@pytest.mark.parametrize("weapon", ["fist", "head butt", "blackjack", "large club", "small club"])
def test_rule_8_knockouts(weapon):
    assert "Bob is knocked out." in Scene({}, {}).round(9, 3, 5, 1, ann=f"attack Bob={weapon}/knockout")


def test_example_5_and_g10_a_knockout():
    scene = Scene(CLUB, {})
    scene.round(30, 6, 20, 1, ann="attack Bob/knockout", bob="attack Ann")
    assert (scene.state("Bob"), scene.hp("Bob"), scene.chance("Knockout")) == ("knocked out", 10, 20)
    assert "Knockout" not in [roll.label for seen in seen_by(BYSTANDER, scene.fight.events) for roll in seen.rolls]
    assert "comes to" not in scene.round()
    assert "Bob comes to." in scene.round()
    assert scene.hp("Bob") == 10

    scene = Scene(CLUB, {})
    scene.round(30, 6, 21, ann="attack Bob/knockout")
    assert (scene.state("Bob"), scene.hp("Bob")) == ("hurt", 6)


def test_g10_a_knockout_is_after_armor_against_present_hp_and_aid_ends_it():
    scene = Scene(CLUB, {"wear": "leather jacket"})
    scene.hurt("Bob", 4)
    scene.round(30, 6, 35, 6, ann="attack Bob/knockout")
    assert (scene.chance("Knockout"), scene.hp("Bob")) == (35, 7)
    assert "Bob comes to" in scene.round(30, 1, ann="aid Bob")


def test_example_6_and_rule_20_and_g16_a_counter_grapple_foils_a_hold():
    scene = Scene({"grapple": 50}, {})
    assert "has no hold" in scene.refused("Ann", "grapple Bob=knock down")
    assert "No hold." in scene.round(30, 20, ann="grapple Bob")
    assert "Ann has hold of Bob." in scene.round(30, 60, ann="grapple Bob")
    assert "knock down, immobilize" in scene.question("Ann")


def test_example_6_and_rule_21_and_g19_knocking_down():
    scene = holding()
    scene.round(ann="grapple Bob=knock down")
    assert "(prone target +20): rolls 71, needing 70 or less" in scene.round(71, ann="attack Bob")
    assert "stand" in scene.refused("Bob", "move 5")
    scene.round(bob="stand")
    assert not scene["Bob"].body.prone


def test_example_6_and_rule_22_and_g18_immobility_lasts_until_the_grappler_does_something_else():
    scene = holding({"str": 14})
    assert "fights it off" in scene.round(71, ann="grapple Bob=immobilise")
    scene.round(70, ann="grapple Bob=immobilize", bob="attack Ann")
    for _ in range(5):
        scene.round()
    assert scene.waiting == ["Ann"]
    assert "Ann lets go of Bob." in scene.round(ann="move 3")
    assert scene.waiting == ["Ann", "Bob"]


@pytest.mark.parametrize(("strength", "dice", "works"), [(20, [], True), (19, [96], False), (1, [5], True)])
def test_g11_the_resistance_table_runs_from_5_to_95_and_is_then_automatic(strength, dice, works):
    scene = holding({"str": strength})
    scene.round(*dice, ann="grapple Bob=immobilize")
    assert scene["Bob"].body.immobile == works


def test_example_6_and_rules_15_and_23_and_g17_disarming():
    scene = holding({}, AXE)
    assert "It fails" in scene.round(51, ann="grapple Bob=disarm")
    assert "Bob drops the wood axe." in scene.round(40, ann="grapple Bob=disarm")
    scene.round(ann="release")
    assert "on the ground" in scene.refused("Bob", "attack Ann=wood axe")
    assert "Bob picks up the wood axe." in scene.round(bob="wield wood axe")


def test_example_6_and_rule_24_and_g19_injuring_and_knocking_out():
    scene = holding()
    scene.round(40, 4, ann="grapple Bob=injure")
    assert scene.hp("Bob") == 8
    scene.round(40, 6, 40, 1, ann="grapple Bob=knockout")
    assert (scene.state("Bob"), scene.hp("Bob"), scene["Ann"].body.holds) == ("knocked out", 6, None)


def test_g18_someone_held_can_escape_or_fight_unarmed_or_with_a_knife():
    scene = holding({}, AXE)
    for command in ("attack Ann", "attack Ann=rifle", "dodge", "move 5", "grapple Ann"):
        assert "is held by Ann" in scene.refused("Bob", command)
    scene.round(25, 2, bob="attack Ann=small knife")
    assert "The hold stays." in scene.round(51, bob="escape")
    assert "Bob breaks free." in scene.round(50, bob="escape")


def test_being_seized_costs_the_later_shots():
    scene = Scene({"grapple": 50}, {"wield": ".22"})
    assert "Bob holds fire: Bob is held" in scene.round(100, 30, 60, ann="grapple Bob", bob="attack Ann/shots 3")


@pytest.mark.parametrize(("armor", "taken"), [("leather jacket", 2), ("padded coat", 1), ("bulletproof vest", 0)])
def test_g23_armor_subtracts(armor, taken):
    scene = Scene({}, {"wear": armor})
    scene.round(1, 3, ann="attack Bob")
    assert scene["Bob"].body.vitals.wounds == ((taken,) if taken else ())


def test_g20_a_damage_penalty_stops_at_0():
    scene = Scene({"str": 3, "siz": 8}, {})
    assert "no harm" in scene.round(1, 2, 6, ann="attack Bob")
    assert scene.hp("Bob") == 12
