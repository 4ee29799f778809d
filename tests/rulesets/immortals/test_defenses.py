"""Void, parry, dodge, shields, and softening a hit."""

import pytest

from tests.rulesets.immortals.arena import Arena, sheet
from world.engine import intents
from world.engine.state import Mod

ALL_ROUND = {"sword": 9, "parry": 6, "void": 4, "dodge": 9}


def asked(ann, bob=None, command="attack Ann"):
    t = Arena(Ann=ann, Bob=bob or sheet(sword=7)).orders("Ann", defense="ask")
    t.exchange(Bob=command)
    return t


def test_any_attack_lands_unless_it_is_stopped():
    t = Arena(Ann=sheet(), Bob=sheet(sword=1)).postures(Bob="defensive")
    assert "A solid hit." in t.exchange(Bob="attack Ann")
    assert (t.sums("Bob's attack"), t.wounds("Ann")) == ([-2], 2)


@pytest.mark.parametrize(("void", "wounds"), [(8, 0), (7, 2), (6, 5)])
def test_higher_misses_equal_glances_and_lower_is_solid(void, wounds):
    t = Arena(Ann=sheet(void=void), Bob=sheet(sword=7))
    t.exchange(Bob="attack Ann")
    assert t.wounds("Ann") == wounds


@pytest.mark.parametrize(("attack", "tried"), [(3, [1, 0, 0]), (5, [1, 1, 0]), (7, [1, 1, 1])])
def test_the_chain_halts_at_the_first_defense_that_holds(attack, tried):
    t = Arena(Ann=sheet(**ALL_ROUND), Bob=sheet(sword=attack)).orders("Ann", defense="chain")
    t.exchange(Bob="attack Ann")
    assert [len(t.sums(f"Ann's {link}")) for link in ("void", "parry", "dodge")] == tried
    assert t.wounds("Ann") == 0


def test_defenses_are_never_added_and_the_default_wastes_no_pool():
    t = Arena(Ann=sheet(**ALL_ROUND), Bob=sheet(sword=9))
    t.exchange(Ann="swing Bob", Bob="thrust Ann")
    assert (t.wounds("Ann"), t.sums("Ann's parry"), t.sums("Ann's attack")) == (5, [], [9])


def test_a_tie_goes_on_to_a_defense_that_holds():
    t = Arena(Ann=sheet(void=7, dodge=9), Bob=sheet(sword=7))
    assert "Ann dodges 1 m, to 1." in t.exchange(Bob="attack Ann")


def test_someone_asked_goes_down_the_chain_and_cannot_go_back():
    t = asked(sheet(**ALL_ROUND))
    assert t.question("Ann") == (
        "Bob swings a sword at Ann. "
        "Type void (4), parry (6), dodge (8, with steps -1), defend for the best, or defend none."
    )
    t.do("Ann", "parry")
    assert t.question("Ann").startswith("Against Bob, your parry 6 fails. Type dodge (8, with")
    assert "the moment to void has passed. Type dodge or defend none." in t.refused("Ann", "void")
    assert "Ann dodges" in t.do("Ann", "dodge")
    assert t.waiting == ["Ann", "Bob"]


def test_a_declaration_may_carry_its_own_policy_for_one_exchange():
    t = Arena(Ann=sheet(void=9, dodge=9), Bob=sheet(sword=7))
    assert "Ann dodges" in t.exchange(Ann="declare defend dodge", Bob="attack Ann")
    assert "Ann twists aside" in t.exchange(Bob="attack Ann")


def test_a_new_standing_order_answers_the_open_question():
    t = asked(sheet(void=9))
    assert "Ann twists aside" in t.run(intents.Orders([0], {"defense": "best"}).apply)


def test_one_answer_serves_for_a_swarm():
    t = asked(sheet(dodge=9), sheet(sword=5), "attack Ann/times 3")
    assert t.run(intents.Blanket(0, "defend dodge").apply).count("Ann dodges") == 3


def test_parries_and_attacks_share_one_counter():
    t = Arena(Ann=sheet(sword=9, parry=6, initiations=5), Bob=sheet(sword=3))
    t.exchange(Ann="thrust Bob", Bob="attack Ann/times 2")
    assert t.sums("Ann's parry") == [5, 4]


def test_a_blow_and_a_parry_at_one_moment_do_not_weaken_each_other():
    t = Arena(Ann=sheet(sword=9, parry=6), Bob=sheet(sword=5))
    t.exchange(Ann="attack Bob/times 2", Bob="attack Ann")
    assert (t.sums("Ann's parry"), t.sums("Ann's attack")) == ([6], [9, 7])


def test_an_attack_lapses_when_parries_have_emptied_its_pool():
    t = Arena(Ann=sheet(sword=1, parry=1), Bob=sheet(sword=5)).orders("Ann", defense="parry")
    t.exchange(Ann="swing Bob", Bob="thrust Ann")
    assert "Ann's attack lapses: the sword pool is empty." in t.read(t.viewer("Ann"))
    assert t.wounds("Bob") == 0


def test_bare_hands_block():
    t = Arena(Ann=sheet("", brawling=8, parry=8), Bob=sheet(sword=7))
    assert "Ann blocks it." in t.exchange(Bob="attack Ann")


def test_steps_stay_spent_and_dodging_keeps_within_reach():
    t = Arena(Ann=sheet(dodge=9), Bob=sheet(sword=6))
    t.exchange(Bob="attack Ann/times 3")
    assert (t.sums("Ann's dodge"), t["Ann"].position) == ([8, 7, 6], 1)


def test_dodging_away_can_leave_the_next_blow_short():
    t = Arena(Ann=sheet(dodge=9), Bob=sheet(sword=6)).place(Ann=2).orders("Ann", defense="ask")
    t.exchange(Bob="attack Ann/times 2")
    t.do("Ann", "dodge away")
    assert "Ann is out of reach" in t.read(t.viewer("Bob"))


def test_a_dodge_needs_room():
    t = Arena(Ann=sheet(void=1, dodge=9), Bob=sheet(sword=6)).orders("Ann", defense="ask")
    t.rule("Ann", "cornered", "on")
    t.exchange(Bob="attack Ann")
    assert "must change location" in t.refused("Ann", "dodge")


def test_an_area_catches_everyone_in_it_and_can_only_be_dodged():
    walled = sheet(sword=9, void=9, carrying="tower shield")
    t = Arena(Ann=walled, Bob=sheet(fireball=4), Cyd=sheet(dodge=9), Dee=sheet()).place(Cyd=-2, Dee=3)
    t.orders("Ann", ride="always").exchange(Bob="cast Ann=fireball")
    assert [t.wounds(name) for name in ("Ann", "Bob", "Cyd", "Dee")] == [5, 0, 0, 0]
    assert (t.sums("Cyd's dodge"), t["Cyd"].position) == ([8], -3)


def test_only_a_shield_parries_a_missile():
    gunner = sheet("pistol", pistol=5)
    assert "Only a shield parries a missile." in asked(sheet(**ALL_ROUND), gunner).refused("Ann", "parry")
    assert "parries with a buckler" in asked(sheet(sword=9, carrying="buckler"), gunner).do("Ann", "parry")


@pytest.mark.parametrize(
    ("shield", "covers"),
    [("buckler", 1), ("round shield", 2), ("knight's shield", 2), ("kite shield", 3), ("tower shield", 4)],
)
def test_a_shield_covers_so_many_attackers_however_often_they_strike(shield, covers):
    foes = {f"Foe{number}": sheet("dagger", dagger=2) for number in range(5)}
    t = Arena(Ann=sheet(shield=20, carrying=shield, health=99), **foes)
    for _ in range(2):
        t.exchange(**dict.fromkeys(foes, "attack Ann/times 2"))
        assert t.sums("Ann's shield parry") == list(range(20, 20 - 2 * covers, -1))


def test_an_odd_shield_needs_its_own_skill():
    t = Arena(Ann=sheet(sword=3, shield=9, carrying="lantern shield"), Bob=sheet(sword=2))
    t.exchange(Bob="attack Ann")
    assert t.sums("Ann's shield parry") == [3]


@pytest.mark.parametrize(
    ("command", "label", "value"),
    [("parry shield", "shield parry", 4), ("parry untrained", "shield parry", 9), ("parry sword", "parry", 6)],
)
def test_a_trained_shield_may_be_used_either_way(command, label, value):
    t = asked(sheet(sword=9, parry=6, shield=4, carrying="buckler"), sheet(sword=2))
    t.do("Ann", command)
    assert t.sums(f"Ann's {label}") == [value]


@pytest.mark.parametrize("link", ["parry", "dodge"])
def test_power_adds_one_for_one_to_a_parry_or_dodge(link):
    t = asked(sheet(sword=9, parry=6, dodge=7))
    assert "Ann has 5 power" in t.refused("Ann", f"{link} power 6")
    t.do("Ann", f"{link} power 2")
    assert (t.sums(f"Ann's {link}"), t.power("Ann"), t.wounds("Ann")) == ([8], 3, 0)


@pytest.mark.parametrize(("limit", "power", "wounds"), [("1", 5, 5), ("2", 3, 0), ("5", 3, 0)])
def test_a_standing_order_overspends_only_what_stops_the_blow(limit, power, wounds):
    t = Arena(Ann=sheet(sword=9, parry=6, void=6), Bob=sheet(sword=7)).orders("Ann", overspend=limit)
    t.exchange(Bob="attack Ann")
    assert (t.power("Ann"), t.wounds("Ann")) == (power, wounds)


def test_riding_counts_posture_and_no_bonus_revives_the_void():
    t = Arena({"actions": "pool"}, Ann=sheet(void=6), Bob=sheet(sword=10))
    t.postures(Ann="defensive").orders("Ann", ride="always")
    t.exchange(Bob="attack Ann/times 3")
    assert t.sums("Damage to Ann") == [2, 5, 5]


@pytest.mark.parametrize(("health", "wounds", "power"), [(15, 5, 5), (5, 4, 3), (4, 3, 1), (3, 3, 5)])
def test_by_default_damage_is_bought_off_only_to_stay_up(health, wounds, power):
    t = Arena(Ann=sheet(health=health), Bob=sheet(sword=7))
    t.exchange(Bob="attack Ann")
    assert (t.wounds("Ann"), t.power("Ann")) == (wounds, power)


def test_armor_comes_off_before_glancing_then_riding_then_buying():
    t = asked(sheet(void=3, dodge=8, armor="leather"), sheet("lance", lance=7))
    t.do("Ann", "dodge")
    assert "will do 3 damage" in t.question("Ann")
    t.do("Ann", "ride")
    assert "from 1 to 2" in t.refused("Ann", "absorb 3")
    t.do("Ann", "absorb 1")
    assert (t.wounds("Ann"), t.power("Ann")) == (1, 3)


def test_a_referees_modifiers_count_for_attack_and_defense():
    t = Arena(Ann=sheet(void=4), Bob=sheet(sword=7))
    t["Ann"].mods, t["Bob"].mods = [Mod(2, "cover")], [Mod(-2, "smoke")]
    t.exchange(Bob="attack Ann")
    assert (t.sums("Ann's void"), t.sums("Bob's attack"), t.wounds("Ann")) == ([6], [5], 0)
