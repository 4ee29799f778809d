"""Nobody stalls a scene, and nobody is rushed."""

import re

from evennia.utils.create import create_object

from tests.fights.scenes import hit, refusal, restart, state
from world.fights.models import Fight, Seat

MINUTE, HOUR = 60, 3600


def test_a_turn_has_no_clock_and_one_gentle_reminder(duel, clock):
    clock.wait(5 * HOUR)
    assert duel.ann.heard().count("No hurry") == 1
    assert duel.bob.heard() == ""
    assert state(duel.ann)["waiting"] == ["Ann"]


def test_a_fight_can_set_a_clock(game, clock):
    ann, bob = game.player("Ann"), game.player("Bob")
    for player, line in ((ann, "+combat/start clock=10"), (ann, "+combat/join"), (bob, "+combat/join")):
        player.type(line)
    first, second = (ann, bob) if state(ann)["prompt"] else (bob, ann)
    first.type("done")
    clock.wait(10 * MINUTE - 1)
    assert state(ann)["waiting"] == [second.name]
    clock.wait(3)
    assert f"No answer came from {second.name}: the turn passes" in first.heard()


def test_an_unanswered_defense_takes_the_best_choice_after_five_minutes(duel, clock):
    duel.ann.type("attack Bob")
    clock.wait(5 * MINUTE - 1)
    assert duel.ann.heard() == ""
    clock.wait(3)
    assert re.search(r"No answer came from Bob.*\n.*against Bob's (Dodge|Parry)", duel.ann.heard())


def test_the_time_for_a_defense_is_a_setting(duel, clock, configure):
    configure(defense_seconds=20)
    duel.ann.type("attack Bob")
    clock.wait(22)
    assert "No answer came from Bob" in duel.ann.heard()


def test_a_dropped_link_shortens_the_wait_to_a_minute_and_coming_back_restores_it(duel, clock):
    duel.ann.type("attack Bob")
    duel.bob.disconnect()
    clock.wait(50)
    duel.bob.reconnect()
    clock.wait(50)
    duel.bob.disconnect()
    clock.wait(59)
    assert "No answer" not in duel.ann.heard()
    clock.wait(2)
    assert "No answer came from Bob" in duel.ann.heard()


def test_the_room_is_told_what_to_do_about_the_turn_of_someone_who_has_dropped(duel):
    duel.ann.disconnect()
    assert "Ann is not here: type +combat/skip Ann, or +combat/away Ann." in duel.bob.heard()


def test_a_deadline_survives_a_restart(game, duel, clock):
    duel.ann.type("attack Bob")
    clock.wait(3 * MINUTE)
    restart(game)
    clock.wait(2 * MINUTE - 1)
    assert "No answer" not in duel.ann.heard()
    clock.wait(3)
    assert "No answer came from Bob" in duel.ann.heard()


def test_after_long_downtime_people_get_a_minute_to_come_back(game, duel, clock):
    duel.ann.type("attack Bob")
    game.room.ndb.tracker.watch.silence()
    clock.wait(HOUR)
    restart(game)
    clock.wait(59)
    assert state(duel.bob)["prompt"]["kind"] == "defend"


def test_an_away_players_turns_pass_and_defenses_choose_themselves(duel):
    duel.bob.type("+combat/away")
    said = duel.ann.type("attack Bob")
    assert "against Bob's" in said
    assert "Round 2" in said
    duel.bob.type("+combat/back")
    assert "Waiting for Bob" in duel.ann.type("attack Bob")


def test_a_standing_order_is_kept_from_fight_to_fight(duel):
    duel.bob.type("+defense parry")
    for line in ("+combat/stop", "+sheet/template Bob=human", "+combat/start", "+combat/dice 9 2"):
        duel.boss.type(line)
    duel.ann.type("+combat/join")
    duel.bob.type("+combat/join")
    assert "against Bob's Parry" in duel.ann.type("attack Bob")


def test_a_nudge_reaches_only_who_is_awaited_and_cannot_be_repeated_at_once(duel):
    assert "You nudge Ann" in duel.bob.type("+combat/nudge")
    assert "Bob nudges you" in duel.ann.heard()
    assert duel.boss.heard() == ""
    assert "less than a minute ago" in duel.bob.type("+combat/nudge")


def test_two_people_ending_one_turn_advance_it_once(game, duel, clock):
    other = game.staff("Deputy")
    duel.boss.type("+combat/skip")
    clock.wait(1)
    refusal(duel.ann, "done")
    assert "just moved on" in refusal(other, "+combat/skip")
    assert state(duel.bob)["waiting"] == ["Bob"]


def swarm(duel):
    """Two thugs are about to attack Bob, who has three defenses."""
    duel.bob.type("+combat/leave")
    for line in ("+combat/stop", "+sheet/template Bob=slayer", "+combat/start", "+combat/dice 1"):
        duel.boss.type(line)
    duel.bob.type("+combat/join")
    for line in ("+combat/add 3 thug", "+combat/init Thug*=30", "+combat/as Thug*=attack Bob"):
        duel.boss.type(line)


def test_a_repeated_button_does_not_answer_the_next_attack(duel):
    swarm(duel)
    button = state(duel.bob)["prompt"]["choices"][0]["pinned"]
    assert "Thug1" in duel.bob.type(button)
    assert "earlier prompt" in refusal(duel.bob, button)


def test_an_answer_that_crosses_the_deadline_does_not_answer_the_next_attack(duel, clock):
    swarm(duel)
    clock.wait(5 * MINUTE + 2)
    assert "earlier prompt" in refusal(duel.bob, "defend none")
    assert "Thug2" in duel.bob.type("dodge")


def test_one_command_answers_a_swarm(duel):
    swarm(duel)
    said = duel.bob.type("defend all=dodge")
    assert len(re.findall(r"Thug\d.* against Bob's Dodge", said)) == 3
    assert state(duel.bob)["prompt"]["kind"] != "defend"


def test_a_fight_idle_for_a_day_pauses_itself_and_players_can_get_out(game, duel, clock):
    hit(duel)
    clock.wait(24 * HOUR + 5)
    assert Fight.objects.get().status == "paused"
    duel.bob.character.move_to(game.make_room("Attic"))
    assert "Bob" in duel.bob.type("+combat/leave")
    assert "17 of 26" in duel.bob.type("+health")


def test_a_paused_fight_frees_its_room_and_resumes_on_the_same_prompt(game, duel, clock):
    duel.boss.type("+combat/dice 10 1")
    duel.ann.type("attack Bob")
    number, prompt = state(duel.bob)["id"], state(duel.bob)["prompt"]
    duel.boss.type("+combat/pause")
    assert "is paused" in refusal(duel.bob, "dodge")
    assert "starts fight" in duel.boss.type("+combat/start")
    assert "already going on" in refusal(duel.boss, f"+combat/resume {number}")
    duel.boss.type("+combat/stop")
    clock.wait(20 * HOUR)
    restart(game)
    duel.boss.type(f"+combat/resume {number}")
    assert "Type dodge" in duel.bob.heard()
    clock.wait(4 * MINUTE)
    assert state(duel.bob)["prompt"] == prompt
    assert "Hit for 9" in duel.bob.type("dodge")


def test_leaving_does_not_dodge_an_attack_already_made(duel):
    duel.boss.type("+combat/dice 10 1")
    duel.ann.type("attack Bob")
    assert re.search(r"Hit for 9(.*\n)+.*Bob flees", duel.bob.type("+combat/leave"))
    assert "17 of 26" in duel.bob.type("+health")


def test_walking_out_warns_first(game, duel):
    create_object("typeclasses.exits.Exit", "north", location=game.room, destination=game.make_room("Attic"))
    assert "counts as fleeing" in refusal(duel.bob, "north")
    assert duel.bob.character.location == game.room
    duel.bob.type("north")
    assert duel.bob.character.location.key == "Attic"
    assert [seat.name for seat in Seat.objects.filter(open=True)] == ["Ann"]


def test_destroying_the_room_settles_the_fight_and_keeps_its_history(game, duel, settings):
    hit(duel)
    attic = game.make_room("Attic")
    settings.DEFAULT_HOME = attic.dbref
    for player in duel:
        player.character.home = attic
    assert game.room.delete()
    record = Fight.objects.get()
    assert (record.status, record.room_name) == ("ended", "Arena")
    assert "17 of 26" in duel.bob.type("+health")
    assert "Hit for 9" in duel.bob.type(f"+combat/log {record.pk}")


def test_destroying_a_character_in_mid_defense_lets_the_fight_go_on(game, duel):
    duel.boss.type("+combat/add thug")
    duel.boss.type("+combat/init Thug=1")
    duel.ann.type("attack Bob")
    assert duel.bob.character.delete()
    assert state(duel.ann)["waiting"] == ["Thug"]
    assert "Ann punches Bob" in duel.ann.type("+combat/log")
    assert "no longer exists" in refusal(duel.boss, "+combat/undo")
    assert "ends fight" in duel.boss.type("+combat/stop")
