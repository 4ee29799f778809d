"""Reading, building and approving sheets."""

import pytest

from tests.sheets.steps import duel, heard, said, stored

CHANGES = {
    "cinematic": ("dex=5", "dex=20", "hero", "master vampire"),
    "jiffy": ("bow=45", "bow=99", "thug", "ogre"),
    "horror": ("dex=12", "dex=40", "detective", "ghoul"),
    "horizon": ("might=2, finesse=3", "might=9", "scout", "ogre"),
    "immortals": ("dodge=5", "dodge=40", "thug", "elder"),
}
"""For each ruleset: an edit within the budget and one beyond it, and likewise two templates."""


def test_the_sheet_is_that_of_the_rooms_fight_or_else_the_default(ann, bob, configure):
    assert "Ann: cinematic sheet" in said(ann, "+sheet")
    assert "Ann: horizon sheet" in said(ann, "+SHEET/Horiz")
    configure(ruleset="horror")
    assert "Ann: horror sheet" in said(ann, "+sheet")
    said(bob, "+combat/start jiffy")
    assert "Ann: jiffy sheet" in said(ann, "+sheet")


def test_pages_fit_the_screen(ann, key):
    topics = ann.type(f"news/{key}").split("Type news")[0].split("\n", 1)[1].replace("\n", " ").split(",")
    assert len(topics) > 5
    for line in (f"+sheet/{key}", f"+gear/{key}", f"+health/{key}", *(f"news/{key} {topic}" for topic in topics)):
        page = ann.type(line)
        assert page.startswith("== "), line
        assert max(map(len, page.split("\n"))) <= 78, line


def test_another_players_figures_are_private(ann, bob, boss):
    said(boss, "+damage Bob=10")
    for line in ("+sheet Bob", "+health bob", "+gear Bob", "+drama Bob", "+ledger Bob"):
        assert not any(sign.isdigit() for sign in said(ann, line)), line
    assert said(ann, "+health Bob") == "Bob is hurt."
    assert "16/26" in said(boss, "+sheet Bob")


def test_point_buy_keeps_a_running_account(ann):
    assert "7 attribute, 20 quality and 10 skill points left" in said(ann, "+sheet")
    reply = said(ann, "+sheet/set dex=7, kung fu=4, fast reaction time=1")
    assert "Dexterity 7, Kung Fu 4 and Fast Reaction Time 1" in reply
    assert "0 attribute, 18 quality and 9 skill points left" in reply
    assert "1 point over" in said(ann, "+sheet/set str=3")
    assert "2 from drawbacks" in said(ann, "+sheet/set str=3, secret=3")
    assert "Initiative: +12 Extra actions: 2" in said(ann, "+sheet")


@pytest.mark.parametrize("fields", ["str=7, slayer=1", "slayer=1, str=7"])
def test_a_figure_is_set_as_the_sheet_shows_it_in_any_order(ann, fields):
    said(ann, f"+sheet/set {fields}")
    assert "Strength: 7 " in said(ann, "+sheet")


REFUSED = [
    ("+sheet/set", "+sheet/set dex=5"),
    ("+sheet/set dex", "needs a name, = and a value"),
    ("+sheet/set dex=", "whole number"),
    ("+sheet/set dex=-1", "from 0 to 99"),
    ("+sheet/set dex=0", "at least 1"),
    ("+sheet/set dex=5, kung foo=4", "Did you mean kung fu?"),
    ("+sheet/set c=3", "could be"),
    ("+sheet/set hard to kill=6", "goes up to 5"),
    ("+sheet/set type=experienced", "Only staff"),
    ("+sheet/set notable=on", "for NPCs"),
    ("+sheet/set " + "dex=5," * 61, "at most 60"),
    ("+sheet/set Bob/dex=5", "Only staff"),
    ("+sheet/template Bob=slayer", "Only staff"),
    ("+sheet/template slaer", "Did you mean slayer?"),
    ("+sheet/set/template dex=5", "not both"),
    ("+sheet/sett dex=5", "no switch"),
    ("+sheet/pending", "Only staff"),
    ("+sheet/approve Ann", "Only staff"),
    ("+sheet/reject Bob=no", "Only staff"),
    ("+wield Bob=sword", "Only staff"),
    ("+wield", "news weapons"),
    ("+wield spoon", "no weapon called"),
    ("+wear leather", "leather jacket or leather armor"),
]


def test_a_refusal_says_why_and_changes_nothing(ann, bob):
    before = stored(ann).sheet
    for line, words in REFUSED:
        assert words in said(ann, line), line
        assert stored(ann).sheet == stored(bob).sheet == before
        assert stored(ann).row.status == stored(bob).row.status == "draft"


def test_players_keep_to_a_budget_and_staff_have_none(ann, boss, key):
    fair, greedy, template, monster = CHANGES[key]
    first = stored(ann, key).sheet
    said(ann, f"+sheet/set/{key} {greedy}", f"+sheet/template/{key} {monster}")
    assert stored(ann, key).sheet == first
    assert "now has" in said(ann, f"+sheet/set/{key} {fair}")
    assert stored(ann, key).sheet != first
    assert f"Type +sheet{'' if key == 'cinematic' else '/' + key} to" in said(ann, f"+sheet/template/{key} {template}")
    assert "Ann now has" in said(boss, f"+sheet/set/{key} Ann/{greedy}")
    assert "Boss sets your" in heard(ann)
    assert "Still to mend" in said(ann, f"+sheet/{key}")
    assert "not ready" in said(ann, f"+sheet/submit/{key}")
    assert "Ann now has" in said(boss, f"+sheet/template/{key} Ann={monster}")


def test_staff_stop_at_99(ann, boss):
    assert "Dexterity 99" in said(boss, "+sheet/set Ann/dex=99")
    assert "0 to 99" in said(boss, "+sheet/set Ann/dex=100")


def test_submitting_rejecting_approving_and_the_lock(ann, boss, key):
    fair, _, template, _ = CHANGES[key]
    assert "No sheet is waiting" in said(boss, "+sheet/pending")
    said(ann, f"+sheet/submit/{key}")
    assert f"Ann has submitted a {key} sheet" in heard(boss)
    assert "already submitted" in said(ann, f"+sheet/submit/{key}")
    assert f"+sheet/{key} Ann" in said(boss, "+sheet/pending")

    assert "=<why>" in said(boss, "+sheet/reject Ann")
    said(boss, "+sheet/reject Ann=Too |rslow.")
    assert f"rejected your {key} sheet: Too |rslow." in heard(ann)
    assert "Too |rslow." in said(ann, f"+sheet/set/{key} {fair}", f"+sheet/{key}")

    said(ann, f"+sheet/submit/{key}")
    assert said(boss, "+sheet/approve ann") == f"Ann's {key} sheet is approved."
    assert "No sheet is waiting" in said(boss, "+sheet/pending")
    approved = stored(ann, key).sheet
    assert "locked" in said(ann, f"+sheet/set/{key} {fair}")
    assert "locked" in said(ann, f"+sheet/template/{key} {template}")
    assert stored(ann, key).sheet == approved
    assert "now wields" in said(ann, f"+wield/{key} none")
    said(boss, f"+sheet/template/{key} Ann={template}")
    assert stored(ann, key).row.status == "approved"
    said(boss, f"+sheet/reject/{key} Ann=Rebuild.")
    assert "now has" in said(ann, f"+sheet/template/{key} {template}")


def test_a_change_withdraws_a_sheet_and_both_sides_learn_it(ann, boss):
    assert "withdraws the sheet" in said(ann, "+sheet/submit", "+sheet/set dex=5")
    assert "No sheet is waiting" in said(boss, "+sheet/pending")
    assert "not waiting for approval" in said(boss, "+sheet/approve Ann")


def test_of_two_waiting_sheets_staff_name_one(ann, boss):
    said(ann, "+sheet/submit", "+sheet/submit/jiffy")
    assert "+sheet/approve/cinematic Ann" in said(boss, "+sheet/approve Ann")
    said(boss, "+sheet/approve/jiffy Ann")
    assert (stored(ann).row.status, stored(ann, "jiffy").row.status) == ("submitted", "approved")


def test_where_approval_is_required_the_unapproved_fight_only_mock_fights(ann, boss, configure, key):
    configure(require_approval=True)
    assert "+sheet/submit" in said(ann, f"+sheet/{key}")
    assert "Ann joins" in said(ann, f"+combat/start {key} mock", "+combat/join")
    said(boss, "+combat/stop", f"+combat/start {key}")
    assert "only mock fights" in said(ann, "+combat/join")
    said(ann, "+sheet/submit")
    said(boss, "+sheet/approve Ann")
    assert "Ann joins" in said(ann, "+combat/join")


def test_gear_is_free_outside_a_fight(ann, boss):
    gear = said(ann, "+wield SWORD", "+wear chain", "+gear")
    assert "sword (base 8 slash)" in gear
    assert "chain mail (Armor Value 8 Bash, 8 Slash/stab, 4 Bullet)" in gear
    assert "leather armor" in said(ann, "+wear leather armour")
    said(boss, "+wield Ann=none", "+wear Ann=none")
    assert "Weapon: none Armor: none" in said(ann, "+gear")


def test_gear_taken_up_in_a_fight_costs_an_action_and_is_kept_afterwards(ann, bob, boss):
    duel(boss, ann, bob)
    assert "Bob puts on the plate." in said(bob, "+wear plate")
    said(ann, "done")
    assert "not Ann's turn" in said(ann, "+wield axe")
    assert "Bob readies a sword (1 action)" in said(bob, "+wield sword")
    said(boss, "+combat/stop")
    assert (stored(bob).sheet.weapon, stored(bob).sheet.armor, stored(ann).sheet.weapon) == ("sword", "plate", "")


def test_gear_for_another_ruleset_never_reaches_the_fight(ann, bob, boss):
    duel(boss, ann, bob)
    assert "+combat/leave before you change gear" in said(ann, "+wield/jiffy pistol")
    assert "Weapon: none" in said(ann, "+gear")
