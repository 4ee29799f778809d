import pytest

from tests.rulesets.horizon.arena import duel, plain
from world.core.errors import Refused

LOW, HIGH = "3+2 = 5 (dice 3 and 4)", "4+2 = 6 (dice 3 and 4)"


def afflicted(name, condition, value="on", **details):
    arena = duel(**details)
    arena.set(name, condition, value)
    return arena


@pytest.mark.parametrize(
    ("who", "condition", "means", "kept"),
    [
        ("Ann", "blinded", "", LOW),
        ("Bob", "blinded", "", HIGH),
        ("Bob", "blinded", "fire bolt", HIGH),
        ("Ann", "frightened", "", LOW),
        ("Ann", "invisible", "", HIGH),
        ("Bob", "invisible", "", LOW),
        ("Bob", "invisible", "fire bolt", LOW),
        ("Ann", "poisoned", "", LOW),
        ("Ann", "prone", "", LOW),
        ("Bob", "prone", "", HIGH),
        ("Bob", "prone", "fire bolt", LOW),
        ("Ann", "restrained", "", LOW),
    ],
)
def test_advantage_and_disadvantage(who, condition, means, kept):
    assert kept in afflicted(who, condition).do("Ann", f"attack Bob={means}", [3, 4])


@pytest.mark.parametrize("condition", ["stunned", "paralyzed", "restrained", "grappled", "incapacitated", "deafened"])
def test_these_give_an_attacker_no_advantage(condition):
    assert "3+2 = 5 against Defense 10. Miss." in afflicted("Bob", condition).do("Ann", "attack Bob", [3])


def test_edges_do_not_stack_and_any_of_each_cancel():
    arena = afflicted("Ann", "poisoned")
    arena.set("Ann", "prone")
    assert LOW in arena.do("Ann", "attack Bob", [3, 4])
    arena.until_round(2)
    arena.set("Bob", "blinded")
    assert "advantage and disadvantage cancel" in arena.do("Ann", "attack Bob", [3])


@pytest.mark.parametrize(
    ("condition", "skill"), [("deafened", "hearing"), ("blinded", "sight"), ("petrified", "hearing")]
)
def test_a_lost_sense_fails_its_checks(condition, skill):
    arena = afflicted("Bob", condition)
    assert f"no roll ({condition}) against 1. Failure." in arena.do("Bob", f"check {skill}=1")
    assert "Success" in arena.do("Bob", "check lore", [10])


@pytest.mark.parametrize("condition", ["poisoned", "frightened"])
def test_checks_at_disadvantage(condition):
    assert "3+0 = 3 (dice 3 and 18; disadvantage" in afflicted("Ann", condition).do("Ann", "check cunning", [3, 18])


def test_fear_bars_approach_and_counts_only_while_its_source_is_seen():
    arena = afflicted("Ann", "frightened", "Bob", gap=20)
    assert "cannot move closer to Bob" in arena.refused("Ann", "move Bob")
    assert "cannot move closer to Bob" in arena.refused("Ann", "move 1")
    assert "disadvantage: frightened" in arena.do("Ann", "check might", [3, 4])
    arena.set("Bob", "invisible")
    assert "disadvantage" not in arena.do("Ann", "check might", [3])
    arena.do("Ann", "move Bob/away")
    assert arena["Ann"].position == -30


@pytest.mark.parametrize("condition", ["grappled", "restrained"])
def test_speed_zero(condition):
    arena = afflicted("Ann", condition)
    assert f"is {condition}, with a speed of 0" in arena.refused("Ann", "move 10")
    assert "speed of 0" in arena.refused("Ann", "dash")


def test_the_incapacitated_can_only_move():
    arena = afflicted("Ann", "incapacitated")
    assert "no Act" in arena.refused("Ann", "attack Bob")
    arena.do("Ann", "move 5")
    arena.do("Ann", "done")
    arena.do("Bob", "move -10")
    assert arena.waiting == ["Bob"]


@pytest.mark.parametrize("condition", ["paralyzed", "petrified", "stunned", "unconscious"])
def test_these_lose_turn_and_reaction(condition):
    arena = afflicted("Bob", condition, "3 rounds")
    arena.do("Ann", "move 10")
    assert f"Bob is {condition} and loses the turn." in arena.do("Ann", "done")
    assert (arena.fight.round, arena.waiting) == (2, ["Ann"])


@pytest.mark.parametrize("condition", ["petrified", "unconscious"])
def test_with_no_end_set_these_decide_a_fight(condition):
    arena = afflicted("Bob", condition)
    assert arena.fight.decided
    assert arena.words("Bob") == condition


def test_melee_hits_on_the_paralyzed_are_critical_and_ranged_are_not():
    assert "Critical hit (paralyzed) for 7 " in afflicted("Bob", "paralyzed").do("Ann", "attack Bob", [10, 3, 4])
    assert "Hit for 3 fire" in afflicted("Bob", "paralyzed").do("Ann", "trace Bob=fire bolt", [10, 3])


def test_the_unconscious_are_prone_and_take_criticals():
    arena = afflicted("Bob", "unconscious")
    assert "attack Bob/finish" in arena.refused("Ann", "attack Bob")
    told = arena.do("Ann", "attack Bob/finish", [2, 10, 3, 4])
    assert "advantage: Bob is prone" in told
    assert "Critical hit (unconscious) for 7 " in told


def test_standing_costs_half_of_speed():
    arena = afflicted("Ann", "prone", gap=100)
    arena.do("Ann", "move 16")
    assert "half your speed, 15 ft" in arena.refused("Ann", "stand")
    arena.until_round(2)
    arena.do("Ann", "stand")
    assert "15 ft of movement" in arena.question("Ann")
    assert arena.conditions("Ann") == []


def test_the_silenced_cannot_trace():
    assert "must be spoken" in afflicted("Ann", "silenced").refused("Ann", "attack Bob=fire bolt")


def test_slowed():
    arena = afflicted("Bob", "slowed")
    assert "against Defense 8 (slowed -2)" in arena.do("Ann", "attack Bob", [2])
    assert "11-2 = 9 (slowed -2) against 10. Failure." in arena.do("Bob", "save finesse", [11])
    assert "11+0 = 11" in arena.do("Bob", "save might", [11])


def test_the_restrained_make_finesse_saves_at_disadvantage():
    arena = afflicted("Bob", "restrained")
    assert "3+0 = 3 (dice 18 and 3; disadvantage" in arena.do("Bob", "save finesse", [18, 3])
    assert "Success" in arena.do("Bob", "save might", [18])


def test_the_stunned_fail_physical_saves():
    arena = afflicted("Bob", "stunned")
    assert "Failure" in arena.do("Bob", "save might=1")
    assert "Failure" in arena.do("Bob", "save finesse=1")
    assert "Success" in arena.do("Bob", "save insight", [10])


@pytest.mark.parametrize(("who", "condition"), [("Ann", "invisible"), ("Bob", "blinded")])
def test_an_unseen_mover_draws_no_opportunity_attack(who, condition):
    arena = afflicted(who, condition)
    arena.do("Ann", "move 20")
    assert arena.waiting == ["Ann"]


def test_a_timed_condition_runs_whole_rounds_from_where_it_was_set():
    arena = duel()
    arena.do("Ann", "done")
    arena.set("Ann", "condition", "poisoned 2")
    arena.until_round(3)
    assert arena.conditions("Ann") == ["poisoned"]
    assert "Ann is no longer poisoned." in arena.do("Ann", "done")


def test_rounds_run_on_to_an_expiry_and_stop_when_there_is_none():
    arena = duel()
    arena.do("Ann", "dodge")
    arena.set("Bob", "paralyzed", 2)
    arena.set("Ann", "paralyzed")
    assert (arena.fight.round, arena.waiting) == (3, ["Bob"])
    arena.set("Bob", "stunned")
    assert (arena.fight.round, arena.waiting) == (3, [])
    arena.set("Ann", "paralyzed", "off")
    assert (arena.fight.round, arena.waiting) == (4, ["Ann"])


def test_a_source_whose_name_ends_in_a_number_is_not_a_duration():
    arena = duel()
    arena.enter("Orc 2", plain())
    arena.set("Ann", "frightened", "Orc 2")
    arena.set("Bob", "frightened", "Orc 2 for 3 rounds")
    assert [(case.source, case.ends) for name in ("Ann", "Bob") for case in arena[name].body.conditions] == [
        (2, None),
        (2, 4),
    ]


@pytest.mark.parametrize(
    ("field", "value", "told"),
    [
        ("poisoned", "99", "from 1 to 20"),
        ("poisoned", "Bob", "on, off or a number"),
        ("frightened", "Ann", "cannot be the source"),
        ("poisened", "on", "Did you mean poisoned?"),
        ("cover", "lots", "half, three-quarters, total or none"),
        ("terrain", "5", "two positions"),
        ("fall", "far", "whole number"),
        ("hp", "51", "from 0 to 50"),
        ("stable", "on", "not dying"),
        ("hiding", "on", "needs cover"),
        ("resist", "x" * 25, "A type of damage"),
    ],
)
def test_bad_rulings_are_refused(field, value, told):
    with pytest.raises(Refused) as refusal:
        duel().set("Ann", field, value)
    assert told in str(refusal.value)


@pytest.mark.parametrize("upset", ["nothing", "reorder", "giver falls"])
@pytest.mark.parametrize("given_on", ["Ann", "Bob", "Cyd"])
def test_a_condition_covers_as_many_turns_as_its_rounds(given_on, upset):
    arena = duel()
    arena.enter("Cyd", team="Red")
    while arena.waiting != [given_on]:
        arena.do(arena.waiting[0], "done")
    arena.set("Bob", "poisoned", "2")
    if upset == "reorder":
        arena.set("Bob", "init", 1)
    elif upset == "giver falls" and given_on != "Bob":
        arena.hurt(given_on, 500)
    covered = 0
    while arena.fight.round < 6:
        covered += arena.waiting == ["Bob"] and "poisoned" in arena.conditions("Bob")
        arena.do(arena.waiting[0], "done")
    assert covered == 2
