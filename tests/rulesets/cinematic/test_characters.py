"""Point-buy, qualities, templates and a game's own tables."""

import pytest

from tests.rulesets.cinematic.duel import RULESET, SHEETS, TABLES, TOUGH, Duel, person
from tests.rulesets.table import ScriptedDice
from world.core.errors import Refused
from world.engine.events import total
from world.engine.tables import BadTables, load_tables
from world.rulesets.cinematic.sheet import Vitals
from world.rulesets.cinematic.stats import terms_of


def as_player(sheet, **fields):
    for field, value in fields.items():
        sheet, _ = SHEETS.edit(TABLES, sheet, field.replace("_", " "), str(value), staff=False)
    return sheet


def stat(sheet, name):
    return SHEETS.stat(TABLES, sheet, name).value


def test_a_new_player_can_buy_dexterity_seven_at_once():
    sheet = as_player(SHEETS.starting(TABLES), dex=7, kung_fu=4, fast_reaction_time=1)
    assert SHEETS.faults(TABLES, sheet) == SHEETS.unfinished(TABLES, sheet) == []
    assert SHEETS.account(TABLES, sheet) == "This Hero has 0 attribute, 18 quality and 9 skill points left."
    assert "23 attribute points" in SHEETS.faults(TABLES, as_player(sheet, dex=8))[0]


@pytest.mark.parametrize(
    ("name", "left", "drama"),
    [("white hat", (3, 10, 15), 20), ("hero", (8, 20, 20), 10), ("experienced hero", (13, 25, 40), 20)],
)
def test_each_budget(name, left, drama):
    sheet = person(type=name)
    assert "{} attribute, {} quality and {} skill".format(*left) in SHEETS.account(TABLES, sheet)
    assert RULESET.balance(TABLES, sheet, Vitals()) == drama


def test_only_staff_grant_experienced_hero():
    assert as_player(person(), type="white").type == "white hat"
    with pytest.raises(Refused, match="Only staff"):
        as_player(person(), type="exp")
    taken = SHEETS.adopt(TABLES, person(), SHEETS.template(TABLES, "master vampire"))
    assert "Hero budget is 20" in SHEETS.faults(TABLES, taken)[0]
    assert SHEETS.adopt(TABLES, person(type="exp"), SHEETS.template(TABLES, "hero")).type == "experienced hero"
    assert SHEETS.adopt(TABLES, person(type="white hat"), SHEETS.template(TABLES, "cop")).type == "white hat"


@pytest.mark.parametrize(
    ("name", "level", "cost"),
    [
        ("fast reaction time", 1, 2),
        ("hard to kill", 5, 5),
        ("natural toughness", 1, 2),
        ("natural armor", 7, 7),
        ("nerves of steel", 1, 3),
        ("situational awareness", 1, 2),
        ("regeneration", 1, 1),
        ("vampire", 1, 12),
        ("slayer", 1, 16),
    ],
)
def test_each_quality(name, level, cost):
    assert f"8 attribute, {20 - cost} quality and 20 skill" in SHEETS.account(TABLES, person(**{name: level}))


@pytest.mark.parametrize(
    ("name", "stats", "life", "initiative"),
    [("vampire", [5, 4, 4, 2, 0, 0], 52, 4), ("slayer", [5, 5, 5, 4, 1, 1], 65, 10)],
)
def test_what_a_package_gives(name, stats, life, initiative):
    sheet = person(**{name: 1})
    assert [stat(sheet, short) for short in ("str", "dex", "con", "wil", "kf", "gm")] == stats
    build = sheet.build(TABLES)
    assert (build.life, total(build.initiative), build.regenerates) == (life, initiative, True)
    assert stat(as_player(sheet, dex=6), "dex") == 6
    assert as_player(sheet, **{name: 0}) == person()


def test_a_package_refunds_what_it_covers():
    assert person(fast_reaction_time=1, hard_to_kill=3, slayer=1) == person(slayer=1)


def test_drawbacks_give_at_most_ten_points():
    sheet = person(adversary=5, secret=3, addiction=3, dex=7, str=5, con=5, wil=5)
    assert SHEETS.faults(TABLES, sheet) == []
    assert "1 point over" in SHEETS.faults(TABLES, as_player(sheet, per=3))[0]


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"hard_to_kill": 6}, "Hard to Kill goes up to 5."),
        ({"int": 0}, "Intelligence must be at least 1."),
        ({"vampire": 1, "str": 3}, "Strength must be at least 4."),
        ({"vampire": 1, "hard_to_kill": 0}, "Hard to Kill must be at least 2."),
    ],
)
def test_limits(fields, fault):
    assert SHEETS.faults(TABLES, person(**fields)) == [fault]


@pytest.mark.parametrize(
    "fields", [{"dex": -1}, {"dex": 100}, {"dex": "x"}, {"luck": 1}, {"notable": "on"}, {"frt": 2}]
)
def test_bad_edits(fields):
    with pytest.raises(Refused):
        as_player(person(), **fields)


@pytest.mark.parametrize(("levels", "life"), [(0, 38), (2, 44)])
def test_life_points(levels, life):
    assert SHEETS.health(TABLES, person(str=3, con=4, hard_to_kill=levels), Vitals()).maximum == life


def test_templates():
    human = SHEETS.template(TABLES, "human")
    assert (list(human.stats.values()), human.qualities, human.weapon, human.armor) == ([2] * 6, {}, "", "")
    beyond = {name for name in TABLES.templates if SHEETS.faults(TABLES, SHEETS.template(TABLES, name))}
    foes = {"gargoyle", "revenant", "assassin", "templar", "nosferatu"}
    assert beyond == {"master vampire", "demon", "lycanthrope", "serpent priest", *foes}
    assert {"white hat", "hero", "slayer", "vampire", "thug", "cop", "cultist"} < set(TABLES.templates)


def test_a_check_gives_success_levels():
    terms = [SHEETS.stat(TABLES, person(kf=4), name) for name in ("dex", "kung")]
    roll = SHEETS.check("test", terms, ScriptedDice([7]))
    assert (roll.total, roll.outcome) == (13, "3 Success Levels")


@pytest.mark.parametrize(
    "text", ["dex + kf - 1", "-dex + 2 x (kf - 1)", "dex x -2 - max(kf, dex - 1)", "dex - -1", "7"]
)
def test_named_terms_add_up_to_their_formula(text):
    build = person(dex=5, kf=3).build(TABLES)
    assert total(terms_of(text, build.figures, "test", "")) == build.value(text)


def house(tmp_path, text):
    folder = tmp_path / "tables" / "cinematic"
    folder.mkdir(parents=True)
    (folder / "house.toml").write_text(text)
    return load_tables(RULESET, tmp_path)


def test_a_games_own_entries_play_and_reach_the_news(tmp_path):
    duel = Duel({"dex": 7, "kf": 1}, TOUGH)
    duel.fight.tables = tables = house(
        tmp_path,
        '[weapons.Katana]\nbase = "4 x (Str + 1)"\ntype = "Slash/stab"\n'
        '[maneuvers.uppercut]\nroll = "Dex + KF - 2"\nbase = "3 x Str"\neffect = "knockdown"\n',
    )
    assert "uses Uppercut on Bob: 7, undefended. Hit for 6 bash" in duel.strike("=upper", [1])
    duel.do("Ann", "wield katana")
    assert "Hit for 24 slash" in duel.strike(dice=[1])
    assert "Katana" in str(RULESET.news(tables, {})["weapons"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[weapons.whip]\nbase = "2 x Luck"', "luck"),
        ('[weapons.laser]\nbase = "9"\ntype = "bullet"', "range class"),
        ('[weapons.sling]\nbase = "9"\nrange = "far"', "far"),
        ('[maneuvers.kick]\ndefenses = ["duck"]', "duck"),
        ('[maneuvers.gunshot]\nweapon = "bow"', "gun"),
        ("[qualities.big]\ncost = 1\nbonus = { size = 1 }", "size"),
        ('[templates.ninja]\nweapon = "katana"', "katana"),
        ("[ranges.pistol]\nshort = 99", "at least as far"),
    ],
)
def test_mistakes_in_tables_are_named(tmp_path, text, words):
    with pytest.raises(BadTables, match=words):
        house(tmp_path, text)


def test_news_follows_the_options_in_force():
    assert "a tie hits" in str(RULESET.news(TABLES, {})["combat"])
    assert "a tie misses" in str(RULESET.news(TABLES, RULESET.presets["published"])["combat"])
