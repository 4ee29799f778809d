"""The worked examples, die for die."""

import pytest

from tests.rulesets.jiffy.sparring import (
    CHEST,
    HIT,
    MISS,
    duel,
    hurt,
    lost,
    needed,
    now,
    open_target,
    sheet,
    timeline,
)
from world.engine.state import Mod


def test_a_kick_and_a_punch_against_one_sword_blow():
    table = duel(sheet("none"), sheet(armor="mail"), starts=(4, 2))
    assert "landing at 7" in table.do("Rutger", "attack Sil")
    table.do("Sil", "defend none")
    assert "Jiffy 6: Sil's kick at Rutger" in table.do("Sil", "attack Rutger=kick", [HIT, CHEST, 6])
    assert lost(table, "Rutger") == {}
    told = table.do("Sil", "attack Rutger=punch", [MISS, MISS])
    assert "Jiffy 7: Rutger's slash at Sil" in told
    assert "Jiffy 7: Sil's punch at Rutger" in told


def test_without_his_armor_the_kick_moves_his_blow():
    table = duel(sheet("none"), starts=(4, 2))
    table.do("Rutger", "attack Sil")
    assert "the slash now lands at 9" in table.do("Sil", "attack Rutger=kick", [HIT, CHEST, 6])


def test_two_swords_parry_and_follow_on():
    table = duel()
    table.do("Sil", "attack Rutger")
    assert ("Sil", 5, 10, "slash at Rutger") in timeline(table)
    assert now(table) == 8
    assert "Jiffy 9: Rutger parries" in table.do("Rutger", "parry", [30])
    told = table.do("Rutger", "attack Sil", [5])
    assert "landing at 13" in told
    assert "rolls 5, needing 70 or less. The parry stops it." in told
    assert (now(table), table.waiting, lost(table, "Rutger")) == (10, ["Sil"], {})
    assert "Jiffy 12: Sil parries" in table.do("Sil", "parry /at 11", [30])
    table.do("Sil", "attack Rutger", [5])
    assert timeline(table) == [("Sil", 12, 16, "slash at Rutger")]


@pytest.mark.parametrize(
    ("weapon", "parry", "follow_on"),
    [("hand", 1, 1), ("dagger", 1, 2), ("short sword", 1, 4), ("long sword", 2, 4), ("great axe", 3, 6)],
)
def test_parry_and_follow_on_times(weapon, parry, follow_on):
    table = duel(sheet("great axe"), sheet(weapon), starts=(1, 2))
    table.do("Sil", "attack Rutger")
    table.do("Rutger", "parry", [HIT])
    assert now(table) == 2 + parry
    assert f"lands at {2 + parry + follow_on})" in table.question("Rutger")


def test_after_a_pause_or_with_another_weapon_an_attack_takes_its_full_speed():
    table = duel(sheet("great axe"), starts=(1, 2))
    table.do("Sil", "attack Rutger")
    table.do("Rutger", "parry =hand", [HIT])
    assert "short sword, lands at 8" in table.question("Rutger")
    table = duel(sheet("great axe"), starts=(1, 2))
    table.do("Sil", "attack Rutger")
    table.do("Rutger", "parry", [HIT])
    table.do("Rutger", "wait 1")
    assert "landing at 9" in table.do("Rutger", "attack Sil", [MISS])


def test_an_aimed_sword_needs_no_die_against_the_helpless_but_an_arrow_does():
    table = open_target()
    hurt(table, "Rutger", 14, "abdomen")
    assert "Rutger is dead." in table.do("Sil", "attack Rutger/head", [1])
    table = open_target(sheet("bow"))
    hurt(table, "Rutger", 14, "abdomen")
    table.do("Sil", "attack Rutger/head", [HIT, 1])
    assert (needed(table), table["Rutger"].body.down) == ([40], "out cold")


def test_aiming_adds_to_other_difficulties():
    table = open_target(sheet(skill=68))
    table.do("Sil", "attack Rutger/left arm", [49])
    assert (needed(table), lost(table, "Rutger")) == ([48], {})
    table["Sil"].mods.append(Mod(-10, "footing"))
    table.do("Sil", "aim Rutger=left arm", [38, 1])
    assert (needed(table), lost(table, "Rutger")) == ([38], {"left arm": 2})


def test_the_wait_cancels_a_follow_on():
    table = duel()
    table.do("Sil", "attack Rutger")
    table.do("Rutger", "parry", [90])
    told = table.do("Rutger", "attack Sil", [14, 80, 4])
    assert "Hit on the right leg for 5." in told
    assert "7 of 12" not in told
    assert "right leg 7 of 12" in table.read(table.viewer("Rutger"))
    table.do("Sil", "guard")
    assert (now(table), table.waiting) == (13, ["Rutger"])
    assert "landing at 18" in table.do("Rutger", "attack Sil")
