"""From injury to recovery, and Drama Points."""

import pytest

from tests.rulesets.cinematic.duel import RULESET, SHEETS, TABLES, TOUGH, Duel, person
from tests.rulesets.table import ScriptedDice
from world.core.errors import Refused
from world.engine import roster
from world.engine.fight import Fight
from world.engine.orders import parse_order
from world.rulesets.cinematic.sheet import Vitals


def points(duel, name="Ann"):
    return RULESET.balance(TABLES, duel.fight.sheet(duel[name]), duel[name].body.vitals)


def outside(command, vitals, dice=(), **sheet):
    """Ann's vitals after she uses a verb between fights."""
    fight = Fight(RULESET, TABLES, {}, ScriptedDice(dice))
    fight.between_fights = True
    ann, order = roster.enlist(fight, "Ann", person(**sheet), vitals), parse_order(command)
    RULESET.verbs_by_name[order.verb].act(fight, ann, order)
    return RULESET.vitals_of(fight, ann)


@pytest.mark.parametrize(("life", "penalty"), [(11, 0), (10, -2), (5, -2), (4, -4)])
def test_injury_hampers_attacks_and_defenses(life, penalty):
    duel = Duel()
    duel.rule("Ann", "lp", life)
    duel.rule("Bob", "lp", life)
    duel.strike(defense="dodge", dice=[1, 10])
    assert (duel.bonus(0), duel.bonus(1)) == (2 + penalty, 2 + penalty)


@pytest.mark.parametrize(
    ("sheet", "damage", "dice", "state"),
    [
        ({}, 25, [], "badly hurt"),
        ({}, 26, [5], "badly hurt"),
        ({}, 26, [4], "out cold"),
        ({}, 29, [8], "badly hurt"),
        ({}, 29, [7], "out cold"),
        ({}, 35, [10], "out cold"),
        ({}, 36, [6, 10], "out cold"),
        ({}, 36, [5], "dead"),
        ({}, 45, [6, 10], "out cold"),
        ({}, 46, [6], "dead"),
        ({"hard_to_kill": 2}, 42, [4, 10], "out cold"),
        ({"hard_to_kill": 2}, 42, [3], "dead"),
        ({"template": "vampire"}, 200, [10], "out cold"),
    ],
)
def test_survival_then_consciousness(sheet, damage, dice, state):
    duel = Duel(bob=sheet)
    duel.hurt("Bob", damage, dice)
    assert duel.state("Bob") == state


def test_each_new_wound_tests_again_and_only_its_owner_sees_the_figures():
    duel = Duel()
    duel.hurt("Bob", 26, [10])
    assert duel.hurt("Bob", 1, [6]) == "Bob passes a Consciousness Test."
    assert "9, needing 9" in duel.read(duel.viewer("Bob"))
    assert duel.rolls[0].owner == duel["Bob"].id


def test_an_ordinary_npc_is_simply_out_but_a_notable_one_tests():
    assert Duel(npc=True).hurt("Bob", 99) == "Bob is out cold."
    assert "passes" in Duel(bob={"notable": "on"}, npc=True).hurt("Bob", 26, [10])


def test_a_nonlethal_fight_kills_no_player():
    duel = Duel(nonlethal="on")
    duel.hurt("Bob", 99, [1])
    assert duel.state("Bob") == "out cold"
    duel = Duel({"wield": "axe"}, nonlethal="on")
    duel.strike("/decapitation", [1])
    assert duel.state("Bob") == "out cold"
    assert "already out cold" in duel.refused("Ann", "attack Bob")


def test_waking_takes_healing_above_zero_or_the_end_of_the_fight():
    duel = Duel()
    duel.hurt("Bob", 28, [1])
    bob, sheet = duel["Bob"], duel.fight.sheet(duel["Bob"])
    vitals = RULESET.vitals_of(duel.fight, bob)
    assert RULESET.embody(duel.fight, sheet, vitals, bob.body).out
    assert not RULESET.embody(duel.fight, sheet, vitals, None).out
    assert duel.run(lambda fight: RULESET.heal(fight, bob, 2)) == ""
    assert duel.run(lambda fight: RULESET.heal(fight, bob, 1)) == "Bob comes to."


def test_first_aid_heals_by_level_wakes_and_works_once_a_fight():
    duel = Duel({"int": 3, "doctor": 4, "dex": 5})
    duel.hurt("Bob", 30, [1])
    assert "Bob comes to" in duel.do("Ann", "firstaid Bob", [6])
    assert (duel.lost(), duel.actions("Ann")) == (27, ("0", "1", "1 (-2)"))
    duel.hurt("Bob", 1, [10])
    assert "works once" in duel.refused("Ann", "firstaid Bob")


def test_first_aid_between_fights_treats_only_fresh_wounds():
    treated = outside("firstaid", Vitals(lost=12, treated=10), [10], doctor=5)
    assert treated.lost == 10
    with pytest.raises(Refused, match="works once"):
        outside("firstaid", treated)


@pytest.mark.parametrize(
    ("sheet", "rests", "lost"),
    [
        ({}, [4 + 23 / 24], 8),
        ({}, [0.5, 0.5], 17),
        ({}, [0.1] * 10, 17),
        ({}, [1e6], 0),
        ({"regeneration": 1}, [2.5 / 24], 14),
        ({"regeneration": 1}, [1 / 72] * 3, 17),
        ({"template": "slayer"}, [1 / 24], 17),
    ],
)
def test_rest_heals_constitution_by_the_day_or_the_hour(sheet, rests, lost):
    vitals = Vitals(lost=20)
    for days in rests:
        vitals = SHEETS.recover(TABLES, person(**sheet, con=3), vitals, days, ScriptedDice())
    assert vitals.lost == lost


def test_days_to_heal():
    assert SHEETS.days_to_heal(TABLES, person(con=3), Vitals(lost=20, rested=0.25)) == 6.75
    assert SHEETS.days_to_heal(TABLES, person(), Vitals(lost=40, dead=True)) is None
    assert SHEETS.recover(TABLES, person(), Vitals(lost=40, dead=True), 99, ScriptedDice()).lost == 40


def test_i_think_im_okay_halves_once_a_round():
    duel = Duel(TOUGH)
    duel.hurt("Ann", 51)
    duel.do("Ann", "okay")
    assert duel.lost("Ann") == 25
    assert "once a round" in duel.refused("Ann", "okay")
    duel.next_round()
    duel.do("Ann", "okay")
    assert (duel.lost("Ann"), points(duel)) == (12, 8)
    assert outside("okay", Vitals(lost=11)).lost == 5


def test_a_heroic_feat_adds_ten_to_one_roll():
    duel = Duel({"dex": 5}, TOUGH)
    duel.do("Ann", "heroic")
    duel.do("Ann", "attack Bob")
    duel.do("Bob", "heroic defense")
    duel.do("Bob", "dodge", [1, 1])
    assert (duel.bonus(0), duel.bonus(1), points(duel), points(duel, "Bob")) == (15, 12, 9, 9)
    assert "once a round" in duel.refused("Ann", "heroic")
    duel.do("Ann", "attack Bob", [1])
    assert duel.bonus() == 3


def test_heroic_damage_comes_before_armor_and_type():
    duel = Duel({"wield": "sword"}, {"wear": "plate"})
    duel.do("Ann", "heroic damage")
    duel.strike(dice=[1])
    assert (duel.lost(), duel.conditions("Ann")) == ((8 + 10 - 12) * 2, ())


def test_righteous_fury_lasts_the_fight():
    duel = Duel()
    duel.do("Ann", "fury")
    duel.next_round()
    duel.strike(dice=[1])
    assert (duel.bonus(), points(duel), RULESET.verbs_by_name["fury"].needs_referee) == (7, 8, True)


def test_points_are_awarded_and_never_refilled():
    duel = Duel()
    duel.do("Ann", "heroic")
    duel.run(lambda fight: RULESET.award(fight, duel["Ann"], -8))
    assert "has 1" in duel.refused("Ann", "fury")
    vitals = SHEETS.healed(duel["Ann"].body.vitals)
    assert RULESET.balance(TABLES, person(type="white hat"), vitals) == 1
    assert RULESET.balance(TABLES, person(type="experienced hero"), vitals) == 11
