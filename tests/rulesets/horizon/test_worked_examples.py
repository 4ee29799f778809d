import pytest

from tests.rulesets.horizon.arena import Arena, duel, plain, sheet


def after_round_one():
    arena = Arena()
    arena.enter("Thrain", sheet("wardkeeper", bonus=1))
    arena.enter("Goblin", sheet("goblin"), npc=True, position=35)
    assert "Thrain moves 30 ft to position 30, beside Goblin." in arena.do("Thrain", "move Goblin")
    assert arena.do("Thrain", "attack Goblin", [13, 5]) == (
        "Thrain attacks Goblin with a longsword: 13+5 = 18 against Defense 13. Hit for 7 slashing. "
        "Goblin is badly hurt."
    )
    assert "8+4 = 12 against Defense 18. Miss." in arena.do("Goblin", "attack Thrain", [8])
    assert arena.do("Goblin", "done").endswith("Round 2: escalation +1.")
    return arena


def test_round_one():
    assert after_round_one().hp("Goblin") == 3


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ([20, 4, 6], "20+6 = 26 against Defense 13. Critical hit (natural 20) for 12 slashing."),
        ([16, 4], "16+6 = 22 against Defense 13. Hit for 6 slashing."),
    ],
)
def test_round_two_read_both_ways(dice, told):
    assert after_round_one().do("Thrain", "attack Goblin", dice).endswith(f"{told}\nGoblin is defeated.")


def test_naturals():
    assert "against Defense 30. Critical hit" in duel(bob=plain(defense=30)).do("Ann", "attack Bob", [20, 1, 1])
    missed = duel(plain(might=10), plain(defense=12)).do("Ann", "attack Bob", [1])
    assert "1+12 = 13 against Defense 12. A natural 1 misses." in missed
    mastered = duel(plain(might=10, mastery="longsword"), plain(defense=12)).do("Ann", "attack Bob", [1, 1])
    assert "1+12 = 13 against Defense 12. Hit" in mastered


@pytest.mark.parametrize(
    ("damage", "wound", "points"),
    [(1, "minor", 1), (5, "minor", 1), (6, "serious", 2), (10, "serious", 2), (11, "critical", 3)],
)
def test_severity(damage, wound, points):
    arena = duel()
    arena.set("Ann", "hp", 0)
    assert f"It is a {wound} wound." in arena.hurt("Ann", damage)
    assert arena.points("Ann") == points
    if points < 3:
        assert f"(wounds -{points}): 2+{2 - points} " in arena.do("Ann", "attack Bob", [2])
    else:
        assert (arena.words("Ann"), arena.conditions("Ann")) == ("unconscious", ["prone"])


def test_three_critical_wounds_kill():
    arena = duel()
    arena.set("Bob", "hp", 0)
    for points, words in (3, "unconscious"), (6, "dying"), (9, "dead"):
        arena.hurt("Bob", 11)
        assert (arena.points("Bob"), arena.words("Bob")) == (points, words)


def test_overflow_is_lost():
    arena = duel()
    arena.set("Ann", "hp", 4)
    arena.hurt("Ann", 15)
    assert (arena.hp("Ann"), arena.points("Ann"), arena.words("Ann"), arena.waiting) == (0, 0, "bloodied", ["Ann"])
    arena.hurt("Ann", 3)
    arena.hurt("Ann", 3)
    assert "(wounds -2)" in arena.do("Ann", "attack Bob", [2])
    arena.hurt("Ann", 1)
    assert (arena.points("Ann"), arena.words("Ann"), arena.waiting) == (3, "unconscious", ["Bob"])


@pytest.mark.parametrize(
    ("traits", "dealt", "taken"),
    [
        (["resist"], 12, 6),
        (["immune"], 12, 0),
        (["vulnerable"], 12, 24),
        (["resist"], 7, 3),
        (["resist", "vulnerable"], 7, 7),
        (["immune", "vulnerable"], 7, 0),
    ],
)
def test_damage_types(traits, dealt, taken):
    arena = duel(plain(**dict.fromkeys(traits, "fire")))
    arena.hurt("Ann", dealt, "fire")
    assert arena.hp("Ann") == 50 - taken


def test_resistance_comes_before_severity():
    arena = duel(plain(resist="fire", immune="cold"))
    arena.set("Ann", "hp", 0)
    arena.hurt("Ann", 12, "cold")
    assert arena.points("Ann") == 0
    assert "6 fire (resistant). It is a serious wound." in arena.hurt("Ann", 12, "fire")


def test_difficult_ground():
    arena = duel(gap=100)
    arena.set("Ann", "terrain", "all")
    assert "cost double. Type move 15, or dash first." in arena.refused("Ann", "move 16")
    assert "moves 15 ft (costing 30) to position 15." in arena.do("Ann", "move 15")
    arena.do("Ann", "dash")
    arena.do("Ann", "move Bob")
    assert arena["Ann"].position == 30


def test_one_opportunity_attack_a_round():
    arena = Arena()
    for name, team in ("Ann", "Red"), ("Cyd", "Red"), ("Bob", "Blue"):
        arena.enter(name, team=team)
    arena.do("Ann", "move 20")
    assert arena.waiting == ["Bob"]
    arena.do("Bob", "attack Ann", [2])
    arena.do("Ann", "done")
    arena.do("Cyd", "move 20")
    assert (arena["Cyd"].position, arena.waiting) == (20, ["Cyd"])


def test_disengaging_or_a_slowed_foe_offers_none():
    for prepare in (lambda arena: arena.do("Ann", "disengage"), lambda arena: arena.set("Bob", "slowed")):
        arena = duel()
        prepare(arena)
        arena.do("Ann", "move 20")
        assert (arena["Ann"].position, arena.waiting) == (20, ["Ann"])


@pytest.mark.parametrize(
    ("feet", "dice", "taken"), [(30, [2, 3, 4], 9), (39, [1] * 3, 3), (250, [1] * 20, 20), (9, [], 0)]
)
def test_falling(feet, dice, taken):
    arena = duel()
    arena.set("Ann", "fall", feet, dice)
    assert arena.hp("Ann") == 50 - taken
