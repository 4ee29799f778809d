import pytest

from tests.rulesets.horizon.arena import RULESET, duel, plain, sheet
from tests.rulesets.table import ScriptedDice, shipped_tables
from world.core.errors import Refused
from world.rulesets.horizon.wounds import Vitals

TYPES = "slashing piercing bludgeoning fire cold lightning poison radiant necrotic psychic"


def wounded(*blows, **options):
    arena = duel(**options)
    for blow in (50, *blows):
        arena.hurt("Bob", blow)
    return arena


def saving(*faces, **options):
    arena = wounded(11, 11, **options)
    for face in faces:
        arena.do("Ann", "done", [face])
    return arena


@pytest.mark.parametrize("kind", TYPES.split())
def test_each_damage_type(kind):
    arena = duel()
    arena.set("Bob", "vulnerable", kind)
    assert f"takes 8 {kind} (vulnerable)" in arena.hurt("Bob", 4, kind)
    assert "takes 4 damage" in arena.hurt("Bob", 4)


def test_a_weapon_meets_vulnerability():
    arena = duel(plain(wield="mace"), sheet("skeleton"), npc=True)
    assert "Hit for 6 bludgeoning (vulnerable)" in arena.do("Ann", "attack Bob", [19, 3])


def test_state_by_wound_points():
    states = [wounded(*[1] * points).words("Bob") for points in range(10)]
    assert states == ["bloodied", *["wounded"] * 2, *["unconscious"] * 3, *["dying"] * 3, "dead"]


def test_only_flagged_npcs_take_wounds():
    assert wounded(npc=True).words("Bob") == "defeated"
    assert wounded(1, bob=plain(wounds="on"), npc=True).words("Bob") == "wounded"
    assert "already defeated" in wounded(npc=True).refused("Ann", "attack Bob/finish")


def test_a_serious_wound_hampers_physical_checks_only():
    arena = wounded(6)
    assert "3-2 = 1 (dice 3 and 9; wounds -2; disadvantage: wounded)" in arena.do("Bob", "check athletics", [3, 9])
    assert "9-2 = 7 (wounds -2) against" in arena.do("Bob", "check lore", [9])
    assert "9-2 = 7 (wounds -2) against" in arena.do("Bob", "save might", [9])
    arena.do("Ann", "done")
    assert "Hit for 5 " in arena.do("Bob", "attack Ann", [10, 5])
    assert "disadvantage" not in wounded(1, 1).do("Bob", "check might", [9])


def test_a_critical_wound_is_stored():
    assert wounded(11)["Bob"].body.vitals == Vitals(50, 3, 3)


@pytest.mark.parametrize(
    ("faces", "words"),
    [
        ([10, 19, 10], "unconscious but stable"),
        ([9, 2, 9], "dead"),
        ([10, 9, 10, 9], "dying"),
        ([1], "dying"),
        ([1, 9], "dead"),
    ],
)
def test_death_saves(faces, words):
    assert saving(*faces).words("Bob") == words


def test_a_natural_20_wakes_for_that_turn():
    arena = saving(9, 20)
    assert (arena["Bob"].body.vitals, arena.conditions("Bob"), arena.waiting) == (Vitals(49, 2, 2), ["prone"], ["Bob"])


def test_the_stable_roll_no_more_until_hurt():
    arena = saving(10, 9, 10, 10)
    arena.do("Ann", "done")
    arena.hurt("Bob", 1)
    assert arena["Bob"].body.vitals == Vitals(50, 7, 3)


@pytest.mark.parametrize("faces", [[9], [10, 10, 10]])
def test_healing_ends_dying_and_more_wakes(faces):
    arena = saving(*faces)
    arena.heal("Bob", 4)
    assert (arena["Bob"].body.vitals, arena.words("Bob")) == (Vitals(46, 5, 3), "unconscious")
    arena.hurt("Bob", 3)
    assert (arena.hp("Bob"), arena.points("Bob")) == (1, 5)
    assert "Bob wakes" in arena.do("Ann", "use Bob=potion", [1, 1])
    assert (arena["Bob"].body.vitals, arena.conditions("Bob")) == (Vitals(45, 2, 2), ["prone"])


def test_the_dead_are_past_healing():
    with pytest.raises(Refused, match="past healing"):
        saving(1, 1).heal("Bob", 5)


def test_nonlethal_turns_failed_saves_into_being_out():
    assert saving(1, 1, nonlethal="on").words("Bob") == "unconscious but stable"


@pytest.mark.parametrize(
    ("days", "after"),
    [
        ([0.5], Vitals(50, 7, 3, failures=2, rest=0.5)),
        ([0.1] * 10, Vitals(0, 6, 3, stable=True)),
        ([2.5, 2.5], Vitals(0, 2, 2)),
        ([7.5], Vitals()),
    ],
)
def test_rest(days, after):
    tables, vitals = shipped_tables(RULESET), Vitals(50, 7, 3, failures=2)
    for stretch in days:
        vitals = RULESET.sheets.recover(tables, plain(), vitals, stretch, ScriptedDice())
    assert vitals == after
    assert RULESET.sheets.days_to_heal(tables, plain(), vitals) == pytest.approx(max(0, 7 - sum(days)))
