"""The charts, damage, falling, healing and odds."""

import icepool
import pytest

from tests.rulesets.jiffy.sparring import (
    CHEST,
    HEAD,
    HIT,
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
from tests.rulesets.table import ScriptedDice, make_sheet, shipped_tables
from world.core.errors import Refused
from world.engine.events import REFEREE
from world.engine.odds import odds, percent
from world.engine.orders import parse_order
from world.engine.tables import BadTables, load_tables
from world.rulesets.jiffy import RULESET
from world.rulesets.jiffy.anatomy import Vitals

TABLES = shipped_tables(RULESET)
SHEETS = RULESET.sheets


@pytest.mark.parametrize(
    ("place", "faces", "points", "aim"),
    [
        ("head", (1, 8), 8, -30),
        ("chest", (9, 35), 16, -10),
        ("abdomen", (36, 55), 14, -15),
        ("right arm", (56, 64), 10, -20),
        ("left arm", (65, 73), 10, -20),
        ("right leg", (74, 86), 12, -20),
        ("left leg", (87, 100), 12, -20),
    ],
)
def test_hit_locations(place, faces, points, aim):
    table = open_target(sheet("dagger"))
    for face in faces:
        table.do("Sil", "attack Rutger", [HIT, face, 1])
    table.do("Sil", f"attack Rutger/{place}", [HIT, 1])
    assert needed(table) == [70 + aim]
    assert f"[{place} {points - 3} of {points}]" in table.read(REFEREE)


@pytest.mark.parametrize(
    ("weapon", "speed", "dice", "damage"),
    [
        ("hand", 1, [6], 3),
        ("foot", 2, [6], 4),
        ("dagger", 3, [6], 6),
        ("short sword", 5, [6], 7),
        ("long sword", 6, [6, 6], 12),
        ("great axe", 9, [6, 6], 15),
        ("bow", 8, [6], 8),
        ("pistol", 2, [6, 6], 12),
    ],
)
def test_weapons(weapon, speed, dice, damage):
    table = open_target(sheet(weapon))
    table.do("Sil", f"attack Rutger={weapon}", [HIT, CHEST, *dice])
    assert (now(table), lost(table, "Rutger")) == (1 + speed, {"chest": damage})


@pytest.mark.parametrize(
    ("armor", "face", "through"), [("leather", 6, 5), ("mail", 6, 3), ("plate", 6, 1), ("plate", 1, 0)]
)
def test_armor(armor, face, through):
    table = open_target(rutger=sheet(armor=armor))
    table.do("Sil", "attack Rutger", [HIT, CHEST, face])
    assert lost(table, "Rutger").get("chest", 0) == through


def test_100_always_fails_and_the_untrained_have_15():
    table = open_target(sheet(skill=99), sheet(race="ogre"))
    assert "size +10" in table.do("Sil", "attack Rutger", [100])
    assert (needed(table), lost(table, "Rutger")) == ([99], {})
    assert SHEETS.stat(TABLES, SHEETS.starting(TABLES), "pistol").value == 15


@pytest.mark.parametrize(("damage", "wait"), [(1, 1), (2, 1), (5, 3), (23, 10)])
def test_the_wait_holds_up_an_action(damage, wait):
    table = open_target()
    table.do("Sil", "wait")
    hurt(table, "Rutger", damage, "left leg")
    assert timeline(table) == [("Rutger", 1, 61 + wait, "stare")]


@pytest.mark.parametrize(("place", "points"), [("head", 8), ("chest", 16), ("abdomen", 14)])
def test_a_vital_location_fells_at_0_and_kills_at_minus_its_points(place, points):
    table = open_target()
    for damage, down in ((points - 1, ""), (1, "out cold"), (points - 1, "out cold"), (1, "dead")):
        hurt(table, "Rutger", damage, place)
        assert table["Rutger"].body.down == down
    assert "dead" in table.refused("Sil", "attack Rutger")


def test_each_location_at_half_costs_10_up_to_30():
    table = duel(starts=(1, 1))
    for place, damage, needs in (
        ("chest", 7, 70),
        ("chest", 1, 60),
        ("head", 4, 50),
        ("abd", 7, 40),
        ("left leg", 6, 40),
    ):
        hurt(table, "Sil", damage, place)
        assert odds(table.fight, 0, parse_order("attack Rutger=punch")).hit * 100 == needs


@pytest.mark.parametrize(
    ("weapon", "arm", "held"), [("dagger", "right", ""), ("dagger", "left", "dagger"), ("great axe", "left", "")]
)
def test_an_arm_at_0_drops_what_it_holds(weapon, arm, held):
    table = open_target(sheet(weapon))
    hurt(table, "Sil", 10, f"{arm} arm")
    assert table["Sil"].body.weapon == held
    assert "too few working arms" in table.refused("Sil", "wield great axe")


def test_a_leg_at_0_means_crawling_until_it_is_bound():
    table = open_target()
    hurt(table, "Sil", 12, "left leg")
    assert "leg at 0" in table.refused("Sil", "stand")
    assert "cannot kick" in table.refused("Sil", "attack Rutger=kick")
    times = [now(table)]
    for command, dice in (("move 2", []), ("bind", [40, 3]), ("stand", [])):
        table.do("Sil", command, dice)
        times.append(now(table))
    assert (times, lost(table, "Sil"), table["Sil"].body.prone) == ([7, 9, 29, 33], {"left leg": 9}, False)
    assert "bound once" in table.refused("Sil", "bind")


def test_with_no_arms_and_no_way_to_stand_one_is_helpless():
    table = open_target()
    for place in ("left arm", "right arm", "left leg"):
        hurt(table, "Rutger", 12, place)
    assert (table["Rutger"].body.down, table.fight.decided) == ("helpless", True)


@pytest.mark.parametrize(
    ("flag", "armor", "dice", "options", "down"),
    [
        ("/chest", "none", [1], {}, "dead"),
        ("/chest", "leather", [1], {}, "helpless"),
        ("/abdomen", "none", [1], {}, "helpless"),
        ("", "none", [HEAD, 1], {}, "helpless"),
        ("/chest", "none", [1], {"nonlethal": "on"}, "out cold"),
    ],
)
def test_only_an_aimed_blow_through_the_armor_kills_the_helpless_outright(flag, armor, dice, options, down):
    table = open_target(rutger=sheet(armor=armor), **options)
    adjust(table, "Rutger", "helpless", "on")
    table.do("Sil", f"attack Rutger{flag}", dice)
    assert table["Rutger"].body.down == down


def test_a_disarm_does_no_damage_and_ends_the_blow_under_way():
    table = duel(sheet("dagger"), sheet("great axe"), starts=(1, 1))
    table.do("Rutger", "attack Sil")
    assert "Rutger drops the great axe." in table.do("Sil", "disarm Rutger", [40])
    assert (needed(table), lost(table, "Rutger"), timeline(table)) == ([40], {}, [])
    assert "no weapon" in table.refused("Sil", "disarm Rutger")
    table.do("Sil", "guard")
    assert "pick up the great axe, finishing at 6" in table.do("Rutger", "wield great axe")


def test_a_disarm_can_be_parried_and_needs_a_melee_weapon():
    table = duel(rutger=sheet(), starts=(5, 9))
    table.do("Sil", "attack Rutger/disarm")
    table.do("Rutger", "defend", [HIT, HIT])
    assert table["Rutger"].body.weapon == "short sword"
    assert "melee weapon" in open_target(sheet("bow")).refused("Sil", "disarm Rutger")


def test_first_aid_can_fail_and_can_wake_the_fallen():
    table = open_target()
    hurt(table, "Rutger", 9, "head")
    assert "does not help" in table.do("Sil", "bind Rutger", [51])
    assert "Rutger can act again" in table.do("Sil", "bind Rutger", [50, 2])
    assert (now(table), table.waiting) == (41, ["Sil", "Rutger"])


def test_each_location_heals_a_point_a_day():
    hero, vitals = sheet(), Vitals({"head": 1, "chest": 3}, ("head",))
    half = SHEETS.recover(TABLES, hero, vitals, 0.5, ScriptedDice())
    assert (half.lost, SHEETS.days_to_heal(TABLES, hero, half)) == (vitals.lost, 2.5)
    assert SHEETS.recover(TABLES, hero, half, 0.5, ScriptedDice()) == Vitals({"chest": 2})
    assert SHEETS.recover(TABLES, hero, half, 99.2, ScriptedDice()) == Vitals()
    assert SHEETS.days_to_heal(TABLES, hero, Vitals({"head": 16}, dead=True)) is None


def test_a_player_keeps_to_the_budget_and_the_race():
    assert len(SHEETS.faults(TABLES, sheet(skill=40, **{"first aid": 40}))) == 0
    assert "1 over" in SHEETS.faults(TABLES, sheet(skill=40, **{"first aid": 41}))[0]
    assert "up to 80" in SHEETS.faults(TABLES, sheet(skill=15, dagger=81))[0]
    assert "not open" in SHEETS.faults(TABLES, SHEETS.template(TABLES, "ogre"))[0]
    with pytest.raises(Refused, match="Only staff"):
        SHEETS.edit(TABLES, sheet(), "race", "ogre", staff=False)


def test_mistakes_in_a_games_tables_are_named(tmp_path):
    folder = tmp_path / "tables" / "jiffy"
    folder.mkdir(parents=True)
    (folder / "own.toml").write_text(
        '[weapons.sling]\nskill="slings"\nspeed=4\ndamage="lots"\nflight=9\n'
        '[races.blob]\nlocations=[{name="goo", upto=90, points=9, aim=0}]\n'
    )
    with pytest.raises(BadTables) as bad:
        load_tables(RULESET, tmp_path)
    for says in ("no skill called 'slings'", "not a roll", "flight and a step", "must be 100", "must be vital"):
        assert says in str(bad.value)


def test_odds_agree_with_icepool_and_with_the_buttons():
    table = duel(sheet("long sword"), sheet(armor="leather", skill=60), starts=(1, 2))
    hit = (icepool.d100 <= 70).probability(True) * (icepool.d100 > 60).probability(True)
    damage = (2 @ icepool.d6 - 2).clip(0, None)
    fell = (icepool.d100 <= 8).probability(True) * (damage >= 8).probability(True)
    assert odds(table.fight, 0, parse_order("attack Rutger"))[1:] == (hit, hit * fell, hit * damage.mean())
    for choice in RULESET.choices(table.fight, table.fight.prompt_of(table["Sil"])):
        if choice.chance is not None:
            assert choice.chance == percent(odds(table.fight, 0, parse_order(choice.command)).hit)


def test_odds_give_away_no_aim():
    table = duel()
    table.do("Sil", "attack Rutger/head")
    hits = [odds(table.fight, 1, parse_order(answer)).hit * 100 for answer in ("parry", "defend none")]
    assert hits == [21, 70]


def test_an_npc_draws_something_that_can_hurt():
    table = duel(make_sheet(RULESET, "brawler"), sheet(armor="plate"))
    assert RULESET.tactic(table.fight, table.fight.prompt_of(table["Sil"])) == "wield great axe"


def test_size_and_wounds_modify_a_check():
    table = open_target(rutger=sheet(race="ogre"))
    hurt(table, "Sil", 6, "left leg")
    table.do("Sil", "attack Rutger", dice=[100])
    assert needed(table) == [70 + 10 - 10]
