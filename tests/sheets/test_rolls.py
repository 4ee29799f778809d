"""+roll, and the parsers of dice and formulas."""

import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rulesets.table import ScriptedDice, shipped_tables
from tests.sheets.steps import heard, said
from world.core.errors import Refused
from world.engine.dice import RandomDice
from world.engine.formula import formula, formula_mistake
from world.engine.rolling import free_roll
from world.present.fights.explain import roll_summary
from world.rulesets.registry import rulesets

FIGURES = {"str": 3, "dex": 5}


def rolled(text, dice, key="cinematic"):
    ruleset = rulesets()[key]
    tables = shipped_tables(ruleset)
    return free_roll(ruleset, tables, ruleset.sheets.starting(tables), text, dice)


def pieced(*pieces):
    return st.lists(st.sampled_from(pieces) | st.characters(), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+3", [2, 5], 10),
        ("D20 - 1", [7], 6),
        ("3d6-d4+dex", [1, 2, 3, 4], 6),
        ("dex+kung fu-1", [6], 12),
        ("DEX + Kung - per", [6], 12),
        ("kung fu-dex", [6], 5),
        ("mr. fix-it-dex", [6], 2),
        ("dex-mr. fix-it", [6], 10),
        ("-2", [6], 4),
        ("2d20kh1+5", [4, 17], 22),
        ("2D20KL1", [4, 17], 4),
        ("4d6d1", [3, 1, 6, 5], 14),
        ("4d6k3", [3, 1, 6, 5], 14),
        ("4d6dh1", [3, 1, 6, 5], 9),
        ("d%", [73], 73),
        ("4dF+2", [1, 1, 2, 3], 1),
        ("3d6!", [6, 2, 3, 6, 1], 18),
        ("6d10>=7", [7, 6, 10, 1, 8, 2], 3),
        ("6d10 > 7", [7, 6, 10, 1, 8, 2], 2),
        ("2d10!>=8", [10, 3, 9], 2),
        ("1d2!", [2] * 101, 202),
    ],
)
def test_a_roll_adds_up(text, faces, total):
    assert rolled(text, ScriptedDice(faces)).total == total


@pytest.mark.parametrize(
    ("key", "text", "faces", "outcome"),
    [
        ("cinematic", "dex+dex vs 12", [4], "success"),
        ("cinematic", "dex+dex VS. 12", [3], "failure"),
        ("horizon", "1d20 vs 10", [10], "success"),
        ("horror", "50 vs 20", [30], "passed"),
        ("horror", "50 vs 20", [31], "failed"),
        ("jiffy", "50 vs -20", [70], "success"),
        ("jiffy", "d% vs 40", [39], "failure"),
        ("immortals", "5 vs 5", [], "success"),
        ("immortals", "5 vs 6", [], "failure"),
    ],
)
def test_a_number_after_vs_is_a_figure_and_is_not_rolled(key, text, faces, outcome):
    assert rolled(text, ScriptedDice(faces), key).outcome == outcome


@pytest.mark.parametrize(
    ("text", "faces", "words"),
    [
        ("4dF+2", [1, 2, 2, 2], "4dF (-1, 0, 0, 0) for -1 + 2 = 1"),
        ("d6+2dF", [4, 1, 1], "d6 (4) + 2dF (-1, -1) for -2 = 2"),
        ("d6-2dF", [4, 1, 1], "d6 (4) - 2dF (-1, -1) for -2 = 6"),
        ("d6-2dF", [4, 3, 3], "d6 (4) - 2dF (1, 1) for 2 = 2"),
        ("d6-d4", [4, 3], "d6 (4) - d4 (3) for 3 = 1"),
    ],
)
def test_dice_keep_the_sign_that_they_were_typed_with(text, faces, words):
    assert roll_summary(rolled(text, ScriptedDice(faces))) == words


def test_a_label_follows_for_or_a_hash(ann):
    assert "Ann rolls 1d20+5 for initiative: d20 (" in said(ann, "+roll 1d20+5 for initiative")
    assert re.search(
        r"Ann rolls 2d20kh1 vs 1 for hit/miss vs Bob: 2d20kh1 \(\d+; dropped \d+\) for \d+ = \d+, success.",
        said(ann, "+roll 2d20kh1 vs 1 #hit/miss vs Bob"),
    )


@given(st.integers(1, 100), st.integers(2, 1000), st.integers(-9999, 9999))
def test_any_dice_within_the_limits_add_up(count, sides, add):
    roll = rolled(f"{count}d{sides}{add:+}", RandomDice(Random(1)))
    assert len(roll.faces) == count
    assert all(1 <= face <= sides for face in roll.faces)
    assert roll.total == sum(roll.faces) + add


@given(
    st.sampled_from(list(rulesets())),
    pieced(*"+- d0x/*²٣", "2d6", "kh", "!", ">=", " vs ", "999", "dex", "dodge", "might", "bow"),
)
def test_any_text_is_rolled_or_refused(key, text):
    with suppress(Refused):
        assert len(rolled(text, RandomDice(Random(1)), key).faces) <= 100


def test_the_room_sees_a_roll_and_nobody_sees_a_private_one(ann, bob):
    line = said(ann, "+roll dex+kung fu-1")
    face, total = re.search(r"d10 \((\d+)\) \+ Dexterity 4 \+ Kung Fu 3 - 1 = (\d+)", line).groups()
    assert int(total) == int(face) + 6
    assert heard(bob) == line
    assert "(Private) Ann rolls 2d6+3" in said(ann, "+roll/private 2d6+3")
    assert heard(bob) == ""


def test_an_opposed_roll_names_the_winner_and_hides_the_others_figures(ann, bob, boss):
    said(boss, "+sheet/set Ann/dex=30")
    line = said(ann, "+roll Ann/dex VS bob/per")
    mine, theirs, lead = map(int, re.search(r"= (\d+).*by Ann\): (\d+).*Ann wins by (\d+)", line).groups())
    assert mine - theirs == lead
    assert "Perception" not in line
    assert "give Bob's figures away" in said(ann, "+roll/private Bob/per")


def test_each_ruleset_rolls_its_own_check(ann):
    for key, name, die in (("jiffy", "bow", "d100"), ("horror", "dodge", "d100"), ("horizon", "might", "d20")):
        assert f"Ann rolls {name}: {die} (" in said(ann, f"+roll/{key} {name}")


BAD_ROLLS = [
    ("", "Roll what?"),
    ("9999d9999", "1 to 100 dice of 2 to 1000 sides"),
    ("0d6", "1 to 100 dice"),
    ("1d1", "2 to 1000 sides"),
    ("60d6+41d6", "at most 100 dice in all"),
    ("d6+10000", "0 to 9999"),
    ("1+" * 61 + "1", "at most 120 characters"),
    ("dex++1", "not a roll"),
    ("dex-1d4", "first dice"),
    ("dexterty+1", "Did you mean"),
    ("Nobody/dex", "Nobody"),
    ("2d20r1", "2d20kh1 or 2d20kl1"),
    ("1d20+5 initiative", "Dice read like"),
    ("2d20kh3", "from 1 to 2"),
    ("101d6!", "1 to 100 dice"),
]


def test_a_bad_roll_is_refused_quietly(ann, bob):
    bob.heard()
    for text, words in BAD_ROLLS:
        assert words in said(ann, f"+roll {text}"), text
        assert heard(bob) == ""


@pytest.mark.parametrize(
    ("text", "value", "tidy"),
    [
        ("4 x (Str + 1)", 16, "4 x (Str + 1)"),
        ("2xSTR", 6, "2 x Str"),
        ("(str+1)xdex", 20, "(Str + 1) x Dex"),
        (" 2 * str \N{MINUS SIGN} 1", 5, "2 x Str - 1"),
        ("2 \N{MULTIPLICATION SIGN} dex / str", 3, "2 x Dex / Str"),
        ("1 + 2 x 3", 7, "1 + 2 x 3"),
        ("MAX(str,dex,4)", 5, "max(Str, Dex, 4)"),
        ("dex / 0", 0, "Dex / 0"),
    ],
)
def test_formulas(text, value, tidy):
    assert (formula(text).value(FIGURES), formula(text).text) == (value, tidy)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "stops short"),
        ("4 x (Str + 1", "lacks a ')'"),
        ("4 Str", "cannot use 'str'"),
        ("1.5 x Str", "cannot use '.'"),
        ("2 ** 99", "cannot use '*'"),
        ("__import__('os')", "cannot use '('"),
        ("luck + 1", "uses luck; it may use str and dex"),
        ("9999 x 9999", "limit of 99,999"),
        ("(" * 101, "at most 100"),
    ],
)
def test_a_bad_formula_is_explained(text, words):
    assert words in formula_mistake(text, FIGURES)


def _combined(parts):
    (left, a), sign, (right, b) = parts
    if sign in ("min", "max"):
        return f"{sign}({left}, {right})", min(a, b) if sign == "min" else max(a, b)
    return f"({left} {sign} {right})", {"+": a + b, "-": a - b, "x": a * b, "/": a // b if b else 0}[sign]


_LEAVES = st.integers(0, 99).map(lambda number: (str(number), number)) | st.sampled_from(list(FIGURES.items()))
_SIGNS = st.sampled_from(["+", "-", "x", "/", "min", "max"])


@given(st.recursive(_LEAVES, lambda inner: st.tuples(inner, _SIGNS, inner).map(_combined), max_leaves=8))
def test_a_formula_agrees_with_arithmetic_and_with_its_tidied_text(made):
    text, value = made
    assert formula(text).value(FIGURES) == formula(formula(text).text).value(FIGURES) == value


@given(pieced(*"()+-x*/, 07", "str", "max(", "min"))
def test_any_text_is_a_formula_or_a_mistake(text):
    assert formula_mistake(text, FIGURES) or isinstance(formula(text).value(FIGURES), int)
