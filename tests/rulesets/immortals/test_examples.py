"""The worked examples."""

import pytest

from tests.rulesets.immortals.arena import Arena, sheet


def test_a_parry_weakens_the_return_blow_until_the_next_declaration():
    t = Arena(Ann=sheet(sword=9, parry=6), Bob=sheet(sword=5))
    assert "Ann parries with a sword." in t.exchange(Ann="swing Bob", Bob="thrust Ann")
    assert (t.sums("Bob's attack"), t.sums("Ann's parry"), t.sums("Ann's attack")) == ([5], [6], [8])
    t.exchange(Ann="attack Bob")
    assert t.sums("Ann's attack") == [9]


@pytest.mark.parametrize(("fireball", "moved", "wounds"), [(4, 3, 0), (6, 0, 5)])
def test_a_dodge_from_a_fireball_pays_for_three_steps(fireball, moved, wounds):
    t = Arena(Ann=sheet(dodge=8), Bob=sheet(fireball=fireball)).place(Bob=-10).orders("Ann", defense="dodge")
    t.exchange(Bob="cast Ann=fireball")
    assert (t.sums("Ann's dodge"), t["Ann"].position, t.wounds("Ann")) == ([5], moved, wounds)


def test_an_unskilled_shield_uses_the_swords_pool():
    t = Arena(Ann=sheet(sword=9, carrying="round shield"), Bob=sheet(sword=5))
    t.exchange(Ann="swing Bob", Bob="thrust Ann")
    assert (t.sums("Ann's shield parry"), t.sums("Ann's attack")) == ([9], [8])


def test_a_skilled_shield_uses_its_own_pool():
    t = Arena(Ann=sheet(sword=9, shield=7, carrying="round shield"), Bob=sheet(sword=5))
    t.exchange(Ann="swing Bob", Bob="thrust Ann/times 2")
    assert (t.sums("Ann's shield parry"), t.sums("Ann's attack")) == ([7, 6], [9])


def test_voids_are_free_and_go_nowhere():
    foe = sheet(sword=6)
    t = Arena(Ann=sheet(sword=9, parry=9, void=7), Bob=foe, Cyd=foe, Dee=foe)
    t.exchange(Ann="swing Bob", Bob="thrust Ann", Cyd="thrust Ann", Dee="thrust Ann")
    assert (t.sums("Ann's void"), t.sums("Ann's attack")) == ([7, 7, 7], [9])
    assert (t["Ann"].position, t.wounds("Ann")) == (0, 0)


@pytest.mark.parametrize(("offered", "void", "left"), [(5, 7, 12), (6, 8, 6), (12, 9, 0)])
def test_six_power_raises_a_void_by_one(offered, void, left):
    t = Arena(Ann=sheet(void=7, power=12), Bob=sheet(sword=6)).orders("Ann", defense="ask")
    t.exchange(Bob="attack Ann")
    t.do("Ann", f"void power {offered}")
    assert (t.sums("Ann's void"), t.power("Ann")) == ([void], left)


@pytest.mark.parametrize(("void", "through"), [(9, 2), (8, 3)])
def test_riding_takes_off_a_third_of_void_and_empties_it(void, through):
    t = Arena(Ann=sheet(void=void, dodge=2, power=0), Bob=sheet(sword=9)).orders("Ann", defense="ask")
    t.exchange(Bob="attack Ann/times 2")
    t.do("Ann", "defend none")
    assert "Ann rides it" in t.do("Ann", "ride")
    assert (t.wounds("Ann"), t.pool("Ann", "void")) == (through, 0)
    assert t.refused("Ann", "void") == "Ann's void pool is empty. Type dodge or defend none."


def test_the_order_of_single_actions():
    tough = sheet(health=99)
    t = Arena(
        Charger=sheet(sword=5),
        Mover=tough,
        Caster=sheet(force_bolt=5),
        Swinger=sheet(sword=5),
        Thruster=sheet(sword=5),
        Gunner=sheet("pistol", pistol=5),
        Post=tough,
    )
    t.place(Charger=5).postures(Charger="charge")
    text = t.exchange(
        Charger="charge Post",
        Mover="move 3",
        Caster="cast Post",
        Swinger="swing Post",
        Thruster="thrust Post",
        Gunner="attack Post",
    )
    places = [text.index(name) for name in ("Gunner", "Thruster", "Swinger", "Caster", "Mover", "Charger")]
    assert places == sorted(places)


def test_equal_scores_are_simultaneous():
    t = Arena(Ann=sheet(sword=9, initiations=5), Bob=sheet(sword=9, initiations=4, health=5, power=0))
    t.do("Ann", "swing Bob/times 2")
    assert "Initiative 2 and -1." in t.read(t.viewer("Ann"))
    assert "Ann and Bob strike at the same moment." in t.do("Bob", "thrust Ann")
    assert "Initiative 2." in t.read(t.viewer("Bob"))
    assert (t.wounds("Ann"), t.wounds("Bob")) == (5, 5)


def test_the_cascade_ends_in_a_dodge():
    t = Arena(Ann=sheet(sword=9, parry=6, void=4, dodge=9), Bob=sheet(sword=7)).orders("Ann", defense="chain")
    t.exchange(Ann="swing Bob", Bob="thrust Ann")
    assert [t.sums(f"Ann's {name}") for name in ("void", "parry", "dodge", "attack")] == [[4], [6], [8], [8]]
    assert (t["Ann"].position, t.wounds("Ann")) == (1, 0)


@pytest.mark.parametrize(("absorb", "wounds", "power"), [("never", 2, 5), ("always", 0, 1)])
def test_the_cascade_ends_in_a_glancing_hit_that_power_buys_off(absorb, wounds, power):
    t = Arena(Ann=sheet(sword=9, parry=6, void=4, dodge=8), Bob=sheet(sword=7))
    assert "A glancing hit" in t.orders("Ann", defense="chain", absorb=absorb).exchange(Bob="attack Ann")
    assert (t.sums("Ann's dodge"), t["Ann"].position, t.wounds("Ann"), t.power("Ann")) == ([7], 0, wounds, power)
