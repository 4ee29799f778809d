"""Leaving, rejoining and cancelling, as typed by someone who wants to win by them."""

from tests.fights.scenes import health, hit, refusal, row, said, state


def test_a_grapple_is_not_broken_by_leaving(duel):
    duel.boss.type("+combat/dice 10 1")
    duel.ann.type("attack Bob=grapple")
    duel.bob.type("dodge")
    assert "back in Ann's grip" in said(duel.bob, "+combat/leave", "+combat/join")


def test_healing_outside_a_fight_does_not_count_in_it(duel):
    hit(duel)
    duel.bob.type("+combat/leave")
    duel.boss.type("+heal Bob=all")
    duel.bob.type("+combat/join")
    assert health(duel.bob, "Bob") == 17


def test_okay_works_once_a_round_in_the_fight_or_out_of_it(duel):
    hit(duel)
    said(duel.bob, "done", "okay")
    once = health(duel.bob, "Bob")
    said(duel.bob, "+combat/leave", "okay", "+combat/join", "okay")
    assert 17 < once == health(duel.bob, "Bob") < 26


def test_rejoining_a_mock_fight_heals_nothing(game, clock, ruleset):
    ann, bob, boss = game.player("Ann"), game.player("Bob"), game.staff()
    boss.type(f"+combat/start {ruleset} mock")
    ann.type("+combat/join")
    bob.type("+combat/join")
    for player in (ann, bob):
        player.type("wait 1" if ruleset == "jiffy" else "done")
    boss.type("+damage Bob=3")
    wounded = health(bob, "Bob")
    said(bob, "+combat/leave", "+combat/join")
    assert health(bob, "Bob") == wounded < row(bob, "Bob")["health"]["max"]


def test_rejoining_does_not_change_sides(duel):
    duel.boss.type("+combat/add thug")
    hit(duel)
    duel.bob.type("+combat/leave")
    assert "come back as you left" in refusal(duel.bob, "+combat/join Thug")


def test_npcs_do_not_ignore_the_blows_of_a_teammate(game, clock):
    ann, boss = game.player("Ann"), game.staff()
    said(boss, "+combat/start", "+combat/add 2 thug/auto", "+combat/init Thug*=1")
    said(ann, "+combat/join Thug", "attack Thug1")
    assert row(ann, "Ann")["team"] != "Thug"
    assert not state(ann)["decided"]


def test_an_undo_that_would_pull_a_leaver_back_asks_her(duel):
    hit(duel)
    duel.boss.disconnect()
    duel.ann.type("+combat/leave")
    duel.bob.type("+combat/undo")
    assert "+combat/agree" in duel.ann.heard()
    duel.ann.type("+combat/refuse")
    assert [each["name"] for each in state(duel.bob)["fighters"]] == ["Bob"]


def test_an_attack_stands_once_its_target_has_paid_to_meet_it(duel):
    duel.ann.type("attack Bob")
    duel.bob.type("full defense")
    assert "already paid" in refusal(duel.ann, "cancel")
    assert "against Bob's" in duel.ann.type("+combat/leave")
