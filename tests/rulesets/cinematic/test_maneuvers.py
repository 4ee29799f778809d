"""Each maneuver and called shot."""

import pytest

from tests.rulesets.cinematic.duel import TOUGH, Duel

BRAWLER = {"str": 5, "dex": 4, "kf": 3, "gm": 2, "sports": 1, "acrobatics": 2}


def grappling(bob=TOUGH, **ann):
    duel = Duel(BRAWLER | ann, bob)
    duel.strike("=grapple", [1])
    duel.next_round()
    return duel


@pytest.mark.parametrize(
    ("name", "bonus", "lost", "conditions"),
    [
        ("punch", 7, 10, ()),
        ("kick", 6, 12, ()),
        ("spin kick", 5, 14, ()),
        ("sweep kick", 6, 5, ("prone",)),
        ("head butt", 5, 10, ()),
        ("grapple", 9, 0, ("grappled -1 by Ann",)),
        ("takedown", 8, 5 + 1, ("prone",)),
        ("slam-tackle", 6, 10, ("prone",)),
        ("disarm", 4, 0, ("disarmed",)),
        ("melee weapon", 6, 20, ()),
        ("throw", 5, 20, ()),
    ],
)
def test_maneuvers(name, bonus, lost, conditions):
    duel = Duel(BRAWLER | {"wield": "knife"}, {"wield": "baton", **TOUGH})
    duel.strike(f"={name}", [1])
    assert (duel.bonus(), duel.lost(), duel.conditions("Bob")) == (bonus, lost, conditions)


def test_a_jump_kick_adds_both_rolls_and_ends_the_turn():
    duel = Duel(BRAWLER | {"dex": 5}, TOUGH)
    duel.strike("=jump kick", [4, 8, 1], "dodge")
    assert (duel.bonus(0), duel.bonus(1), duel.lost(), duel.waiting) == (7, 5, 18 + 2 + 3, ["Bob"])
    assert duel.actions("Ann") == ("0", "1", "1 (-2)")


@pytest.mark.parametrize(("dice", "defenses"), [([1], "1"), ([9, 1, 10], "0")])
def test_failing_either_roll_of_a_jump_kick_leaves_the_attacker_prone(dice, defenses):
    duel = Duel(BRAWLER)
    duel.strike("=jump kick", dice, "dodge")
    assert (duel.conditions("Ann"), duel.lost(), duel.card("Bob").cells["Def"]) == (("prone",), 0, defenses)


def test_a_jump_kick_cannot_follow_another_attack():
    duel = Duel({"dex": 5})
    duel.strike(dice=[1])
    assert "only attack" in duel.refused("Ann", "attack Bob=jump kick")


def test_a_head_butt_hurts_on_a_miss_and_cannot_be_stopped_in_a_grapple():
    duel = Duel(BRAWLER)
    duel.strike("=head butt", [1, 10], "dodge")
    assert duel.lost("Ann") == 10
    assert "undefended (Bob is grappled)" in grappling().do("Ann", "attack Bob=head butt", [1])


@pytest.mark.parametrize(
    ("name", "lost", "grip"), [("choke", 4 + 5, "choked -2"), ("break neck", 20 + 5, "grappled -1")]
)
def test_resisted_maneuvers_cost_the_victim_no_action(name, lost, grip):
    duel = grappling({"con": 9})
    duel.do("Ann", f"attack Bob={name}", [9, 1])
    assert (duel.bonus(0), duel.bonus(1), duel.lost()) == (8, 2 + 9 - 1, lost)
    assert (duel.conditions("Bob"), duel.card("Bob").cells["Def"]) == ((f"{grip} by Ann",), "1")


@pytest.mark.parametrize(
    ("name", "bonus", "lost", "conditions"),
    [("toss", 6, 5 + 3, ("prone",)), ("hold", 6, 0, ("held -3 by Ann",)), ("bite", 9, 15 + 4, ("grappled -1 by Ann",))],
)
def test_what_a_grapple_opens(name, bonus, lost, conditions):
    duel = grappling(template="vampire")
    duel.strike(f"={name}", [7])
    assert (duel.bonus(), duel.lost(), duel.conditions("Bob")) == (bonus, lost, conditions)


def test_a_toss_needs_strength_and_a_bite_a_vampire():
    duel = grappling(str=3)
    assert "Strength 4" in duel.refused("Ann", "attack Bob=toss")
    assert "Vampire" in duel.refused("Ann", "attack Bob=bite")


@pytest.mark.parametrize(("dice", "free"), [([8, 1], True), ([7, 1], False)])
def test_escape(dice, free):
    duel = grappling()
    duel.do("Ann", "done")
    assert "Type escape" in duel.refused("Bob", "move 5")
    duel.do("Bob", "escape", dice)
    assert (duel.bonus(0), duel.bonus(1), duel.conditions("Bob") == (), duel.waiting) == (3, 10, free, ["Ann"])


@pytest.mark.parametrize(
    "ending", [lambda d: d.do("Ann", "release"), lambda d: d.do("Ann", "move 3"), lambda d: d.rule("Ann", "out", "on")]
)
def test_a_grapple_ends_with_its_holder(ending):
    duel = grappling()
    ending(duel)
    assert duel.conditions("Bob") == ()


def test_prone_is_minus_two_until_an_action_is_spent_standing():
    duel = Duel(bob={"dex": 7})
    duel.strike("=sweep kick", [1])
    duel.strike(by="Bob", at="Ann", dice=[1])
    assert duel.bonus() == 5
    duel.do("Bob", "stand")
    assert (duel.conditions("Bob"), duel.actions("Bob")) == ((), ("0", "1", "1 (-4)"))


def test_a_disarmed_weapon_takes_an_action_to_pick_up():
    duel = Duel({"gm": 4, "wield": "sword"}, {"wield": "axe"})
    assert "Bob drops the axe" in duel.strike("=disarm", [5, 1], "parry")
    assert duel.bonus() == 4
    assert "Type wield axe" in duel.refused("Bob", "attack Ann=axe")
    duel.do("Bob", "wield axe")
    assert (duel.weapon("Bob"), duel.waiting) == ("axe", ["Ann"])


def test_a_throw_reaches_by_strength_and_empties_the_hand():
    duel = Duel({"str": 3, "wield": "stake"}, distance=9)
    assert "reaches 8" in duel.refused("Ann", "attack Bob=throw")
    duel.do("Ann", "move 1")
    duel.strike("=stake/throw", [1, 10], "dodge")
    assert duel.weapon("Ann") == ""


def test_a_feint_adds_its_levels_to_the_next_attack_alone():
    duel = Duel({"int": 4, "gm": 3, "dex": 7}, {"per": 3, "kf": 1, **TOUGH})
    duel.do("Ann", "attack Bob=feint", [6, 5])
    assert (duel.bonus(0), duel.bonus(1)) == (7, 4)
    for bonus in (3, 0):
        duel.strike(dice=[1])
        assert duel.term("Feint") == bonus


@pytest.mark.parametrize(
    ("weapon", "shot", "modifier", "lost"),
    [
        ("sword", "heart", -3, 32),
        ("pistol", "heart", -3, 48),
        ("baton", "head", -4, 12),
        ("sword", "head", -4, 24),
        ("pistol", "head", -4, 48),
        ("sword", "decapitation", -5, 16),
        ("sword", "limb", -2, 16),
    ],
)
def test_called_shots(weapon, shot, modifier, lost):
    duel = Duel({"wield": weapon}, TOUGH)
    duel.strike(f"/{shot}", [5])
    assert (duel.bonus(), duel.lost()) == (2 + modifier, lost)


@pytest.mark.parametrize(("die", "out"), [(7, True), (8, False)])
def test_knockout(die, out):
    duel = Duel({"str": 3, "kf": 5})
    duel.strike("=knockout", [8, die])
    assert (duel.lost(), duel.state("Bob") == "out cold") == (4, out)


@pytest.mark.parametrize(("die", "waiting", "conditions"), [(7, "Ann", ("prone",)), (8, "Bob", ())])
def test_groin(die, waiting, conditions):
    duel = Duel({"kf": 5})
    duel.strike("/groin", [9, die])
    assert (duel.waiting, duel.conditions("Bob")) == ([waiting], conditions)


@pytest.mark.parametrize(
    ("weapon", "life", "dealt", "dust"),
    [("stake", 43, 45, True), ("stake", 45, 45, True), ("stake", 50, 9, False), ("knife", 43, 9, False)],
)
def test_a_stake_to_the_heart(weapon, life, dealt, dust):
    duel = Duel({"str": 3, "gm": 5, "wield": weapon}, {"template": "vampire"})
    duel.rule("Bob", "lp", life)
    text = duel.strike(f"={weapon}/heart", [9])
    assert f"Hit for {dealt} slash" in text
    assert ("dust" in text, duel.state("Bob") == "dead") == (dust, dust)


@pytest.mark.parametrize(("shot", "lost"), [("heart", 2), ("head", 4)])
def test_a_vampire_shrugs_off_bullets_wherever_they_hit(shot, lost):
    duel = Duel({"wield": "pistol"}, {"template": "vampire"})
    duel.strike(f"/{shot}", [1])
    assert duel.lost() == lost


@pytest.mark.parametrize(
    ("template", "life", "dead"),
    [("human", 30, True), ("human", 31, False), ("vampire", 40, True), ("vampire", 41, False)],
)
def test_decapitation(template, life, dead):
    duel = Duel({"wield": "sword"}, {"template": template, "con": 9})
    duel.rule("Bob", "lp", life)
    duel.strike("/decap", [5])
    assert (duel.state("Bob") == "dead") == dead


@pytest.mark.parametrize(
    ("limb", "conditions"), [("", ("crippled arm", "disarmed")), ("leg", ("prone", "crippled leg"))]
)
def test_a_limb_takes_at_most_half(limb, conditions):
    duel = Duel({"wield": "axe"}, {"wield": "knife"})
    duel.strike(f"/limb {limb}", [5])
    assert (duel.lost(), duel.conditions("Bob")) == (13, conditions)
