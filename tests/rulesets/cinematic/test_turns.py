"""Initiative, actions and their penalties, stances, holding and moving."""

import pytest

from tests.rulesets.cinematic.duel import RULESET, TOUGH, Duel, person
from tests.rulesets.table import Table
from world.engine import roster

PENALTY = "Multiple actions"


def order(table):
    return [fighter.name for fighter in RULESET.acting_order(table.fight)]


def test_initiative_is_a_die_and_dexterity_and_fast_reaction_time():
    table = Table(RULESET)
    table.add("Ann", person(dex=4, fast_reaction_time=1), dice=[3])
    assert table.read() == "Ann rolls initiative: 12."


def test_a_tie_goes_to_dexterity_and_then_to_the_first_to_join():
    table = Table(RULESET)
    for name, dex, die in [("Ann", 2, 6), ("Bob", 2, 6), ("Cyd", 4, 4), ("Dee", 2, 7)]:
        table.add(name, person(dex=dex), dice=[die])
    assert order(table) == ["Dee", "Cyd", "Ann", "Bob"]
    assert (table.waiting, table.fight.round) == (["Dee"], 0)


def test_a_late_joiner_whose_place_has_passed_waits_but_can_defend():
    duel = Duel()
    duel.do("Ann", "done")
    duel.add("Cyd", person(), dice=[9])
    duel.add("Dee", person(dex=1), dice=[1])
    assert "Cyd's Dodge" in duel.strike(by="Bob", at="Cyd", defense="dodge", dice=[1, 9])
    assert duel.waiting == ["Dee"]
    duel.do("Dee", "done")
    duel.do("Ann", "done")
    assert (duel.waiting, duel.fight.round) == (["Cyd"], 2)


def test_initiative_each_round():
    duel = Duel(initiative="each_round")
    duel.do("Ann", "done")
    assert "Round 2. Initiative: Bob 11 and Ann 3." in duel.do("Bob", "done", [1, 9])
    assert duel.waiting == ["Bob"]


@pytest.mark.parametrize(("dex", "extras"), [(1, 0), (4, 0), (5, 1), (6, 1), (7, 2), (8, 2), (9, 3), (10, 3), (11, 4)])
def test_extra_actions(dex, extras):
    duel = Duel({"dex": dex}, TOUGH)
    for _ in range(1 + extras):
        assert duel.waiting == ["Ann"]
        duel.strike(dice=[1])
    assert duel.waiting == ["Bob"]


@pytest.mark.parametrize(
    ("rule", "penalties"), [("extras", [0, -2, 0, -4]), ("per_kind", [0, -2, 0, -2]), ("all", [0, -2, -4, -6])]
)
def test_two_attacks_then_two_defenses_and_no_third(rule, penalties):
    duel, seen = Duel({"dex": 7, **TOUGH}, {"dex": 7, **TOUGH}, penalty=rule), []
    for _ in range(2):
        duel.strike(dice=[5])
        seen.append(duel.term(PENALTY))
    assert duel.question("Ann").endswith("Type attack Bob, or done to keep it for defense.")
    duel.do("Ann", "done")
    for _ in range(2):
        duel.strike(by="Bob", at="Ann", defense="dodge", dice=[5, 5])
        seen.append(duel.term(PENALTY, 1))
    assert seen == penalties
    assert "undefended (Ann is out of defenses)" in duel.do("Bob", "attack Ann", [5])


def test_two_defenses_then_two_attacks_end_the_turn():
    duel, seen = Duel({"dex": 5, **TOUGH}, {"dex": 7, **TOUGH}), []
    for _ in range(2):
        duel.strike(defense="dodge", dice=[5, 5])
        seen.append(duel.term(PENALTY, 1))
    for _ in range(2):
        duel.strike(by="Bob", at="Ann", dice=[5])
        seen.append(duel.term(PENALTY))
    assert seen == [0, -2, 0, -4]
    assert (duel.fight.round, duel.actions("Bob")) == (2, ("1", "1", "2 (-2)"))


def test_the_free_attack_is_no_defense():
    duel = Duel({"dex": 5})
    duel.strike(defense="dodge", dice=[1, 10])
    assert "undefended" in duel.do("Ann", "attack Bob", [1])


def test_keep_saves_extras_only_for_a_turn_still_to_come():
    duel = Duel({"dex": 9}, {"dex": 7, **TOUGH})
    duel["Bob"].orders = {"defense": "dodge", "keep": "1"}
    duel.do("Ann", "attack Bob", [5, 5])
    duel.do("Ann", "attack Bob", [5, 5])
    assert "undefended" in duel.do("Ann", "attack Bob", [5])
    assert duel.actions("Bob") == ("1", "0", "1 (-4)")


@pytest.mark.parametrize(
    ("standing", "weapon", "used"),
    [("best", None, "Dodge"), ("parry", None, "Parry"), ("parry", "pistol", "Dodge"), ("none", None, "undefended")],
)
def test_standing_defenses(standing, weapon, used):
    duel = Duel({"wield": weapon}, {"acrobatics": 3, **TOUGH})
    duel["Bob"].orders = {"defense": standing}
    assert used in duel.do("Ann", "attack Bob", [5] if standing == "none" else [5, 5])


def test_full_defense():
    duel, seen = Duel({"dex": 9}, {"dex": 5, **TOUGH}), []
    duel.do("Ann", "attack Bob")
    duel.do("Bob", "full defence")
    duel.do("Bob", "dodge", [1, 1])
    seen.append(duel.bonus(1))
    for _ in range(2):
        duel.strike(defense="dodge", dice=[1, 1])
        seen.append(duel.bonus(1))
    assert seen == [8, 8, 6]
    duel.do("Ann", "done")
    assert (duel.fight.round, duel.conditions("Bob")) == (2, ())


def test_full_offense():
    duel = Duel()
    duel.do("Ann", "full offense")
    duel.strike(dice=[1])
    assert duel.bonus() == 4
    assert "Ann is on Full Offense" in duel.do("Bob", "attack Ann", [1])


def test_a_stance_comes_before_what_it_forbids():
    duel = Duel({"dex": 5})
    duel.strike(defense="dodge", dice=[1, 10])
    assert "before" in duel.refused("Ann", "full defense")
    duel.do("Ann", "done")
    assert "has made one" in duel.refused("Bob", "full offense")


def test_hold():
    duel = Duel()
    duel.add("Cyd", person(dex=1), dice=[1])
    duel.do("Ann", "hold Bob")
    assert (order(duel), duel.conditions("Ann")) == (["Bob", "Ann", "Cyd"], ("holding",))
    duel.do("Bob", "hold")
    assert "once a round" in duel.refused("Ann", "hold")
    duel.do("Ann", "done")
    assert "no later turn" in duel.refused("Cyd", "hold Ann")
    duel.do("Cyd", "done")
    duel.do("Bob", "done")
    assert order(duel) == ["Ann", "Bob", "Cyd"]


def test_cancel_costs_nothing_and_only_the_attacker_may():
    duel = Duel({"wield": "pistol"})
    duel.do("Ann", "attack Bob/shots 3")
    assert "no attack waiting" in duel.refused("Bob", "cancel")
    duel.do("Ann", "cancel")
    assert duel.waiting == ["Ann"]
    assert duel.actions("Ann") == ("1", "1", "0")
    assert RULESET.scene(duel.fight, duel.viewer("Bob")).notes[-1] == "Armed: Ann (pistol, 15 rounds)."


def test_moving_is_free_up_to_dexterity_and_constitution_and_an_action_buys_five_times_that():
    duel = Duel({"dex": 5, "con": 3}, distance=100)
    assert "Type move Bob" in duel.refused("Ann", "attack Bob")
    duel.do("Ann", "move 8")
    assert duel.actions("Ann") == ("1", "1", "1 (-2)")
    assert "Type move 88" in duel.refused("Ann", "move 89")
    duel.do("Ann", "move 9")
    duel.do("Ann", "move 48")
    assert duel.actions("Ann") == ("0", "1", "1 (-2)")
    assert "12 yards from Bob (1 action)" in duel.do("Ann", "move Bob")
    assert duel.waiting == ["Bob"]


def test_closing_stops_within_reach():
    duel = Duel(distance=-5)
    duel.do("Ann", "move Bob")
    assert duel["Ann"].position == -3
    assert "Hit" in duel.strike(dice=[1])


def test_gear_is_free_until_the_fight_begins_and_swapping_refills_nothing():
    duel = Duel({"dex": 9}, TOUGH)
    duel.do("Ann", "wield pistol")
    duel.do("Bob", "wear plate")
    assert duel.fight.round == 0
    duel.strike("/shots 4", [1])
    assert "not Bob's turn" in duel.refused("Bob", "wield axe")
    assert "whole turn" in duel.refused("Ann", "wear plate")
    duel.do("Ann", "wield sword")
    duel.do("Ann", "wield pistol")
    assert duel.weapon("Ann") == "pistol (11)"
    assert duel.actions("Ann") == ("0", "1", "1 (-6)")
    duel.next_round()
    duel.do("Ann", "wear plate")
    assert duel.waiting == ["Bob"]


def test_an_npc_who_is_removed_faces_the_open_attack():
    duel = Duel(npc=True)
    duel["Bob"].orders = {"defense": "ask"}
    duel.do("Ann", "attack Bob")
    assert "Hit for 5" in duel.run(lambda fight: roster.take_out(fight, duel["Bob"]), [7, 1])


def test_a_ruling_that_fells_the_attacker_ends_the_attack():
    duel = Duel()
    duel.do("Ann", "attack Bob")
    assert "comes to nothing" in duel.rule("Ann", "out", "on")
    assert duel.waiting == ["Bob"]


@pytest.mark.parametrize(
    ("sheet", "state", "distance", "command"),
    [
        ({"wield": "crossbow"}, ("ammo", 0), 0, "reload"),
        ({}, ("prone", "on"), 0, "stand"),
        ({"wield": "sword"}, None, 30, "move Bob"),
        ({"wield": "crossbow"}, None, 51, "move Bob"),
        ({"template": "slayer", "wield": "stake"}, None, 0, "attack Bob=stake/heart"),
        ({"wield": "sword"}, None, 0, "attack Bob=sword"),
    ],
)
def test_tactics(sheet, state, distance, command):
    duel = Duel(sheet, {"template": "vampire"}, distance=distance)
    if state:
        duel.rule("Ann", *state)
    assert RULESET.tactic(duel.fight, duel.fight.prompt_of(duel["Ann"])) == command


@pytest.mark.parametrize(
    ("sheet", "use"), [({"template": "vampire", "str": 3}, "bite"), ({"str": 9, "kung_fu": 3}, "break neck")]
)
def test_tactics_use_a_grapple(sheet, use):
    duel = Duel(sheet | {"dex": 5}, {"con": 6})
    duel.strike("=grapple", [10])
    assert RULESET.tactic(duel.fight, duel.fight.prompt_of(duel["Ann"])) == f"attack Bob={use}"
