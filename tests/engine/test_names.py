"""Turning what is typed into names, fighters and orders."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rulesets.players import RULESETS, random_fight
from world.core.errors import Refused
from world.core.matching import match, number
from world.engine import naming
from world.engine.orders import parse_order

GEAR = ["pistol", "heavy pistol", "Full Defense", "spin kick", "stake", "sword"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("PIS", "pistol"), ("heavy  p", "heavy pistol"), ("full defence", "Full Defense"), ("kick", "spin kick")],
)
def test_a_name_matches_by_unique_prefix(typed, meant):
    assert match(typed, GEAR, "thing") == meant


@pytest.mark.parametrize(
    ("typed", "said"), [("s", "could be spin kick, stake or sword"), ("swrod", "Did you mean sword"), (" ", "Which")]
)
def test_an_unclear_name_is_refused_with_help(typed, said):
    with pytest.raises(Refused, match=said):
        match(typed, GEAR, "thing")


@pytest.mark.parametrize("typed", ["", "1.5", "1e3", "\u0663", "1_0", "9" * 5000, "0", "11"])
def test_only_plain_whole_numbers_in_range_count(typed):
    with pytest.raises(Refused, match="from 1 to 10"):
        number(typed, "A face", 1, 10)


@pytest.fixture(scope="module")
def fight():
    return random_fight(next(iter(RULESETS.values())), 0, players=5)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ann", ["Ann"]),
        ("Ann*", ["Ann", "Anna"]),
        ("old tom bob", ["Old Tom", "Bob"]),
        ("cyd, Old T, cyd", ["Cyd", "Old Tom"]),
        ("*o*", ["Bob", "Old Tom"]),
        ("all", ["Ann", "Anna", "Bob", "Old Tom", "Cyd"]),
    ],
)
def test_several_fighters_at_once(fight, typed, meant):
    assert [fighter.name for fighter in naming.select(fight, typed, hidden=False)] == meant


@pytest.mark.parametrize(
    ("wanted", "taken", "names"),
    [
        (1, set(), ["Orc"]),
        (2, set(), ["Orc1", "Orc2"]),
        (1, {"orc"}, ["Orc2"]),
        (2, {"orc1", "orc3"}, ["Orc2", "Orc4"]),
    ],
)
def test_npcs_are_numbered_around_the_names_in_use(wanted, taken, names):
    assert naming.numbered("Orc", wanted, taken) == names


def test_an_order_has_a_verb_a_target_a_choice_and_flags():
    order = parse_order("ATTACK  Old Tom = heavy pistol / shots 3/ range long")
    assert (order.verb, order.head, order.choice) == ("attack", "Old Tom", "heavy pistol")
    assert order.read_flags(["shots", "range"]) == {"shots": "3", "range": "long"}


@given(st.text(st.sampled_from("Anb o*,=/#[]\\.1\u00df\u0130"), max_size=30))
def test_any_text_names_fighters_in_play_or_is_refused(fight, text):
    with suppress(Refused):
        chosen = naming.select(fight, text, hidden=False)
        assert chosen
        assert all(fighter in fight.present for fighter in chosen)
