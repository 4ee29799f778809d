"""Building a character, recovery, and a game's own tables."""

import pytest

from tests.rulesets.immortals.arena import SHEETS, TABLES, Arena, sheet
from tests.rulesets.table import ScriptedDice
from world.core.errors import Refused
from world.engine.tables import BadTables, load_tables
from world.rulesets.immortals import RULESET
from world.rulesets.immortals.state import Vitals


def edited(field, value, *, staff=False):
    return SHEETS.edit(TABLES, sheet(), field, value, staff=staff)


def test_a_new_character_has_spent_24_points():
    new = SHEETS.starting(TABLES)
    assert SHEETS.account(TABLES, new) == "0 points left of 24."
    assert (new.initiations, new.health, new.power) == (1, 15, 5)


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        (sheet(sword=10), "Sword is 10, and the most is 9."),
        (sheet(sword=5, parry=6), "Sword parry is 6, and cannot be above sword 5."),
        (
            sheet(sword=9, parry=9, void=3, feint=2, shield=2),
            "Skills and parries cost 25 points, and there are 24 to spend.",
        ),
    ],
)
def test_the_limits_of_a_players_sheet(given, fault):
    assert SHEETS.faults(TABLES, given) == [fault]


@pytest.mark.parametrize(
    ("field", "change"),
    [
        ("SWO", "Sword 4"),
        ("parry", "Sword parry 4"),
        ("mace par", "Mace parry 4"),
        ("great w", "Great weapon 4"),
        ("great weapon parry", "Great weapon parry 4"),
        ("body void", "Void 4"),
        ("shield", "Shield 4"),
    ],
)
def test_fields_are_found_as_typed(field, change):
    changed, words = edited(field, "4")
    assert (words, SHEETS.stat(TABLES, changed, field).value) == (change, 4)


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("initiations", "3", "Only staff"),
        ("power", "9", "Only staff"),
        ("void", "-1", "from 0 to 99"),
        ("pistol parry", "1", "no skill called"),
        ("sword name", "a/b=c", "starts with a letter"),
        ("sword name", "Mace", "already means"),
    ],
)
def test_bad_edits_are_refused(field, value, reason):
    with pytest.raises(Refused, match=reason):
        edited(field, value)


def test_a_template_brings_a_player_no_initiations_and_the_elder_is_over_budget():
    assert SHEETS.adopt(TABLES, sheet(initiations=2), TABLES.templates["elder"]).initiations == 2
    beyond = {name for name, template in TABLES.templates.items() if SHEETS.faults(TABLES, template)}
    assert beyond == {"elder", "sellsword", "champion", "assassin"}


def test_three_health_and_one_power_return_each_day():
    def rest(vitals, days):
        return SHEETS.recover(TABLES, sheet(), vitals, days, ScriptedDice())

    hurt = Vitals(wounds=7, drained=4)
    assert rest(rest(hurt, 0.5), 0.5) == Vitals(wounds=4, drained=3)
    assert SHEETS.days_to_heal(TABLES, sheet(), rest(hurt, 0.5)) == 2.5
    assert rest(hurt, 4.5) == Vitals()
    assert rest(Vitals(wounds=15, dead=True), 99).dead


def house(tmp_path, text):
    (tmp_path / "tables" / "immortals").mkdir(parents=True)
    (tmp_path / "tables" / "immortals" / "ours.toml").write_text(text)
    return load_tables(RULESET, tmp_path)


def test_a_game_adds_weapons_and_postures_with_toml_alone(tmp_path):
    t = Arena(Ann=sheet("axe", axe=4), Bob=sheet())
    t.fight.tables = house(tmp_path, "[weapons.Axe]\ndamage = 6\n[postures.reckless]\nattack = 5\ndamage = 1")
    assert "Ann swings an axe at Bob." in t.postures(Ann="reckless").exchange(Ann="attack Bob")
    assert (t.sums("Ann's attack"), t.wounds("Bob")) == ([9], 7)
    assert "Axe" in str(RULESET.news(t.fight.tables, {})["weapons"])


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ('[weapons.axe]\ndamage = 6\npaces = ["chop"]', "no pace called 'chop'"),
        ('[weapons.axe]\ndamage = 6\nskill = "void"', "cannot be called 'void'"),
        ("[templates.ogre]\nskills = { club = 3 }", "no skill called 'club'"),
        ('[templates.ogre]\narmor = "hide"', "no armor called 'hide'"),
    ],
)
def test_mistakes_in_a_games_tables_are_named(tmp_path, text, mistake):
    with pytest.raises(BadTables, match=mistake):
        house(tmp_path, text)


def test_gear_that_a_game_has_removed_counts_as_none():
    t = Arena(Ann=sheet("axe", brawling=3), Bob=sheet(carrying="pavise", armor="hide"))
    assert "Ann strikes at Bob." in t.exchange(Ann="attack Bob")
    assert t.wounds("Bob") == 2
