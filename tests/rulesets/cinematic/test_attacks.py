"""Hitting, defending, shooting and damage."""

from fractions import Fraction

import pytest
from icepool import d10

from tests.rulesets.cinematic.duel import RULESET, TABLES, TOUGH, Duel, person
from world.engine.odds import odds
from world.engine.orders import parse_order, read_options
from world.rulesets.cinematic.rolls import success_levels

VAMPIRE = {"template": "vampire"}
LEVELS = {-3: 0, 8: 0, 9: 1, 10: 1, 11: 2, 12: 2, 13: 3, 14: 3, 15: 4, 16: 4, 17: 5, 20: 5, 21: 6, 23: 6, 24: 7, 26: 7}


def test_success_levels():
    chart = LEVELS | {27: 8, 29: 8, 30: 9}
    assert {result: success_levels(result) for result in chart} == chart


@pytest.mark.parametrize(
    ("options", "dice", "lost"),
    [
        ({}, [9, 9], 9),
        ({}, [9, 10], 0),
        ({"ties": "defender"}, [9, 9], 0),
        ({}, [2, 1], 6),
        ({"minimum": "9"}, [2, 1], 0),
        ({"minimum": "9"}, [4, 1], 7),
    ],
)
def test_a_punch_against_a_dodge(options, dice, lost):
    duel = Duel({"str": 3, "kf": 3}, {"kf": 3}, **options)
    duel.strike(defense="dodge", dice=dice)
    assert duel.lost() == lost


def test_an_attack_reads_as_one_line():
    duel = Duel({"str": 3, "dex": 5, "kf": 4}, {"dex": 5, "acrobatics": 1})
    duel.strike(dice=[1])
    assert duel.strike("=kick", [7, 5], "dodge") == (
        "Ann kicks Bob (extra action, -2): 13 against Bob's Dodge 11. Hit for 11 bash. Bob is badly hurt."
    )


def test_an_undefended_attack_hits_on_any_total_unless_there_is_a_minimum():
    assert ": -1, undefended. Hit" in Duel().strike("/head", [1])
    assert "under the minimum of 9. Miss." in Duel(minimum="9").strike(dice=[6])


@pytest.mark.parametrize(
    ("ann", "how", "total", "bob", "options", "lost", "weapon"),
    [
        ({"str": 3, "wield": "sword"}, "", 13, {"wear": "leather jacket"}, {}, 26, "sword"),
        ({"str": 4, "wield": "baton"}, "=baton", 11, {"wear": "bulletproof vest"}, {}, 4, "baton"),
        ({"str": 1, "wield": "knife"}, "", 8, {"wear": "combat armor"}, {}, 0, "knife"),
        ({"wield": "pistol"}, "=pistol/shots 3", 15, {}, {}, 90, "pistol (12)"),
        ({"wield": "pistol"}, "/shots 3", 11, {}, {}, 78, "pistol (12)"),
        ({"wield": "pistol"}, "/shots 3", 11, {}, {"shots": "falloff"}, 54, "pistol (12)"),
        ({"wield": "pistol"}, "", 13, VAMPIRE, {}, 3, "pistol (14)"),
        ({"wield": "sword"}, "", 13, VAMPIRE, {}, 11, "sword"),
        ({"wield": "assault rifle"}, "=assault rifle/burst", 13, {"wear": "bullet"}, {}, 82, "assault rifle (27)"),
        (
            {"wield": "assault rifle"},
            "/burst",
            13,
            {"wear": "bullet"},
            {"burst": "per_bullet"},
            36,
            "assault rifle (27)",
        ),
        ({"wield": "assault rifle"}, "/burst", 8, {}, {}, 32, "assault rifle (27)"),
        ({"wield": "assault rifle"}, "/burst", 17, {}, {}, 170, "assault rifle (25)"),
        ({"str": 5}, "", 9, {"natural_toughness": 1, "natural_armor": 2, "wear": "leather jacket"}, {}, 3, ""),
    ],
)
def test_damage(ann, how, total, bob, options, lost, weapon):
    duel = Duel(ann | {"kf": 5, "gm": 5, "gf": 5}, bob | TOUGH, **options)
    assert f"Hit for {lost} " in duel.strike(how, [total - 7])
    assert (duel.lost(), duel.weapon("Ann")) == (lost, weapon)


def test_no_more_bullets_hit_than_were_loaded():
    duel = Duel({"wield": "assault rifle", "gf": 5}, TOUGH)
    duel.rule("Ann", "ammo", 2)
    duel.strike("/burst", [10])
    assert (duel.lost(), duel.weapon("Ann")) == ((16 * 2 + 5) * 2, "assault rifle (0)")


@pytest.mark.parametrize(
    ("name", "base", "factor", "bonus", "reach", "holds", "rate"),
    [
        ("knife", 12, 2, 5, 2, 0, 1),
        ("stake", 12, 2, 5, 2, 0, 1),
        ("large knife", 18, 2, 5, 2, 0, 1),
        ("sword", 24, 2, 5, 2, 0, 1),
        ("axe", 30, 2, 5, 2, 0, 1),
        ("great sword", 35, 2, 5, 2, 0, 1),
        ("baton", 18, 1, 5, 2, 0, 1),
        ("baseball bat", 24, 1, 5, 2, 0, 1),
        ("quarterstaff", 21, 1, 5, 2, 0, 1),
        ("bow", 20, 2, 3, 50, 0, 1),
        ("crossbow", 16, 2, 5, 50, 1, 1),
        ("small pistol", 9, 2, 6, 50, 6, 3),
        ("pistol", 12, 2, 6, 50, 15, 4),
        ("heavy pistol", 15, 2, 6, 50, 8, 3),
        ("magnum", 18, 2, 6, 50, 6, 2),
        ("shotgun", 20, 2, 6, 50, 6, 2),
        ("hunting rifle", 20, 2, 6, 300, 5, 1),
        ("submachine gun", 12, 2, 6, 50, 30, 4),
        ("assault rifle", 16, 2, 6, 300, 30, 4),
    ],
)
def test_each_weapon(name, base, factor, bonus, reach, holds, rate):
    duel = Duel({"str": 6, "gm": 3, "gf": 4, "wield": name}, TOUGH, distance=reach + 1)
    assert f"reaches {reach}." in duel.refused("Ann", "attack Bob")
    duel["Bob"].position = 0
    assert "hot" in duel.refused("Ann", f"attack Bob/shots {rate + 1}")
    duel.strike(f"={name}", [1])
    assert (duel.bonus(), duel.lost()) == (bonus, base * factor)
    weapon = TABLES.weapons[name]
    assert (weapon.holds, weapon.rate, weapon.burst) == (holds, rate, holds == 30)
    assert weapon.wood == (name in ("stake", "bow", "crossbow"))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("leather jacket", [2, 2, 2]),
        ("leather armor", [3, 3, 3]),
        ("chain mail", [8, 8, 4]),
        ("plate", [12, 12, 6]),
        ("bulletproof vest", [10, 5, 10]),
        ("combat armor", [12, 12, 12]),
    ],
)
def test_each_armor(name, values):
    for weapon, factor, value in zip(("baseball bat", "sword", "shotgun"), (1, 2, 2), values, strict=True):
        duel = Duel({"str": 5, "wield": weapon}, {"wear": name, **TOUGH})
        duel.strike(dice=[1])
        assert duel.lost() == (20 - value) * factor


@pytest.mark.parametrize(("weapon", "bands"), [("pistol", (5, 20, 50)), ("hunting rifle", (20, 100, 300))])
def test_range_bands_include_their_last_yard(weapon, bands):
    short, medium, long = bands
    for yards, modifier in {short: 0, short + 1: -1, medium: -1, medium + 1: -3, long: -3}.items():
        duel = Duel({"wield": weapon}, TOUGH, distance=yards)
        duel.strike(dice=[1])
        assert duel.bonus() == 2 + modifier


def test_range_may_name_a_worse_band_but_never_a_better():
    duel = Duel({"wield": "bow"}, TOUGH, distance=10)
    assert "medium range" in duel.refused("Ann", "attack Bob=bow/range short")
    duel.strike("=bow/range long", [1])
    assert duel.bonus() == -3


def test_a_bow_takes_an_action_an_arrow_and_a_crossbow_must_be_reloaded():
    duel = Duel({"wield": "bow", "dex": 5}, TOUGH)
    duel.strike(dice=[1])
    assert "(extra action, -2)" in duel.strike(dice=[1])
    duel = Duel({"wield": "crossbow", "dex": 7}, TOUGH)
    duel.strike(dice=[1])
    assert "Type reload" in duel.refused("Ann", "attack Bob")
    assert "Type reload" in duel.question("Ann")
    duel.do("Ann", "reload")
    assert "(extra action, -4)" in duel.strike(dice=[1])


def with_allies(count, weapon=None, **options):
    duel = Duel({"wield": weapon}, TOUGH, **options)
    duel["Ann"].team = "Hunters"
    for number in range(count):
        duel.add(f"Pal{number}", person(), dice=[5], team="Hunters")
    return duel


@pytest.mark.parametrize(("count", "melee"), [(0, 0), (1, 1), (2, 2), (4, 4), (6, 4)])
def test_allies(count, melee):
    for weapon, bonus in ((None, melee), ("sword", melee), ("pistol", min(1, count))):
        duel = with_allies(count, weapon)
        duel.strike(dice=[1])
        assert duel.term("Allies") == bonus


@pytest.mark.parametrize(("rule", "bonus"), [("team", 2), ("same_target", 1), ("off", 0)])
def test_which_allies_count(rule, bonus):
    duel = with_allies(3, allies=rule)
    duel.rule("Pal2", "out", "on")
    duel.do("Ann", "hold")
    duel.strike(by="Pal0", dice=[1])
    duel.do("Pal1", "done")
    duel.do("Bob", "done")
    duel.strike(dice=[1])
    assert duel.term("Allies") == bonus


@pytest.mark.parametrize(
    ("weapon", "how", "held", "bonuses"),
    [
        (None, "", None, {"dodge": 7, "parry": 5}),
        (None, "", "pistol", {"dodge": 7, "parry": 5}),
        (None, "", "baton", {"dodge": 7, "parry": 6}),
        ("baton", "", None, {"dodge": 7}),
        ("baton", "", "baton", {"dodge": 7, "parry": 6}),
        ("knife", "/throw", "baton", {"dodge": 5, "parry": 4, "catch": 0}),
        ("bow", "", "baton", {"dodge": 5, "parry": 0, "catch": 0}),
        ("crossbow", "", None, {"dodge": 5, "catch": 0}),
        ("pistol", "", "baton", {"dodge": 5}),
        (None, "=grapple", None, {"dodge": 7}),
        (None, "=slam-tackle", None, {"dodge": 7}),
        (None, "=disarm", "pistol", {"parry": 5}),
    ],
)
def test_each_defense(weapon, how, held, bonuses):
    for defense in ("dodge", "parry", "catch"):
        duel = Duel({"wield": weapon}, {"kf": 3, "gm": 4, "acrobatics": 5, "wield": held, **TOUGH})
        duel.do("Ann", f"attack Bob{how}")
        if defense in bonuses:
            duel.do("Bob", defense, [1, 1])
            assert duel.bonus(1) == bonuses[defense]
        else:
            assert "defend none" in duel.refused("Bob", f"defend {defense}")


def test_a_weapon_that_parries_a_bare_hand_wounds_it():
    duel = Duel({"wear": "leather jacket"}, {"wield": "sword"})
    assert "Ann takes 12 slash from the sword" in duel.strike(defense="defend", dice=[1, 2])
    duel = Duel({"wield": "baton"}, {"wield": "sword"})
    duel.strike(defense="parry", dice=[1, 2])
    assert duel.lost("Ann") == 0


def test_a_failed_catch_adds_to_the_base_damage():
    duel = Duel({"wield": "bow"}, TOUGH)
    duel.strike(defense="catch", dice=[1, 1])
    assert duel.lost() == (8 + 5) * 2


def test_surprise_and_ambush_allow_no_defense_without_situational_awareness():
    duel = Duel(bob=TOUGH)
    duel.rule("Bob", "surprised", "on")
    assert "Bob is surprised" in duel.do("Ann", "attack Bob", [1])
    assert duel.conditions("Bob") == ()
    assert "taken from behind" in duel.do("Bob", "ambush Ann", [1])
    duel = Duel(bob={"situational_awareness": 1})
    duel.rule("Bob", "surprised", "on")
    duel.do("Ann", "ambush Bob")
    assert "dodge" in duel.question("Bob")


@pytest.mark.parametrize(("weapon", "skill"), [("pistol", "gf"), ("crossbow", "gm")])
def test_aim_adds_its_levels_to_one_shot(weapon, skill):
    duel = Duel({"wield": weapon, "per": 4, skill: 3, "dex": 5}, TOUGH)
    assert "13, for +3" in duel.do("Ann", "aim", [6])
    duel.strike(dice=[1])
    assert (duel.term("Aim"), duel.conditions("Ann")) == (3, ())


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("attack", "Type attack Bob"),
        ("attack me", "yourself"),
        ("attack Bob/shots 0", "1 to 4"),
        ("attack Bob/shots 999", "1 to 4"),
        ("attack Bob/shots x", "1 to 4"),
        ("attack Bob/shots 3", "only 2 rounds"),
        ("attack Bob/burst", "automatic"),
        ("attack Bob=sword", "Type wield sword"),
        ("attack Bob=kcik", "Did you mean kick?"),
        ("attack Bob=s", "could be"),
        ("attack Bob=kick/shots 2", "Only a gun"),
        ("attack Bob=kick/range long", "range bands"),
        ("attack Bob=kick/heart", "Slash/stab or Bullet"),
        ("attack Bob=grapple/head", "does damage"),
        ("attack Bob/knockout", "Bash"),
        ("attack Bob/decapitation", "large blade"),
        ("attack Bob/head/heart", "one called shot"),
        ("attack Bob/head 3", "nothing after"),
        ("attack Bob/throw", "throwing"),
        ("attack Bob/behind", "ambush Bob"),
        ("attack Bob=choke", "attack Bob=grapple"),
        ("attack Bob=disarm", "no weapon"),
        ("stand", "not prone"),
        ("escape", "Nobody has hold"),
        ("move 0", "already"),
        ("move 99999999", "whole number"),
        ("done now", "nothing after"),
        ("okay", "unhurt"),
    ],
)
def test_refusals(command, words):
    duel = Duel({"wield": "pistol"})
    duel.rule("Ann", "ammo", 2)
    assert words in duel.refused("Ann", command)


@pytest.mark.parametrize(("skill", "chance"), [(2, 55), (4, 72), (0, 36)])
def test_chances_to_hit(skill, chance):
    duel = Duel({"kf": skill}, {"kf": 2})
    assert odds(duel.fight, 0, parse_order("attack Bob")).hit == Fraction(chance, 100)
    assert RULESET.choices(duel.fight, duel.fight.prompt_of(duel["Ann"]))[0].chance == chance
    duel.do("Ann", "attack Bob")
    assert f"dodge ({100 - chance}% to avoid it)" in duel.question("Bob")


def test_odds_agree_with_icepool():
    duel = Duel({"str": 3, "gm": 5, "wield": "sword"}, {"kf": 3, "wear": "leather jacket"})

    def damage(attack, defense):
        levels = max(level for result, level in LEVELS.items() if result <= attack)
        return (12 + levels - 2) * 2 if attack >= defense else 0

    def falls(wound, die):
        return wound >= 26 and die + 4 + (26 - wound) < 9

    wounds = (d10 + 7).map(lambda attack: (d10 + 5).map(lambda defense: damage(attack, defense)))
    found = odds(duel.fight, 0, parse_order("attack Bob"))
    assert found.damage == wounds.mean()
    assert found.fell == wounds.map(lambda wound: d10.map(lambda die: falls(wound, die))).probability(True)


def test_the_published_preset():
    assert read_options(RULESET.all_options, RULESET.presets, {"published": ""}) == {
        "ties": "defender",
        "minimum": "9",
        "penalty": "extras",
        "allies": "same_target",
        "shots": "falloff",
        "burst": "per_bullet",
        "initiative": "each_round",
    }
