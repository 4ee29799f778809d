"""Tables, sheets, odds and tactics."""

from fractions import Fraction
from random import Random

import icepool
import pytest

from tests.rulesets.horror.cast import Scene, person
from tests.rulesets.table import Table, make_sheet, shipped_tables
from world.engine.dice import RandomDice
from world.engine.odds import odds
from world.engine.orders import parse_order
from world.engine.simulation import play_out
from world.engine.tables import BadTables, load_tables
from world.rulesets.horror import RULESET, figures

TABLES = shipped_tables(RULESET)
SHEETS = RULESET.sheets


@pytest.mark.parametrize(
    ("name", "base", "damage", "hp", "impales"),
    [
        ("fist", 50, "1d3", None, False),
        ("kick", 25, "1d6", None, False),
        ("head butt", 10, "1d4", None, False),
        ("grapple", 25, "1d6", None, False),
        ("foil", 20, "1d6+1", 10, True),
        ("rapier", 10, "1d6+1", 15, True),
        ("saber", 15, "1d8+1", 20, False),
        ("wood axe", 20, "1d8+2", 15, False),
        ("hatchet", 20, "1d6+1", 12, False),
        ("fighting knife", 25, "1d4+2", 15, True),
        ("butcher knife", 25, "1d6", 12, True),
        ("small knife", 25, "1d4", 9, True),
        ("blackjack", 40, "1d8", 4, False),
        ("large club", 25, "1d8", 20, False),
        ("small club", 25, "1d6", 15, False),
        (".22 automatic", 20, "1d6", 6, True),
        (".32 revolver", 20, "1d8", 10, True),
        (".38 revolver", 20, "1d10", 10, True),
        (".45 automatic", 20, "1d10+2", 8, True),
        ("rifle", 25, "2d6+4", 12, True),
        ("shotgun", 30, "4d6/2d6/1d6", 12, False),
    ],
)
def test_weapons(name, base, damage, hp, impales):
    weapon = TABLES.weapons[name]
    assert (weapon.base, figures.damage_words(weapon), weapon.impales) == (base, damage, impales)
    assert (None if weapon.bare else weapon.hp) == hp


def test_each_guns_range_and_load():
    guns = [(weapon.range, weapon.holds) for weapon in TABLES.weapons.values() if weapon.gun]
    assert guns == [(10, 6), (15, 6), (15, 6), (15, 7), (110, 5), (50, 2)]


@pytest.mark.parametrize(
    ("low", "high", "bonus"),
    [
        (2, 12, "-1d6"),
        (13, 16, "-1d4"),
        (17, 24, ""),
        (25, 32, "+1d4"),
        (33, 40, "+1d6"),
        (41, 56, "+2d6"),
        (57, 72, "+3d6"),
        (73, 88, "+4d6"),
    ],
)
def test_g20_the_damage_bonus(low, high, bonus):
    assert {figures.bonus_words(figures.damage_bonus(bulk)) for bulk in range(low, high + 1)} == {bonus}


def test_g2_and_g15_figures_that_follow_from_a_sheet():
    assert [person(con=con, siz=12).max_hp for con in (10, 11, 12)] == [11, 12, 12]
    thug = make_sheet(RULESET, "thug", {"dex": 13})
    assert [SHEETS.stat(TABLES, thug, name).value for name in ("dodge", "first", "medicine", "dex")] == [26, 30, 5, 65]


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"siz": 7}, "SIZ must be from 8 to 18"),
        ({"dex": 18, "str": 13}, "add up to 55"),
        ({"rifle": 91}, "at most 90%"),
        ({"rifle": 90, "foil": 90, "saber": 90}, "cost 268 points"),
        ({"claws": 10}, "Only creatures"),
        ({"hide": 1}, "Only creatures"),
    ],
)
def test_a_players_budget(fields, fault):
    [found] = SHEETS.faults(TABLES, make_sheet(RULESET, fields=fields))
    assert fault in found


def test_players_can_take_every_human_template():
    beyond = {name for name, sheet in TABLES.templates.items() if SHEETS.faults(TABLES, sheet)}
    assert beyond == {"ghoul", "zombie", "serpent man", "night stalker"}


def house_tables(home, text):
    (home / "tables" / "horror").mkdir(parents=True)
    (home / "tables" / "horror" / "house.toml").write_text(text)
    return load_tables(RULESET, home)


def test_a_house_weapon_needs_only_toml(tmp_path):
    scene = Scene({}, {})
    scene.fight.tables = house_tables(tmp_path, '[weapons.Spear]\nbase = 30\ndamage = "1d8+1"\nimpales = true')
    assert "Impaled for 5." in scene.round(5, 1, 2, ann="attack Bob=spear")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[weapons.foil]\ndamage = "lots"', "not a roll"),
        ('[weapons.fist]\nkind = "gun"', "must stay 'unarmed'"),
        ('[skills.dodge]\nbase = "Luck x 2"', "uses luck"),
        ("[templates.thug]\nskills = { sword = 5 }", "no skill called 'sword'"),
        ('[templates.thug]\nweapon = "sword"', "no weapon to wield"),
    ],
)
def test_mistakes_in_house_tables(tmp_path, text, cause):
    with pytest.raises(BadTables, match=cause):
        house_tables(tmp_path, text)


def test_odds_of_a_stab_against_a_dodge_and_armor_match_icepool():
    scene = Scene({"wield": "fighting knife", "fighting_knife": 60, "str": 14}, {"wear": "padded coat"})
    blade, d100 = icepool.d4 + 2, icepool.d100

    def blow(attack, dodge):
        if attack > 60 or dodge <= 40:
            return 0
        return (2 @ blade if 5 * attack < 60 else blade) + icepool.d4 - 2

    damage = icepool.map(blow, d100, icepool.Die({40: 40, 41: 60}))
    found = odds(scene.fight, 0, parse_order("attack Bob"))
    assert (found.hit, found.fell, found.damage) == (Fraction(36, 100), damage.probability(">=", 12), damage.mean())


def test_odds_of_a_knockout_match_icepool_and_ignore_the_real_declaration():
    scene = Scene({"wield": "large club", "large_club": 50}, {})
    scene.do("Bob", "done")
    wins = icepool.d8.map(lambda points: icepool.d100 <= 50 + 5 * (points - 12))
    found = odds(scene.fight, 0, parse_order("attack Bob/knockout"))
    assert found.fell == Fraction(1, 2) * Fraction(60, 100) * wins.probability(True)


@pytest.mark.parametrize("template", TABLES.templates)
def test_every_template_closes_in_and_finishes_a_fight(template):
    table = Table(RULESET)
    table.add("One", make_sheet(RULESET, template), npc=True)
    table.add("Two", make_sheet(RULESET, template, wear="leather jacket"), npc=True, position=70)
    table.fight.dice = RandomDice(Random(1))
    play_out(table.fight)
    assert table.fight.decided


def test_odds_of_a_volley_count_every_shot_and_a_dodge_of_the_first():
    scene = Scene({"wield": ".32 revolver"}, {"at": 10, "wear": "leather jacket"})
    shot = icepool.d100.map(lambda face: 2 @ icepool.d8 - 1 if face < 10 else icepool.d8 - 1 if face <= 50 else 0)
    damage = icepool.Die([shot, 0], times=[60, 40]) + 2 @ shot
    found = odds(scene.fight, 0, parse_order("attack Bob/shots 3"))
    all_miss = Fraction(7, 10) * Fraction(1, 4)
    assert (found.hit, found.fell, found.damage) == (1 - all_miss, damage.probability(">=", 12), damage.mean())


def test_a_winner_stops_an_allys_bleeding():
    scene = Scene({"team": "Red"}, {"team": "Red", "at": 5})
    scene.hurt("Bob", 12)
    prompt = scene.fight.prompt_of(scene["Ann"])
    assert RULESET.tactic(scene.fight, prompt) == "move Bob"
    scene.round(ann="move Bob")
    assert RULESET.tactic(scene.fight, prompt) == "treat Bob"
