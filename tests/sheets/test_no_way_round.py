"""No change of sheet, template or gear heals, refills or gets round a rule."""

import pytest

from tests.sheets.steps import duel, health, said, stored
from world.sheets import library


def test_the_unwounded_stay_at_full_health(ann):
    said(ann, "+sheet/set con=5, hard to kill=2")
    assert health(ann) == (44, 44)
    said(ann, "+sheet/set con=1")
    assert health(ann) == (28, 28)


def test_the_wounded_cannot_buy_health_or_healing(ann, boss):
    said(boss, "+damage Ann=10")
    for fields in ("con=3", "str=3", "hard to kill=1", "regeneration=1", "str=1, con=3"):
        assert "You are wounded" in said(ann, f"+sheet/set {fields}"), fields
    assert "You are wounded" in said(ann, "+sheet/template slayer")
    assert health(ann) == (16, 26)
    assert "Dexterity 5" in said(ann, "+sheet/set dex=5")


def test_no_template_heals_a_player_but_one_from_staff_does(ann, boss, key):
    ruleset = library.rulesets()[key]
    said(boss, f"+damage/{key} Ann=4")
    wounded = stored(ann, key)
    names = ruleset.sheets.template_names(wounded.tables)
    for name in names:
        said(ann, f"+sheet/template/{key} {name}", f"+wear/{key} none")
        current, maximum = health(ann, key)
        assert current <= wounded.health.current, name
        assert current < maximum, name
    said(boss, f"+sheet/template/{key} Ann={names[0]}")
    current, maximum = health(ann, key)
    assert current == maximum
    assert f"given the {names[0]} template (Boss)" in said(ann, "+ledger")


def test_no_template_raises_the_dead(ann, bob, boss):
    duel(boss, ann, bob)
    said(boss, "+combat/set Ann/dead=on", "+combat/stop")
    said(ann, "+sheet/template human", "+sheet/template vampire")
    assert "You are dead" in said(ann, "+combat/start", "+combat/join")


def test_a_seated_sheet_cannot_change(ann, boss, key):
    said(boss, f"+combat/start {key}")
    said(ann, "+combat/join")
    for state in ("+combat", "+combat/pause"):
        said(boss, state)
        for player, line in ((ann, "set dex=5"), (ann, "template thug"), (boss, f"template/{key} Ann=thug")):
            assert "before you change the sheet" in said(player, f"+sheet/{line}")


def test_leaving_to_change_sheet_and_gear_brings_nothing_back(ann, bob, boss):
    said(ann, "+wield crossbow")
    duel(boss, ann, bob)
    said(boss, "+combat/dice 1 10")
    said(ann, "attack Bob")
    said(bob, "dodge")
    said(ann, "+combat/leave", "+sheet/template slayer", "+wear plate", "+wield crossbow", "+combat/join")
    assert "Life Points: 26/26" in said(ann, "+sheet")
    assert "Armor: none" in said(ann, "+gear")
    assert "Ann (crossbow, 0 rounds)" in said(ann, "+combat")


@pytest.mark.parametrize("losing", [("ann", "okay"), ("boss", "+drama Ann=-1/fine")])
def test_a_richer_budget_refills_no_drama_points(ann, boss, losing):
    said(boss, "+damage Ann=1")
    said({"ann": ann, "boss": boss}[losing[0]], losing[1])
    said(boss, "+heal Ann=all")
    assert "now has" in said(ann, "+sheet/template white hat")
    assert stored(ann).points == 9
    said(boss, "+sheet/template Ann=hero")
    assert stored(ann).points == 9


def test_a_player_referee_heals_only_what_the_fight_did(ann, bob, boss, key):
    said(boss, f"+damage/{key} Ann=3")
    brought = health(ann, key)
    said(bob, f"+combat/start {key}")
    said(ann, "+combat/join")
    assert "only staff" in said(bob, "+heal Ann=all")
    assert "heals Ann by 2" in said(bob, "+damage Ann=2", "+heal Ann=2")
    said(bob, "+combat/stop")
    assert health(ann, key) == brought


def test_nor_can_a_player_referee_set_old_wounds_away(ann, bob, boss):
    said(boss, "+damage Ann=10")
    said(bob, "+combat/start")
    said(ann, "+combat/join")
    assert "only staff" in said(bob, "+combat/set Ann/lp=17")
    assert "Bob sets Ann" in said(bob, "+combat/set Ann/lp=1", "+combat/set Ann/lp=16")
    assert "heals Ann fully" in said(boss, "+heal Ann=all")
