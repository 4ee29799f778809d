"""Declaring, resolving, falling, leaving, and drawing."""

import msgspec
import pytest

from tests.rulesets.immortals.arena import SHEETS, TABLES, Arena, sheet
from world.engine import arrivals, intents
from world.engine.odds import odds
from world.engine.orders import parse_order
from world.engine.simulation import play_out, simulate
from world.rulesets.immortals import RULESET
from world.rulesets.immortals.state import Vitals


def duel(**options):
    return Arena(options, Ann=sheet(sword=9, dagger=4, brawling=2, fireball=5), Bob=sheet(sword=5, power=0))


@pytest.mark.parametrize(
    ("actions", "initiative", "attacks"), [("each", "-2, -5 and -7", [8, 7, 6]), ("pool", "-1, -4 and -6", [9, 8, 7])]
)
def test_more_actions_are_each_weaker_and_slower(actions, initiative, attacks):
    t = duel(actions=actions)
    t.do("Ann", "declare thrust Bob, then swing Bob; thrust Bob")
    assert f"Initiative {initiative}." in t.read(t.viewer("Ann"))
    t.do("Bob", "done")
    assert t.sums("Ann's attack") == attacks


def test_more_initiations_act_first_and_the_fallen_lose_their_actions():
    t = Arena(Ann=sheet(sword=5, health=5, power=0), Bob=sheet(sword=5, initiations=3))
    assert "Ann falls, out cold." in t.exchange(Ann="thrust Bob", Bob="swing Ann")
    assert t.wounds("Bob") == 0


def test_cancel_withdraws_all_of_a_declaration_and_spends_nothing():
    t = duel()
    assert "no declaration" in t.refused("Ann", "cancel")
    t.do("Ann", "attack Bob/power 5, posture aggressive")
    assert t.waiting == ["Bob"]
    assert t.do("Ann", "cancel") == "Ann withdraws a declaration."
    assert t.waiting == ["Ann", "Bob"]
    t.exchange()
    assert (t.wounds("Bob"), t.power("Ann"), t["Ann"].body.stance.posture) == (0, 5, "neutral")


def test_cancel_is_too_late_once_the_exchange_resolves():
    t = Arena(Ann=sheet(sword=9), Bob=sheet(void=1)).orders("Bob", defense="ask")
    t.exchange(Ann="attack Bob")
    assert "too late" in t.refused("Ann", "cancel")


def test_power_raises_one_attack_and_stays_spent():
    t = duel()
    t.exchange(Ann="declare attack Bob/power 3, attack Bob")
    assert (t.sums("Ann's attack"), t.power("Ann")) == ([12, 8], 2)
    assert RULESET.vitals_of(t.fight, t["Ann"]) == Vitals(drained=3)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("finish", "Finish whom?"),
        ("attack me", "own attack"),
        ("attack Zed", "no fighter called"),
        ("attack Bob=mace", "mace pool holds 0"),
        ("attack Bob=dagger/times 5", "dagger pool holds 4"),
        ("attack Bob/times 0", "from 1 to 10"),
        ("attack Bob/times x", "from 1 to 10"),
        ("attack Bob/times 9, attack Bob=kick/times 2", "at most 10 actions"),
        ("attack Bob/times 2/power 3", "overspends 6 power"),
        ("attack Bob/power -1", "from 1 to 99"),
        ("attack Bob/thrust/swing", "in one way"),
        ("attack Bob/heart", "no option called"),
        ("thrust Bob=mace", "mace has no thrust"),
        ("cast Bob=sword", "no spell called"),
        ("cast Bob=fireball/magazine/times 2", "holds 1 casting"),
        ("finish Bob", "for the helpless"),
        ("move 0", "already be at 0"),
        ("move 31", "at most 10 actions"),
        ("move Bob", "already within reach"),
        ("declare", "Declare what?"),
        ("declare dance", "no action called"),
        ("declare defend best void", "go together"),
        ("done now", "takes nothing"),
        ("draw", "after 3 exchanges"),
        ("posture", "Which posture?"),
    ],
)
def test_an_illegal_order_is_refused_with_its_rule(command, reason):
    assert reason in duel().refused("Ann", command)


@pytest.mark.parametrize("attack", ["brawling", "punch", "kick", "head butt", "bite", "bar stool", "broken bottle"])
def test_brawling_covers_the_body_and_whatever_is_to_hand(attack):
    t = duel()
    t.exchange(Ann=f"attack Bob={attack}")
    assert (t.sums("Ann's attack"), t.wounds("Bob")) == ([2], 2)


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        *{"dagger": 3, "sword": 5, "mace": 5, "spear": 5, "pistol": 6, "great weapon": 7, "lance": 7}.items(),
        *{"force bolt": 5, "fireball": 5}.items(),
    ],
)
def test_each_weapon_does_its_rating_with_the_skill_of_its_name(weapon, damage):
    t = Arena(Ann=sheet("", **{weapon: 4}), Bob=sheet())
    t.exchange(Ann=f"attack Bob={weapon}")
    assert (t.sums("Ann's attack"), t.wounds("Bob")) == ([4], damage)


@pytest.mark.parametrize(
    ("armor", "wounds"), [("", [5, 2]), ("leather", [4, 1]), ("chain mail", [3, 0]), ("plate", [2, 0])]
)
def test_armor_takes_its_figure_off_down_to_nothing(armor, wounds):
    t = Arena(Ann=sheet(sword=4, brawling=4), Bob=sheet(armor=armor))
    t.exchange(Ann="attack Bob, attack Bob=punch")
    assert t.sums("Damage to Bob") == wounds


def test_a_named_weapon_is_told_and_typed_by_its_name():
    named, _ = SHEETS.edit(TABLES, sheet(sword=4), "sword name", "Dawn", staff=False)
    assert "Ann swings Dawn at Bob." in Arena(Ann=named, Bob=sheet()).exchange(Ann="attack Bob=dawn")


def test_gear_is_free_while_gathering_and_then_takes_time():
    t = duel()
    assert t.do("Ann", "wear plate") + t.do("Ann", "wield buckler") == "Ann wears plate.Ann readies a buckler."
    assert not t.fight.begun
    t.do("Ann", "attack Bob=dagger")
    assert "Initiative -4." in t.read(t.viewer("Ann"))
    assert t.fight.sheet(t["Ann"]).weapon == "sword"
    assert "Armor cannot be changed" in t.refused("Bob", "wear plate")
    assert "Bob readies a kite shield." in t.do("Bob", "wear kite")
    assert t.fight.sheet(t["Ann"]).weapon == "dagger"


def test_a_magazine_spell_is_quick_and_runs_out():
    t = duel()
    t.do("Ann", "cast Bob/magazine")
    assert "Initiative 0." in t.read(t.viewer("Ann"))
    assert "Ann releases a fireball at Bob." in t.do("Bob", "done")
    assert "holds 0 castings" in t.refused("Ann", "cast Bob/magazine")


@pytest.mark.parametrize(("distance", "scores"), [(2, "-2."), (3, "-7."), (8, "-12.")])
def test_an_attack_includes_the_moves_that_bring_it_within_reach(distance, scores):
    t = duel().place(Bob=distance)
    t.do("Ann", "attack Bob")
    assert f"Initiative {scores}" in t.read(t.viewer("Ann"))
    t.do("Bob", "done")
    assert t.wounds("Bob") == 5


def test_several_moves_are_told_as_one():
    assert "Ann moves 7 m, to -7.\n" in duel().exchange(Ann="move -7")


def test_the_fallen_wake_after_the_fight_and_not_by_rejoining():
    t = duel()
    t.exchange(Ann="attack Bob/times 6")
    assert t.read(t.viewer("Ann")).count("lapses: Bob is already out cold") == 1
    assert t.fight.round == 1
    assert "out cold" in t.refused("Ann", "attack Bob")
    vitals = RULESET.vitals_of(t.fight, t["Bob"])
    assert vitals == Vitals(wounds=14)
    assert RULESET.embody(t.fight, sheet(), vitals, t["Bob"].body).wounds == 15


def test_only_a_finishing_blow_kills():
    t = duel()
    t.run(lambda fight: RULESET.hurt(fight, t["Bob"], 500, ""))
    assert not t["Bob"].body.dead
    assert "Bob is dead." in t.do("Ann", "finish Bob")
    assert SHEETS.cannot_fight(TABLES, sheet(), RULESET.vitals_of(t.fight, t["Bob"])) == "dead"


def test_a_nonlethal_fight_allows_no_finishing_blow():
    t = duel(nonlethal="on")
    t.rule("Bob", "health", 0)
    assert "nonlethal" in t.refused("Ann", "finish Bob")
    t.rule("Bob", "health", 4)
    assert (t.wounds("Bob"), t.waiting) == (11, ["Ann", "Bob"])


def test_negative_initiations_paralyze():
    t = Arena(Ann=sheet(sword=2), Bob=sheet(void=9, initiations=-1), Cyd=sheet(initiations=0))
    assert t.waiting == ["Ann", "Cyd"]
    assert "Bob is paralyzed" in t.refused("Bob", "attack Ann")
    t.exchange(Ann="attack Bob")
    assert t.wounds("Bob") == 5


def test_a_leaver_frees_those_who_named_them_to_declare_again():
    t = Arena(Ann=sheet(sword=5), Bob=sheet(), Cyd=sheet())
    t.do("Ann", "attack Bob")
    t.run(arrivals.Leave([1], "flee").apply)
    assert t.waiting == ["Ann", "Cyd"]


def test_a_leaver_first_takes_the_blow_that_is_in_the_air():
    t = Arena(Ann=sheet(sword=5), Bob=sheet(void=1), Cyd=sheet()).orders("Bob", defense="ask")
    t.exchange(Ann="attack Bob")
    t.run(arrivals.Leave([1], "flee").apply)
    assert t.wounds("Bob") == 5


def untouchables():
    return Arena(Ann=sheet(sword=2, void=20), Bob=sheet(sword=2, void=20))


def test_a_draw_is_offered_after_three_bloodless_exchanges_and_needs_everyone():
    t = untouchables()
    assert ["draw" in t.exchange(Ann="attack Bob") for _ in range(3)] == [False, False, True]
    t.exchange(Ann="draw")
    assert not t.fight.decided
    t.do("Ann", "draw")
    assert "The fight is a draw." in t.run(intents.Act(1, "draw").resolve)
    assert (t.fight.decided, t.waiting) == (True, [])
    t.do("Bob", "cancel")
    assert (t.fight.decided, t.waiting) == (False, ["Ann", "Bob"])


def test_damage_starts_the_count_again():
    t = duel()
    for command in ("done", "done", "attack Bob", "done", "done"):
        t.exchange(Ann=command)
    assert "after 3 exchanges" in t.refused("Ann", "draw")


def test_tactics_answer_a_high_void_with_posture_and_power():
    t = Arena(Ann=sheet(sword=4, health=5), Bob=sheet(void=9, health=5))
    play_out(t.fight)
    assert t.fight.sides() == {0}


def test_a_simulated_stalemate_is_a_draw_in_which_nobody_falls():
    tally = simulate(untouchables().fight, 1, 0, lambda _: True)
    assert (tally.wins["No winner"], [risk.fell for risk in tally.risks]) == (1, [0, 0])


@pytest.mark.parametrize("distance", [0, 7, 25, 100])
def test_any_two_templates_settle_their_fight(distance):
    for one in TABLES.templates.values():
        for other in TABLES.templates.values():
            t = Arena(Ann=one, Bob=other).place(Bob=distance)
            t.fight.quiet = True
            play_out(t.fight)
            assert t.fight.decided
            assert t.fight.round < 25


def test_an_npc_keeps_its_fireball_off_its_friends():
    t = Arena(Ann=TABLES.templates["sorcerer"], Bob=sheet(), Cyd=sheet(), Dee=sheet())
    assert "fireball" in RULESET.tactic(t.fight, t.fight.prompt_of(t["Ann"]))
    t["Ann"].team = t["Dee"].team = "Red"
    assert "fireball" not in RULESET.tactic(t.fight, t.fight.prompt_of(t["Ann"]))


@pytest.mark.parametrize(("order", "hit", "damage"), [("attack Bob", 0, 0), ("attack Bob/power 1", 1, 2)])
def test_a_referees_odds_are_certainties(order, hit, damage):
    t = Arena(Ann=sheet(sword=5), Bob=sheet(void=6))
    before = msgspec.json.encode(t.fight.state)
    assert odds(t.fight, 0, parse_order(order)) == (1, hit, 0, damage)
    assert msgspec.json.encode(t.fight.state) == before


def test_odds_of_an_answer_to_an_open_blow():
    t = Arena(Ann=sheet(sword=5), Bob=sheet(void=6)).orders("Bob", defense="ask")
    t.exchange(Ann="attack Bob")
    assert [odds(t.fight, 1, parse_order(answer)).damage for answer in ("void", "defend none")] == [0, 5]


def test_a_band_shares_out_its_targets_once_a_person_has_declared():
    t = Arena(Ann=sheet(sword=5), Bob=sheet(sword=5))
    thugs = [t.add(f"Thug{number}", sheet(sword=5), team="Thugs", npc=True) for number in range(4)]
    t.run(lambda fight: [setattr(thug, "auto", True) for thug in thugs])
    assert (t.fight.begun, t.waiting) == (False, ["Ann", "Bob"])
    t.do("Ann", "done")
    assert [thug.body.plan.actions[0].target for thug in thugs] == [0, 1, 0, 1]


def test_a_lone_foe_needs_no_naming():
    t = Arena(Ann=sheet(sword=5), Bob=sheet())
    assert "Ann swings a sword at Bob" in t.exchange(Ann="attack")
    t.add("Cyd", sheet())
    assert "Attack whom?" in t.refused("Ann", "attack")
