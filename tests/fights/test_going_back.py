"""Undo, amend and reopen."""

import re
from random import Random

from tests.fights.scenes import answer, health, hit, lasting_health, live, position, refusal, restart, state, templates
from world.fights.models import Seat, Step


def test_undo_takes_back_the_attack_with_its_defense_and_tells_the_room(game, duel):
    before = position(game)
    hit(duel)
    duel.boss.type("+combat/undo")
    assert position(game) == before
    heard = duel.ann.heard()
    assert "Boss takes back the last action" in heard
    assert "Ann: Your turn" in heard
    assert "taken back" in duel.ann.type("+combat/log").lower()


def test_undo_gives_back_ammunition_across_a_round_and_a_restart(game, duel):
    duel.ann.type("+wield pistol")
    before = position(game)
    duel.boss.type("+combat/dice 1 10")
    duel.ann.type("attack Bob/shots 3")
    duel.bob.type("dodge")
    duel.bob.type("done")
    assert state(duel.ann)["round"] == 2
    assert "12 rounds left" in duel.ann.type("+combat")
    restart(game)
    duel.boss.type("+combat/undo 2")
    assert position(game) == before
    duel.ann.type("attack Bob")
    duel.boss.type("+combat/dice 1 10")
    duel.bob.type("dodge")
    assert "14 rounds left" in duel.bob.type("done") + duel.ann.heard()


def test_undoing_every_action_retraces_the_fight_exactly(game, clock, ruleset):
    ann, bob, boss = game.player("Ann"), game.player("Bob"), game.staff()
    boss.type(f"+combat/start {ruleset}")
    ann.type("+combat/join Us")
    bob.type("+combat/join Us")
    boss.type(f"+combat/add 2 {templates(ruleset)[1]}=Foe")
    boss.type("+combat/mod Ann=-1/smoke/2 rounds")
    random, before_each_action = Random(2), []
    for _ in range(30):
        before = position(game)
        if state(ann)["decided"] or not answer([ann, bob, boss], random.choice):
            break
        if Step.objects.latest("number").role == "action":
            before_each_action.append(before)
    assert len(before_each_action) >= 5
    for before in reversed(before_each_action):
        restart(game)
        boss.type("+combat/undo")
        assert position(game) == before


def test_a_timed_modifier_runs_out_once_however_often_the_round_is_replayed(duel):
    duel.boss.type("+combat/mod Ann=-2/smoke/2 rounds")
    duel.ann.type("done")
    for _ in range(3):
        duel.bob.type("done")
        assert "smoke -2" in duel.ann.type("+combat")
        duel.boss.type("+combat/undo")
    for player in (duel.bob, duel.ann, duel.bob):
        player.type("done")
    assert "smoke" not in duel.ann.type("+combat")


def test_an_answer_to_a_prompt_that_was_undone_is_refused(duel):
    duel.ann.type("attack Bob")
    stale = state(duel.bob)["prompt"]["choices"][0]["pinned"]
    duel.boss.type("+combat/undo")
    duel.ann.type("attack Bob=kick")
    assert "earlier prompt" in refusal(duel.bob, stale)


def test_amend_uses_the_same_dice_and_amendments_add_up(duel):
    hit(duel)
    assert "15 against Bob's Dodge 8. Hit for 8 bash" in duel.boss.type("+combat/amend -2/smoke")
    assert health(duel.bob, "Bob") == 18
    assert re.search(r"smoke +-2", duel.bob.type("+combat/why"))
    assert "15 against Bob's Dodge 16. Miss" in duel.boss.type("+combat/amend Bob=8/cover")
    assert health(duel.bob, "Bob") == 26
    assert "smoke" not in duel.bob.type("+combat")


def test_an_amended_attack_is_undone_whole(game, duel):
    before = position(game)
    hit(duel)
    duel.boss.type("+combat/amend -2/smoke")
    duel.boss.type("+combat/undo")
    assert position(game) == before


def test_reopening_winds_the_ledger_back_so_that_a_wound_is_settled_once(game, duel):
    hit(duel)
    before = position(game)
    for _ in range(2):
        duel.boss.type("+combat/stop")
        assert lasting_health(duel.bob) == 17
        assert "reopens" in duel.boss.type("+combat/reopen")
        assert position(game) == before
        assert Seat.objects.filter(open=True).count() == 2
    duel.boss.type("+combat/stop")
    duel.boss.type("+combat/undo 2")
    duel.boss.type("+combat/stop")
    assert lasting_health(duel.bob) == 26


def test_going_back_past_a_change_to_the_character_is_refused(duel, clock):
    hit(duel)
    duel.boss.type("+combat/stop")
    clock.wait(1)
    duel.boss.type("+damage Bob=3/bash/fell")
    assert "Bob has changed since" in refusal(duel.boss, "+combat/reopen")
    assert lasting_health(duel.bob) == 14


def test_reopening_is_refused_while_a_fighter_is_in_another_fight(game, duel):
    duel.boss.type("+combat/stop")
    number = state(duel.boss)["id"]
    duel.ann.character.move_to(game.make_room("Attic"))
    duel.ann.type("+combat/start")
    duel.ann.type("+combat/join")
    assert "Ann" in refusal(duel.boss, f"+combat/reopen {number}")
    assert "no fight here" in duel.bob.type("+combat")


def test_undoing_a_join_frees_the_seat_and_undoing_a_leave_takes_it_back(game, duel):
    hit(duel)
    duel.bob.type("+combat/leave")
    duel.boss.type("+combat/undo")
    assert live(game).fighter_of(duel.bob.character.id)
    duel.boss.type("+combat/undo 2")
    assert [seat.name for seat in Seat.objects.filter(open=True)] == ["Ann"]
    assert lasting_health(duel.bob) == 26


def test_a_step_from_a_newer_release_is_refused_clearly(game, duel):
    Step.objects.update(format=99)
    restart(game)
    assert "newer release" in refusal(duel.ann, "attack Bob")
