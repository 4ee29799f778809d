"""Fights without dice, played through the game's own commands."""

import pytest

from tests.typed.prying import prying


@pytest.fixture
def table(game):
    """Ann is a duelist, with sword 9, parry 6 and Feint 2. Bob is a wanderer, with sword 7 and no Feint."""
    ann, bob, boss = game.player("Ann"), game.player("Bob"), game.staff("Boss")
    boss.type("+combat/start immortals")
    ann.type("+sheet/template duelist")
    ann.type("+combat/join")
    bob.type("+combat/join")
    return ann, bob, boss


def test_a_feint_and_a_declaration_look_the_same_whatever_is_behind_them(table):
    ann, bob, boss = table
    seen = []
    for posture, declaration in (("aggressive/feint defensive", "attack Bob/times 3/power 1"), ("defensive", "done")):
        ann.type(f"posture {posture}")
        ann.type(declaration)
        seen.append(bob.heard() + prying(bob, "Ann", "+odds Ann", "+combat/simulate", "+roll Ann/sword", "finish Ann"))
        boss.type("+combat/undo 2")
        assert not [word for word in ("aggressive", "secret:") if word in bob.heard() + bob.type("+combat/log")]
    assert "Ann shifts to a defensive posture" in seen[0]
    assert seen[0] == seen[1]


def test_each_side_of_a_blow_reads_only_its_own_figures(table):
    ann, bob, boss = table
    ann.type("posture aggressive/feint defensive")
    ann.type("thrust Bob")
    blow = "Ann thrusts a sword at Bob. A solid hit. Bob is hurt."
    struck = bob.type("done")
    assert f"{blow} [no defense holds, takes 8, health 7 of 15]\n" in struck
    assert f"{blow} [attack 12: sword 9, aggressive posture +3]\n" in ann.heard()
    assert f"{blow} [attack 12: sword 9, aggressive posture +3] [no defense holds" in boss.heard()
    records = struck + bob.type("+combat/why") + bob.type("+combat/log")
    assert not [word for word in ("aggressive", "12", "sword 9") if word in records]


def test_the_cascade(table, game):
    ann, bob, boss = table
    cyd = game.player("Cyd")
    boss.type("+sheet/set Cyd/void=4, sword parry=6, dodge=8")
    cyd.type("+combat/join")
    assert "+defense ask" in cyd.type("dodge")
    assert "you gave void and parry" in cyd.type("+defense void parry")
    cyd.type("+defense ask")
    ann.type("done")
    bob.type("attack Cyd")
    assert "Type void (4), parry (6), dodge (7, with steps -1)" in cyd.type("done")
    assert "your void 4 fails" in cyd.type("void")
    assert "your parry 6 fails" in cyd.type("parry")
    assert "your dodge 7 ties. The blow will do 2 damage." in cyd.type("dodge")
    assert "buys off 2 for 4 power, takes 0, health 15 of 15" in cyd.type("absorb 2")


def test_nobody_is_down_in_a_draw(table):
    ann, bob, _ = table
    for declaration in ("done", "done", "done", "draw"):
        ann.type(declaration)
        told = bob.type(declaration)
    for screen in (told, ann.type("+combat"), ann.type("attack Bob")):
        assert "The fight is a draw." in screen
    state = ann.last("combat_state")
    assert (state["decided"], [fighter["standing"] for fighter in state["fighters"]]) == (True, [True, True])
    assert "Bob leaves the fight." in bob.type("+combat/leave")


def test_a_starter_who_fights_learns_nothing_of_the_referees_npc(game):
    ann, boss = game.player("Ann"), game.staff("Boss")
    ann.type("+combat/start immortals")
    ann.type("+combat/join")
    boss.type("+combat/add elder")
    boss.type("+combat/as Elder=attack Ann")
    seen = ann.heard() + prying(ann, "Elder", "+combat/log")
    assert "Elder has declared." in seen
    assert "great weapon" not in seen


def test_the_fallen_are_out_until_the_fight_ends(table):
    ann, bob, boss = table
    boss.type("+damage Bob=15")
    assert "Bob is out cold" in ann.type("+health Bob")
    boss.type("+combat/stop")
    assert "1 of 15" in bob.type("+health/immortals")
