"""A game's own tables and news."""

import codecs
import re
from pathlib import Path

import pytest

from tests.sheets.steps import duel, heard, said
from typeclasses import librarian
from world.engine.tables import load_tables
from world.rulesets.house import check_house
from world.rulesets.registry import rulesets

WEAPONS = {
    "cinematic": ('base = "7 x Str"\ntype = "slash"', "sword", "base", '"9 x Str"', "9 x Str"),
    "jiffy": ('skill = "dagger"\nspeed = 3\ndamage = "d6"\nblow = "stab"', "dagger", "damage", '"9d6"', "9d6"),
    "horror": ('kind = "melee"\nbase = 20\ndamage = "1d8"', "rapier", "damage", '"9d6"', "9d6"),
    "horizon": ('dice = "1d8"\ntype = "slashing"\ngroup = "sword"', "mace", "dice", '"9d6"', "9d6"),
    "immortals": ('damage = 5\npaces = ["swing"]', "mace", "damage", "77", "77"),
}
"""For each ruleset: a new weapon's fields; a shipped weapon, its damage field, a new value, and that on the chart."""
KATANA = '[weapons.katana]\nbase = "4 x (Str + 1)"\ntype = "slash"\ntext = "Café steel"\n'


def good(key):
    fields, shipped, field, value, _ = WEAPONS[key]
    return f"[weapons.katana]\n{fields}\n[weapons.{shipped}]\n{field} = {value}\n"


def test_the_shipped_charts_are_in_the_news(ann):
    for topic, row in (
        ("combat maneuvers", "Spin Kick Dex + KF - 2 2 x (Str + 2)"),
        ("combat manoeuvres", "Dodge Dex + Acrobatics/GM/KF"),
        ("WEAP", "Pistol 12 Bullet pistol Holds 15; rate 4"),
        ("armour", "Chain Mail 8 8 4"),
        ("range", "Rifle 20 100 300"),
        ("healing", "Survival Test"),
        ("combat", "a tie hits"),
        ("wepons", "Did you mean weapons?"),
    ):
        assert row in said(ann, f"news {topic}")


def test_a_file_adds_and_overrides(house, ann, boss, key):
    house.write(f"tables/{key}/own.toml", good(key) + '[templates.thug]\nweapon = "katana"\n' * (key != "horizon"))
    librarian.look()
    assert "read again" in heard(boss)
    assert "read again" not in heard(ann)
    chart = said(ann, f"news/{key} weapons")
    assert "katana" in chart.lower()
    assert WEAPONS[key][-1] in chart
    assert "now wields: katana" in said(ann, f"+wield/{key} katana")
    assert "all in order" in said(boss, "+tables")
    assert check_house(house.path) == []


def test_a_broken_file_keeps_the_last_good_tables_even_across_a_restart(house, ann, boss, key):
    house.write(f"tables/{key}/own.toml", good(key))
    said(ann, "news")
    librarian.look(starting=True)
    house.write(f"tables/{key}/own.toml", good(key) + "[weapons.spoon]\ncolour = 1\n")
    mistake = f"tables/{key}/own.toml, [weapons.spoon]: There is no field called 'colour'."
    for _ in range(2):
        librarian.look()
        assert mistake in heard(boss)
        assert "katana" in said(ann, f"news/{key} weapons").lower()
        assert mistake in said(boss, "+tables")
        house.forget()
    assert "+tables" in boss.reconnect()
    assert "+tables" not in ann.reconnect()
    assert "Only staff" in said(ann, "+tables")
    assert mistake in check_house(house.path)[0]


def test_with_no_good_tables_yet_the_shipped_ones_stand(house, ann):
    house.write("tables/cinematic/own.toml", "[weapons")
    house.forget()
    assert "now wields: sword" in said(ann, "+wield sword")


def test_a_fight_keeps_the_tables_that_it_started_with(house, ann, key):
    file = house.write(f"tables/{key}/own.toml", good(key))
    librarian.look()
    said(ann, f"+wield/{key} katana", f"+combat/start {key}", "+combat/join")
    file.unlink()
    librarian.look()
    assert "katana" in said(ann, "news weapons").lower()
    assert "katana" in said(ann, "+gear")
    said(ann, "+combat/stop")
    assert "katana" not in said(ann, f"news/{key} weapons").lower()
    assert "katana" not in said(ann, f"+gear/{key}")
    assert "Ann joins" in said(ann, f"+combat/start {key}", "+combat/join")


def test_a_blow_uses_the_fights_own_figures(house, ann, bob, boss):
    house.write("tables/cinematic/own.toml", KATANA)
    librarian.look()
    said(ann, "+wield katana")
    duel(boss, ann, bob)
    house.write("tables/cinematic/own.toml", KATANA.replace("4 x", "40 x"))
    said(boss, "+tables", "+combat/dice 1")
    said(ann, "attack Bob")
    assert "Hit for 24 slash" in said(bob, "defend none")


def test_news_pages_are_added_and_replaced(house, ann, key):
    house.write("news/House_Rules.txt", codecs.BOM_UTF8 + b"Be \x1b[32mkind\x1b[0m.\r\n|rNo <b>color</b>.\r\n")
    house.write("news/healing.md", "General.")
    house.write(f"news/{key.upper()}/healing.txt", "Particular.")
    assert "house rules" in said(ann, f"news/{key}")
    assert "Be kind.\n|rNo <b>color</b>." in ann.type(f"news/{key} house")
    assert "Particular." in said(ann, f"news/{key} healing")
    assert "General." in said(ann, f"news/{'horror' if key == 'jiffy' else 'jiffy'} healing")


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + KATANA.encode(),
        KATANA.encode("utf-16"),
        KATANA.encode("cp1252"),
        KATANA.replace("\n", "\r\n"),
        KATANA.replace("\n", "\r"),
        KATANA.replace("\n", " \t\n\n  ").replace(" = ", "\N{NO-BREAK SPACE}= "),
        '[Weapons." KATANA "]\nBase = " 4 X (STR + 1)"\nTYPE = "Slash "\nText = " Café steel"',
    ],
)
def test_files_as_people_save_them_read_like_clean_ones(house, content):
    clean = house.write("tables/cinematic/own.toml", KATANA)
    expected = load_tables(rulesets()["cinematic"], house.path)
    clean.unlink()
    house.write("tables/Cinematic/OWN.TOML", content)
    for litter in ("own.toml~", "#own.toml", ".DS_Store", "Thumbs.db"):
        house.write(f"tables/cinematic/{litter}", b"\0[")
    assert load_tables(rulesets()["cinematic"], house.path) == expected
    assert check_house(house.path) == []


@pytest.mark.parametrize("page", ["house-tables.md", "rules/cinematic-tables.md"])
def test_the_manuals_examples_work(house, ann, page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    house.write("tables/cinematic/own.toml", re.search(r"```toml\n(.*?)```", text, re.DOTALL)[1])
    assert "Katana 4 x (Str + 1)" in said(ann, "news weapons")


def test_a_formula_that_is_a_number_needs_no_quotes(house, ann):
    house.write("tables/cinematic/own.toml", "[weapons.pistol]\nbase = 14")
    assert "Pistol 14 Bullet pistol Holds 15" in said(ann, "news weapons")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('[weapons.foil]\nbase = "4 x (Str"', ", [weapons.foil]: The formula '4 x (str' lacks a ')'"),
        ('[weapons.foil]\ntype = "slash"', ", [weapons.foil]: It lacks 'base'"),
        ('[weapons.sword]\ntype = "hell fire"', ", [weapons.sword]: A type of damage is one word"),
        ("[defenses.parry]\nmissiles = { rock = 1 }", "must be arrow, bullet or thrown, not 'rock'"),
        ('[weapons.sword]\nholds = "many"', ", [weapons.sword]: 'holds' must be a whole number from 0 to 999"),
        ("[weapons.sword]\nholds = 10000000", ", [weapons.sword]: 'holds' is past the limit"),
        ('[weapons.sword]\nbse = "3"', ", [weapons.sword]: There is no field called 'bse'. Did you mean base?"),
        ('[weapons."a/b"]\nbase = "3"', ", [weapons.a/b]: A name has 1 to 32 characters"),
        ('[templates.cop]\nweapon = "taser"', ", [templates.cop]: There is no weapon called 'taser'"),
        ("[weapon.foil]", ": There is no section called 'weapon'. Did you mean weapons?"),
        ("[weapons.Foil]\n[weapons.foil]", ": 'foil' is there twice"),
        ("[weapons.foil]\nbase = \u201c3\u201d", "line 2, column 8). Use straight quotes"),
        (b"PK\3\4\0\0", ": this is not a text file"),
        pytest.param("#" * 1_000_001, ": the file is over the limit", id="huge"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_entry(house, content, words):
    house.write("tables/cinematic/own.toml", content)
    [mistake] = check_house(house.path)
    assert mistake.startswith("tables/cinematic/own.toml")
    assert words in mistake


@pytest.mark.parametrize(
    "name", ["tables/own.toml", "tables/cinema/own.toml", "tables/jiffy/own.toml.txt", "news/a.docx", "news/old/a.txt"]
)
def test_a_file_that_would_never_be_read_is_reported(house, name):
    house.write(name, "")
    [mistake] = check_house(house.path)
    assert mistake.startswith(f"{name}: this file is not read.")
