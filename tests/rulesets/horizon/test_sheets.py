from random import Random

import pytest

from tests.rulesets.horizon.arena import RULESET, Arena, duel, plain, sheet
from tests.rulesets.table import shipped_tables
from world.core.errors import Refused
from world.engine.dice import RandomDice
from world.engine.simulation import play_out
from world.engine.tables import BadTables, load_tables
from world.rulesets.horizon import tactics

RULES, TABLES = RULESET.sheets, shipped_tables(RULESET)


@pytest.mark.parametrize(("level", "proficiency", "hp"), [(1, 2, 13), (4, 2, 31), (5, 3, 37), (8, 3, 55), (9, 4, 61)])
def test_level(level, proficiency, hp):
    made = sheet(level=level)
    assert (made.proficiency, made.max_hp, made.save_dc, made.speed) == (proficiency, hp, 9 + proficiency, 30)


@pytest.mark.parametrize(
    ("armor", "weapon", "defense"),
    [
        ("none", "mace", 13),
        ("leather", "mace", 14),
        ("scale", "mace", 16),
        ("mail", "mace", 16),
        ("shield", "mace", 18),
        ("shield", "greataxe", 16),
    ],
)
def test_armor(armor, weapon, defense):
    arena = duel(bob=sheet(finesse=3, wear=armor, wield=weapon))
    assert f"against Defense {defense}." in arena.do("Ann", "attack Bob", [2])


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"finesse": 3}, "+3, +2, +1 and +0"),
        ({"mastery": "sword bow"}, "2 masteries"),
        ({"lore": "on"}, "3 skills"),
        ({"ward": 1}, "3 inscriptions"),
        ({"potion": 3}, "3 items"),
    ],
)
def test_the_budget(fields, fault):
    [found] = RULES.faults(TABLES, sheet(**fields))
    assert fault in found


def test_the_examples_in_news_fit_the_budget():
    [text] = RULESET.news(TABLES, {})["characters"].blocks
    made = sheet()
    examples = [line.removeprefix("+sheet/set ") for line in text.text.splitlines() if line.startswith("+sheet/set")]
    for example in examples:
        for pair in example.split(", "):
            made, _ = RULES.edit(TABLES, made, *pair.split("="), staff=False)
        assert RULES.faults(TABLES, made) == []
    assert (made.casting, made.inscriptions) == ("cunning", ("frost",))


def test_stats_can_be_swapped_or_left_for_later():
    assert RULES.faults(TABLES, sheet(mig=1, ins=3)) == []
    unspent = sheet(might=2, potion=0)
    assert RULES.faults(TABLES, unspent) == []
    assert RULES.unfinished(TABLES, unspent)
    assert RULES.account(TABLES, unspent) == "Left to choose: 1 stat point and 2 items."


@pytest.mark.parametrize("field", ["level", "bonus", "hp", "defense", "speed", "cr", "resist", "immune", "abilities"])
def test_players_cannot_set_staff_fields(field):
    with pytest.raises(Refused, match="Only staff"):
        RULES.edit(TABLES, sheet(), field, "5", staff=False)


@pytest.mark.parametrize("name", TABLES.templates)
def test_players_take_any_template_but_a_creatures_and_keep_their_level(name):
    template = TABLES.templates[name]
    taken = RULES.adopt(TABLES, sheet(level=3), template)
    assert bool(RULES.faults(TABLES, taken)) == (template.cr is not None)
    assert template.cr is not None or taken.level == 3


@pytest.mark.parametrize("name", TABLES.templates)
def test_tactics_cross_rough_ground_and_finish(name):
    arena = Arena()
    arena.enter("Ann", plain(hp=15), "Red")
    arena.enter("Foe", sheet(name), "Blue", npc=True, position=200)
    arena.set("Foe", "prone")
    arena.set("Foe", "terrain", "20 to 70")
    for who in "Ann", "Foe":
        arena.set(who, "cover", "total")
    arena.fight.dice = RandomDice(Random(1))
    play_out(arena.fight)
    assert arena.fight.decided


def house(tmp_path, text):
    folder = tmp_path / "tables" / "horizon"
    folder.mkdir(parents=True)
    (folder / "house.toml").write_text(text)
    return load_tables(RULESET, tmp_path)


def test_a_game_adds_conditions_and_triggers_with_toml(tmp_path):
    arena = Arena()
    arena.fight.tables = tables = house(
        tmp_path,
        """
        conditions.enraged = { attacks = "advantage" }
        abilities.fury = { kind = "boon", condition = "enraged", rounds = 0, escalation = 1 }
        templates.troll = { cr = 8, abilities = ["fury"] }
        """,
    )
    arena.enter("Troll", tables.templates["troll"], npc=True)
    arena.enter("Ann")
    arena.until_round(2)
    assert "advantage: enraged" in arena.do("Troll", "attack Ann", [2, 3])


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('weapons.pike = { dice = "lots" }', "is not a roll"),
        ('weapons.frost = { dice = "1d4" }', "has that name already"),
        ('inscriptions.hex = { kind = "boon", condition = "hexed" }', "no condition called 'hexed'"),
        ('inscriptions.hex = { kind = "save", dice = "1d4" }', "the stat that saves"),
        ('templates.orc = { weapon = "pike" }', "no weapon called 'pike'"),
    ],
)
def test_mistakes_in_a_games_tables_are_named(tmp_path, text, told):
    with pytest.raises(BadTables, match=told):
        house(tmp_path, text)


def test_a_crowd_of_npcs_spreads_its_attacks():
    arena = Arena()
    players = [arena.enter(name, team="Red").name for name in ("Ann", "Bob", "Cy")]
    goblins = [arena.enter(f"Goblin{number}", sheet("goblin"), "Blue", npc=True) for number in range(3)]
    arena.hurt("Bob", 5)
    assert {tactics.turn_tactic(arena.fight, goblin) for goblin in goblins} == {
        f"attack {name}=shortsword" for name in players
    }
