"""Lasting wounds, healing, Drama Points and the ledger."""

import re

from tests.sheets.steps import duel, health, heard, said, stored
from world.sheets.ledger import TRUE_DICE


def newest_entry(player, name):
    return re.findall(r"(\d+) \d{4}-\d\d-\d\d", said(player, f"+ledger {name}"))[-1]


def test_wounds_outlast_the_fight_and_heal_by_the_day(ann, bob, boss, wait):
    said(boss, "+sheet/set Bob/con=3", "+sheet/set Ann/str=9")
    duel(boss, ann, bob)
    said(boss, "+combat/dice 4")
    said(ann, "attack Bob")
    assert "Hit for 20 bash" in said(bob, "defend none")
    wait(days=30)
    assert "10 of 30" in said(bob, "+health")
    assert "Healing is paused" in said(bob, "+health")
    said(boss, "+combat/stop")
    page = said(bob, "+health")
    assert "Bob is badly hurt: 10 of 30" in page
    assert re.search(r"Full recovery in 7 days, on \d{4}-\d\d-\d\d", page)
    bob.disconnect()
    wait(days=4, hours=23)
    bob.reconnect()
    assert "8 Life Points lost" in said(bob, "+health")
    wait(days=3)
    assert "Bob is unhurt: 30 of 30" in said(bob, "+health")


def test_part_of_a_day_survives_a_change_of_sheet_gear_or_wounds(ann, boss, wait):
    said(boss, "+damage Ann=10")
    for player, line in ((ann, "+sheet/set dex=5"), (ann, "+wield axe"), (boss, "+damage Ann=1"), (ann, "+gear")):
        assert health(ann)[0] <= 16
        wait(hours=6)
        said(player, line)
    assert health(ann) == (17, 26)


def test_the_length_of_a_day_is_a_setting(ann, boss, wait, configure):
    configure(day_hours=2)
    said(boss, "+damage Ann=10")
    assert "Full recovery in 10 hours" in said(ann, "+health")
    wait(hours=4)
    assert health(ann) == (20, 26)


def test_regeneration_heals_by_the_hour(ann, boss, wait):
    said(ann, "+sheet/template slayer")
    said(boss, "+damage Ann=30")
    wait(hours=2)
    assert health(ann) == (81 - 30 + 14, 81)


def test_every_ruleset_wounds_heals_and_mends_with_time(ann, boss, wait, key):
    _, whole = health(ann, key)
    said(boss, f"+damage/{key} Ann=4")
    assert "Boss deals 4 damage to Ann" in heard(ann)
    said(boss, f"+heal/{key} Ann=1/rest")
    assert health(ann, key) == (whole - 3, whole)
    assert "Full recovery in" in said(ann, f"+health/{key}")
    assert (f"Under the {key} rules, Ann is" in said(ann, "+health")) == (key != "cinematic")
    wait(days=22)
    assert "Under the" not in said(ann, "+health")
    assert health(ann, key) == (whole, whole)


def test_a_mock_fight_leaves_nothing_and_says_so(ann, bob, boss):
    duel(boss, ann, bob, "mock")
    assert "lasts only until they leave" in said(boss, "+damage Ann=9", "+drama Ann=3")
    assert "17 of 26" in said(ann, "heroic", "+health")
    assert "no wound from it lasts" in said(ann, "+health")
    said(boss, "+combat/stop")
    assert (health(ann), stored(ann).points) == ((26, 26), 10)


def test_health_in_a_fight_reads_as_on_the_board(ann, bob, boss):
    duel(boss, ann, bob)
    said(boss, "+combat/set Bob/out=on", "+combat/add vampire", "+damage Vampire=20")
    assert said(ann, "+health Bob") == "Bob is out cold."
    assert said(ann, "+health vamp") == "Vampire is hurt."
    assert said(boss, "+health vamp") == "Vampire is hurt: 32 of 52."


BAD_RULINGS = [
    ("+damage Ann", "+damage Bob=8/bash/fell"),
    ("+damage Ann=0", "1 to 9999"),
    ("+damage Ann=10000", "1 to 9999"),
    ("+damage Ann=1d6 hot fire", "one word"),
    ("+damage Nobody=8", "Nobody"),
    ("+heal Ann=-4", "1 to 9999"),
    ("+heal Ann=4/" + "x" * 201, "at most 200"),
    ("+drama Ann=-11", "only 10"),
    ("+drama/jiffy Ann=1", "no points"),
    ("+ledger/reverse 999999", "no such entry"),
    ("+ledger Ann=2", "no page 2"),
]


def test_bad_rulings_leave_no_entry(ann, boss):
    for line, words in BAD_RULINGS:
        assert words in said(boss, line), line
        assert "no entries" in said(ann, "+ledger")


def test_players_make_no_rulings(ann, bob, boss):
    lines = ("+damage Bob=8", "+heal Ann=4", "+drama Ann=5", "+ledger/reverse 1")
    for line in lines:
        assert "Only staff" in said(ann, line)
    duel(boss, ann, bob)
    for line in lines:
        assert "Only" in said(ann, line)


def test_the_ledger_keeps_reasons_and_staff_reverse_entries(ann, boss):
    said(boss, "+damage Ann=8/bash/fell |r$x", "+heal Ann=3/rest")
    page = said(ann, "+ledger")
    assert "-8 cinematic: fell |r$x (Boss)" in page
    assert "+3 cinematic: rest (Boss)" in page
    entry = newest_entry(boss, "Ann")
    said(boss, f"+ledger/reverse {entry}")
    assert health(ann) == (18, 26)
    assert "already reversed" in said(boss, f"+ledger/reverse {entry}")
    assert "reversed by Boss" in said(ann, "+ledger")


def test_an_older_entry_is_reversed_by_its_figures(ann, boss, key):
    _, whole = health(ann, key)
    said(boss, f"+damage/{key} Ann=3")
    entry = newest_entry(boss, "Ann")
    said(boss, f"+damage/{key} Ann=1", f"+ledger/reverse {entry}")
    assert health(ann, key) == (whole - 1, whole)


def test_healing_in_full_mends_the_worst_under_every_ruleset(ann, boss, key):
    said(boss, *[f"+damage/{key} Ann=500"] * 3)
    assert stored(ann, key).wounded
    assert "Ann is unhurt" in said(boss, f"+heal/{key} Ann=all", f"+health/{key} Ann")
    assert not stored(ann, key).wounded


def test_staff_reverse_a_death(ann, boss):
    assert "Ann is dead" in said(boss, "+damage Ann=500")
    assert "Only staff can reverse a death" in said(ann, "+health")
    said(boss, f"+ledger/reverse {newest_entry(boss, 'Ann')}")
    assert "Ann is unhurt" in said(ann, "+health")
    said(boss, "+damage Ann=500", "+heal Ann=all")
    assert "Ann is unhurt" in said(ann, "+health")


def test_the_ledger_has_pages(ann, boss):
    said(boss, *(f"+drama Ann=1/deed {number}." for number in range(21)))
    assert "deed 0." not in said(ann, "+ledger")
    assert "+ledger Ann=2" in said(ann, "+ledger")
    assert "deed 0." in said(ann, "+ledger Ann=2")


def test_drama_points_are_awarded_spent_and_never_refresh(ann, bob, boss, wait):
    said(boss, "+drama Ann=2/a fine speech")
    duel(boss, ann, bob)
    said(ann, "heroic")
    assert "Drama Points left: 11" in said(ann, "+drama")
    said(boss, "+combat/stop")
    wait(days=100)
    page = said(ann, "+drama")
    assert "+2 cinematic: a fine speech (Boss)" in page
    assert "-1 cinematic: fight" in page
    assert "Drama Points left: 11" in page


def test_first_aid_after_a_fight_works_once(ann, bob, boss, monkeypatch):
    monkeypatch.setattr(TRUE_DICE, "_random", lambda: 0.99)
    said(boss, "+damage Bob=10")
    assert "12, worth 2 Life Points" in said(ann, "firstaid bob")
    assert "it works once" in said(ann, "aid Bob")
    assert health(bob) == (18, 26)
