"""The house options that keep one choice from being always best."""

import pytest

from tests.rulesets.immortals.arena import Arena, sheet


@pytest.mark.parametrize(("actions", "first"), [("each", 4), ("pool", 9)])
def test_the_first_of_seven_blows(actions, first):
    t = Arena({"actions": actions}, Ann=sheet(sword=9), Bob=sheet(health=99))
    t.exchange(Ann="attack Bob/times 7")
    assert t.sums("Ann's attack")[0] == first


@pytest.mark.parametrize(("swings", "more"), [("even", 0), ("heavy", 2)])
def test_a_swing_against_a_thrust(swings, more):
    wounds = {}
    for pace in ("swing", "thrust"):
        t = Arena({"swings": swings}, Ann=sheet(sword=9), Bob=sheet())
        t.exchange(Ann=f"{pace} Bob")
        wounds[pace] = t.wounds("Bob")
    assert wounds["swing"] - wounds["thrust"] == more


@pytest.mark.parametrize(("void", "held"), [("free", [9, 9, 9]), ("tiring", [9, 8, 7])])
def test_a_void_from_one_exchange_to_the_next(void, held):
    t, found = Arena({"void": void}, Ann=sheet(sword=5), Bob=sheet(void=9)).orders("Bob", defense="void"), []
    for _ in held:
        t.exchange(Ann="thrust Bob")
        found += t.sums("Bob's void")
    assert found == held
