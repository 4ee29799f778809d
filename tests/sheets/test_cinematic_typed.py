"""The cinematic rules' worked examples, typed by players with the dice set by a referee."""

import pytest

from tests.sheets.steps import duel, said


@pytest.fixture
def stage(ann, bob, boss):
    """Start a fresh mock fight between two untrained humans, each with the fields given."""

    def start(first="", second="", options="", template="human"):
        said(boss, "+combat/stop", "+sheet/template Ann=human", f"+sheet/template Bob={template}")
        said(boss, f"+sheet/set Ann/int=2, {first}", f"+sheet/set Bob/int=2, {second}")
        duel(boss, ann, bob, f"mock {options}")

    return start


@pytest.fixture
def strike(ann, bob, boss):
    def play(line, dice, defense="defend none"):
        said(boss, f"+combat/dice {dice}")
        assert "Waiting for Bob" in said(ann, line), line
        return said(bob, defense)

    return play


PISTOL, RIFLE, VEST = "wield=pistol, gf=5", "wield=assault rifle, gf=5", "con=40, wear=bulletproof vest"
EXAMPLES = [
    ("str=3, kf=5", "kf=5", "", "attack Bob", "7 7", "dodge", "14 against Bob's Dodge 14. Hit for 9 bash"),
    ("str=3, kf=5", "kf=5", "", "+attack bob=Punch", "7 8", "parry", "14 against Bob's Parry 15. Miss"),
    ("str=3, kf=5", "kf=5", "ties=defender", "attack bob", "7 7", "defend dodge", "Dodge 14. Miss"),
    ("str=3", "", "", "+combat/attack Bob", "5 3", "+dodge", "7 against Bob's Dodge 5. Hit for 6 bash"),
    ("str=3", "", "minimum=9", "attack Bob", "5 3", "defend", "under the minimum of 9. Miss"),
    ("str=3, gm=5, wield=sword", "wear=leather jacket", "", "attack Bob", "6", "defend none", "Hit for 26 slash"),
    ("str=4, gm=5, wield=baton", VEST, "", "attack Bob=baton", "4", "defend none", "Hit for 4 bash"),
    ("str=1, wield=knife", "wear=combat armor", "", "attack Bob", "1", "defend none", "Hit for 0 slash"),
    (PISTOL, "con=40", "", "attack Bob=pistol/shots 3", "8", "defend none", "13, undefended. Hit for 90 bullet"),
    (PISTOL, "con=40", "", "attack Bob/shots 3", "4", "defend none", "9, undefended. Hit for 78 bullet"),
    (PISTOL, "con=40", "shots=falloff", "attack Bob / SHOTS=3", "4", "defend none", "Hit for 54 bullet"),
    (RIFLE, VEST, "", "attack Bob=assault rifle/burst", "6", "defend none", "Hit for 82 bullet"),
    (RIFLE, VEST, "published", "attack Bob/burst", "6", "defend none", "Hit for 36 bullet"),
    (PISTOL, "vampire=1", "", "attack Bob", "6", "defend none", "Hit for 3 bullet"),
    ("gm=5, wield=bow", "", "", "attack Bob=Bow/range long", "7 1", "catch", "9 against Bob's Catch -2. Hit for 28"),
]


def test_worked_examples(stage, strike):
    for first, second, options, line, dice, defense, result in EXAMPLES:
        stage(first, second, options)
        assert result in strike(line, dice, defense), line


def test_a_stake_to_the_heart(stage, strike, boss):
    for life, result in ((43, "Hit for 45 slash. (Dice"), (50, "Hit for 9 slash")):
        stage("str=3, gm=5, wield=stake", template="vampire")
        said(boss, f"+combat/set Bob/lp={life}")
        told = strike("attack Bob=stake/heart", "9")
        assert result in told
        assert ("Bob crumbles to dust" in told) == (life == 43)


def test_names_as_people_type_them(stage, strike, boss):
    stage("dex=30", "con=40, dex=30")
    for typed, story in (
        ("=spin kick", "spin kicks Bob"),
        ("=SpinKick", "spin kicks Bob"),
        ("=headbutt", "head butts Bob"),
        ("=slam tackle", "slam-tackles Bob"),
        ("=knockout", "punches Bob (knockout"),
        ("=kick/leg", "kicks Bob (leg"),
        ("/limb arm", "punches Bob (arm"),
    ):
        assert story in strike(f"attack bob{typed}", "5"), typed
        said(boss, "+combat/undo")


def test_a_slip_is_told_what_to_type(stage, ann, bob):
    stage()
    for line, advice in (
        ("attack bob kick", "Type attack Bob=kick"),
        ("attack Bob with a sword", "Type attack Bob=sword"),
        ("attack Bob/spin kick", "Type attack Bob=spin kick"),
        ("attack Bob=sword", "Type wield sword"),
        ("attack Bob=choke", "Type attack Bob=grapple first"),
        ("attack Zed kick", "no fighter called"),
    ):
        assert advice in said(ann, line), line
    said(ann, "attack Bob=grapple")
    assert "Type dodge or defend none." in said(bob, "parry")


def test_prompts_lead_to_the_maneuvers(stage, strike, ann):
    stage("dex=5, str=4")
    assert "+combat/actions lists the rest" in said(ann, "+combat")
    assert "You are unarmed, and wield <weapon> is free" in said(ann, "+combat")
    assert "Bob is grappled" in strike("attack Bob=grapple", "5")
    assert "Your grapple opens attack Bob=choke, break neck, toss or hold." in said(ann, "+combat")
