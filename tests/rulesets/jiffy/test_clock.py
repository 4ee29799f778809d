"""The clock, secret orders, parries and standing orders."""

import msgspec
import pytest

from tests.rulesets.jiffy.sparring import (
    CHEST,
    HEAD,
    HIT,
    MISS,
    adjust,
    duel,
    hurt,
    lost,
    needed,
    now,
    open_target,
    sheet,
    timeline,
)
from tests.rulesets.table import shipped_tables
from world.core.errors import Refused
from world.engine import roster
from world.engine.simulation import as_known
from world.rulesets.jiffy import RULESET


def test_a_round_is_ten_jiffies():
    table = open_target()
    table.do("Sil", "wait 9")
    assert (now(table), table.fight.round) == (10, 1)
    assert "Round 2: jiffies 11 to 20." in table.do("Sil", "wait")


def test_the_lowest_start_roll_is_asked_first_and_a_late_joiner_counts_from_now():
    table = duel(starts=(7, 3))
    assert (table.waiting, table.fight.begun) == (["Rutger"], False)
    table.do("Rutger", "guard")
    assert table.add("Cyd", dice=[4]).body.start == 11


def test_an_ambush_adds_five_once():
    table = duel(starts=(5, 2))
    assert "Rutger at 7" in table.do("Sil", "ambush")
    assert table.waiting == ["Sil"]
    assert "ambush" in table.refused("Sil", "ambush")
    assert "ambush" in table.refused("Rutger", "ambush")
    adjust(table, "Rutger", "ambushed", "off")
    assert (now(table), table.waiting) == (2, ["Rutger"])


def test_the_referee_sets_a_start_time_or_the_end_of_an_action():
    table = duel()
    adjust(table, "Rutger", "init", 1)
    table.do("Rutger", "act 30=climb")
    adjust(table, "Rutger", "init", 6)
    assert timeline(table) == [("Rutger", 1, 6, "climb")]
    with pytest.raises(Refused, match="from 6 to"):
        adjust(table, "Rutger", "init", 5)


@pytest.mark.parametrize(
    ("command", "jiffies"),
    [("act 1.5=duck", 3), ("wait 7", 7), ("guard", 10), ("done", 10), ("wield dagger", 2), ("move -7", 4)],
)
def test_action_times(command, jiffies):
    table = open_target()
    table.do("Sil", command)
    assert now(table) == 1 + jiffies


def test_gear_is_free_until_the_first_action_and_armor_is_fixed_after_it():
    table = duel()
    table.do("Rutger", "wield dagger")
    table.do("Rutger", "wear plate")
    assert (table["Rutger"].body.weapon, table["Rutger"].body.armor, table.fight.begun) == ("dagger", "plate", False)
    table.do("Sil", "guard")
    assert "minutes" in table.refused("Rutger", "wear none")


def test_an_order_is_sealed_until_all_are_in_and_can_be_taken_back():
    table = duel(starts=(3, 3))
    assert table.do("Sil", "attack Rutger/head") == "Round 1: jiffies 1 to 10."
    assert "Rutger's head" in table.read(table.viewer("Sil"))
    assert timeline(table, "Rutger") == []
    assert "evident" in table.refused("Rutger", "parry")
    assert table.do("Sil", "cancel") == ""
    assert table.waiting == ["Sil", "Rutger"]


def test_guard_wakes_a_jiffy_after_an_attack_whose_aim_stays_secret():
    table = duel(starts=(3, 3))
    table.do("Rutger", "guard")
    assert "head" not in table.do("Sil", "attack Rutger/head")
    assert (now(table), table.waiting) == (4, ["Rutger"])
    assert timeline(table, "Rutger") == [("Sil", 3, 8, "slash at Rutger")]
    assert timeline(table, "Sil") == [("Sil", 3, 8, "slash at Rutger's head")]
    assert "runs to its end" in table.refused("Sil", "cancel")


def test_a_waiting_fighter_may_parry_or_go_on_waiting():
    table = duel(starts=(3, 3))
    table.do("Rutger", "wait 20")
    table.do("Sil", "attack Rutger")
    assert "parry (70%" in table.question("Rutger")
    table.do("Rutger", "defend none", [MISS])
    assert (now(table), table.waiting) == (8, ["Sil"])


def test_a_busy_fighter_cannot_parry():
    table = open_target()
    table.do("Sil", "attack Rutger", [HIT, CHEST, 1])
    assert lost(table, "Rutger") == {"chest": 2}


def test_a_punch_cannot_be_parried_but_a_kick_can():
    table = duel(sheet("none"), starts=(1, 1))
    table.do("Rutger", "guard")
    table.do("Sil", "attack Rutger=hand", [MISS])
    table.do("Rutger", "guard")
    table.do("Sil", "attack Rutger=foot")
    assert "The parry stops it" in table.do("Rutger", "parry", [HIT, HIT])


def test_a_parry_must_fit_its_window_and_comes_once():
    table = duel(rutger=sheet("great axe"))
    table.do("Sil", "attack Rutger")
    assert "would run from 8 to 11" in table.refused("Rutger", "parry =great axe")
    assert "from 8 to 9" in table.refused("Rutger", "parry /at 10")
    assert "cannot parry" in table.refused("Rutger", "parry =foot")
    table.do("Rutger", "parry", [51])
    assert needed(table) == [50]
    assert "only once" in table.refused("Rutger", "parry")


def test_a_parried_attacker_stays_busy():
    table = duel(starts=(5, 6))
    table.do("Sil", "attack Rutger")
    table.do("Rutger", "parry", [HIT])
    assert (table.waiting, timeline(table)) == (["Rutger"], [("Sil", 5, 10, "slash at Rutger, parried")])


def test_blows_that_land_together_can_fell_both():
    table = duel(sheet("long sword"), sheet("long sword"), starts=(1, 1))
    table.do("Sil", "attack Rutger")
    table.do("Rutger", "attack Sil", [70, HEAD, 4, 4, 70, HEAD, 4, 4])
    assert needed(table) == [70, 70]
    assert (table.fight.sides(), table.waiting) == (set(), [])


def test_damage_in_the_jiffy_of_a_parry_breaks_the_follow_on():
    table = duel(starts=(5, 9))
    table.do("Sil", "attack Rutger")
    table.do("Rutger", "parry", [MISS, HIT, CHEST, 1])
    table.do("Sil", "guard")
    assert "straight after a parry" in table.refused("Rutger", "riposte")
    assert "lands at 16" in table.question("Rutger")


def test_an_arrow_is_unseen_until_launch_and_a_long_flight_can_be_parried():
    table = duel(sheet("bow"), starts=(1, 2), apart=50)
    assert "shoot" not in table.do("Sil", "attack Rutger")
    assert timeline(table, "Rutger") == []
    assert "Jiffy 9: Sil's arrow flies at Rutger, landing at 11." in table.do("Rutger", "guard")
    table.do("Rutger", "parry")
    assert timeline(table) == [("Sil", 9, 11, "arrow flying at Rutger")]
    assert timeline(table, "Rutger")[0] == ("Rutger", 10, 11, "parry Sil")
    table.do("Sil", "guard", [41, 51])
    assert needed(table) == [40, 50]


@pytest.mark.parametrize(
    ("weapon", "meters", "lands", "needs"),
    [("bow", 19, 9, 70), ("bow", 20, 9, 60), ("bow", 49, 10, 50), ("pistol", 10, 3, 60), ("pistol", 150, 4, -80)],
)
def test_flight_and_range(weapon, meters, lands, needs):
    table = open_target(sheet(weapon), apart=meters)
    flying = lands > 1 + shipped_tables(RULESET).weapons[weapon].speed
    told = table.do("Sil", "attack Rutger", [] if flying else [MISS])
    if flying:
        told = table.do("Sil", "wait 5", [MISS])
    assert f"Jiffy {lands}: Sil's" in told
    assert needed(table) == [needs]


def test_melee_needs_reach_at_both_ends():
    table = duel(starts=(1, 1), apart=10)
    assert "move Rutger" in table.refused("Sil", "attack Rutger")
    table.do("Sil", "move Rutger")
    table.do("Rutger", "move Sil")
    assert (now(table), table["Sil"].position, table["Rutger"].position) == (3, 4, 6)
    table.do("Sil", "attack Rutger")
    assert "falls short" in table.do("Rutger", "move 30")


def test_leaving_lands_the_attacks_under_way():
    table = duel()
    table.do("Sil", "attack Rutger")
    table.run(lambda fight: roster.take_out(fight, table["Rutger"]), [HIT, CHEST, 2])
    assert (lost(table, "Rutger"), table.waiting, timeline(table)) == ({"chest": 3}, ["Sil"], [])


def test_leaving_does_not_cancel_a_shot_that_is_being_drawn():
    table = duel(sheet("bow"), starts=(1, 2), apart=10)
    table.do("Sil", "attack Rutger")
    table.run(lambda fight: roster.take_out(fight, table["Rutger"]), [HIT, CHEST, 2])
    assert lost(table, "Rutger")


def test_a_blow_that_misses_is_not_told_as_parried():
    table = duel(sheet("none"), starts=(1, 1))
    table.do("Rutger", "guard")
    table.do("Sil", "attack Rutger=foot")
    assert "parry stops" not in table.do("Rutger", "parry", [HIT, MISS])


def test_an_attack_is_broken_off_when_its_target_falls():
    table = duel()
    table.do("Sil", "attack Rutger/head")
    assert "Sil breaks off" in hurt(table, "Rutger", 16)
    assert (now(table), table.waiting) == (8, ["Sil"])


def test_standing_orders_parry_and_strike_back():
    table = duel()
    table["Rutger"].orders = {"defense": "parry", "counter": "riposte"}
    assert "Rutger starts a follow-on slash at Sil, landing at 13" in table.do("Sil", "attack Rutger", [HIT, HIT])


@pytest.mark.parametrize(("orders", "flag", "punches"), [({"attacks": "repeat"}, "", 10), ({}, "/times 3", 3)])
def test_keep_punching(orders, flag, punches):
    table = open_target(sheet("none"))
    table["Sil"].orders = orders
    table.do("Sil", f"attack Rutger{flag}", [MISS] * punches)
    assert (now(table), table.waiting) == (1 + punches, ["Sil"])


def test_a_wound_ends_a_run_of_punches():
    table = duel(sheet("none"), sheet("dagger"), starts=(1, 1))
    table.do("Rutger", "attack Sil")
    table.do("Sil", "attack Rutger/times 9", [MISS])
    table.do("Sil", "defend none", [MISS, HIT, CHEST, 1, MISS])
    table.do("Rutger", "guard")
    assert (now(table), table.waiting) == (5, ["Sil"])


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("attack me", "yourself"),
        ("attack Rutger=dagger", "wield dagger"),
        ("attack Rutger=head", "slash"),
        ("attack Rutger/arm", "right arm or left arm"),
        ("attack Rutger/head/chest", "one aim"),
        ("attack Rutger/head 3", "nothing after"),
        ("attack Rutger/times 0", "1 to 10"),
        ("attack Rutger/shots 2", "no option"),
        ("again", "no attack"),
        ("defend none", "No attack"),
        ("wait 999", "1 to 60"),
        ("wait soon", "1 to 60"),
        ("act 0=blink", "seconds"),
        ("act 3", "seconds"),
        ("move", "where"),
        ("move Rutger", "already"),
        ("move 5000", "200 meters"),
        ("stand", "already"),
        ("wield short sword", "already"),
        ("bind", "no wound"),
        ("guard Rutger", "nothing after"),
        ("cancel", "no order"),
    ],
)
def test_refusals(command, says):
    assert says in open_target().refused("Sil", command)


def test_a_wound_stops_the_ripostes_and_a_riposte_keeps_its_aim():
    table = duel(starts=(1, 2))
    table["Rutger"].orders = {"defense": "parry", "counter": "riposte"}
    hurt(table, "Rutger", 2)
    table.do("Sil", "attack Rutger", dice=[HIT])
    assert (now(table), table.waiting) == (4, ["Rutger"])
    table.do("Rutger", "attack Sil/head", dice=[MISS])
    table.do("Sil", "attack Rutger", dice=[MISS, HIT, MISS])
    assert ("Rutger", 9, 13, "slash at Sil's head") in timeline(table, "Rutger")


def test_a_players_simulation_knows_no_sealed_order_or_aim():
    def known(first, second):
        table = duel(starts=(1, 2))
        table.add("Cyd", sheet(), dice=[2])
        table.do("Sil", first)
        table.do("Cyd", second)
        return msgspec.json.encode(as_known(table.fight, hidden=False).state)

    assert known("attack Rutger/head", "attack Sil/chest") == known("disarm Rutger", "guard")


def test_the_timeline_names_nobody_who_has_left():
    table = duel(sheet("bow"), starts=(1, 9), apart=100)
    table.add("Cyd", sheet(), dice=[9])
    table.do("Sil", "attack Rutger")
    table.do("Rutger", "parry")
    table.run(lambda fight: roster.take_out(fight, table["Sil"]))
    assert timeline(table, "Rutger") == [("Rutger", 10, 11, "parry"), ("", 9, 13, "arrow flying at Rutger")]


def test_rounds_in_which_nothing_happens_are_not_told():
    table = open_target()
    assert table.do("Sil", "wait 40").count("Round") == 1
