"""A newcomer's fight. New characters have Dexterity 4, Kung Fu 3, Strength 2, Constitution 2 and 26 LP."""

import re

import pytest

from server.conf import starting_rooms
from tests.fights.scenes import answer, health, hit, lasting_health, live, refusal, restart, state, templates
from world.fights.models import Fight, Seat
from world.sheets.models import LedgerEntry

DAY = 24 * 3600


def test_an_attack_is_one_line_with_its_sum_and_each_player_is_told_what_to_type(duel):
    duel.boss.type("+combat/dice 10 1")
    assert "Waiting for Bob to answer" in duel.ann.type("attack Bob")
    asked = duel.bob.heard()
    assert asked.count("Ann punches Bob") == 1
    assert "Type dodge (45% to avoid it), parry (45% to avoid it) or defend none." in asked
    result, left, prompt = duel.bob.type("dodge").split("\n")
    assert left.endswith("Your health: 17 of 26.")
    assert result.startswith("[Combat] Ann punches Bob: 17 against Bob's Dodge 8. Hit for 9 bash.")
    assert "Type attack Ann, or done" in prompt
    assert health(duel.bob, "Bob") == 17


def test_two_newcomers_finish_a_fight_by_typing_what_the_prompts_say(game):
    ann, bob = game.player("Ann", gmcp=False), game.player("Bob", gmcp=False)
    assert "+combat/join" in ann.type("+combat/start")
    ann.type("+combat/join")
    screens = {bob: bob.type("+combat/join"), ann: ann.heard()}
    for _ in range(200):
        told = {player: re.findall(r"Type (attack \w+|dodge|\+combat/stop)", screens[player]) for player in screens}
        player, other = (ann, bob) if told[ann] else (bob, ann)
        screens = {player: player.type(told[player][-1]), other: other.heard()}
        if "ends fight" in screens[player]:
            break
    assert Fight.objects.get().status == "ended"
    assert min(lasting_health(player) for player in (ann, bob)) <= 0


def test_a_fight_can_be_played_by_sending_back_its_choices(game, clock, ruleset):
    ann, bob = game.player("Ann"), game.player("Bob")
    for player, line in ((ann, f"+combat/start {ruleset}"), (ann, "+combat/join"), (bob, "+combat/join")):
        player.type(line)
    for _ in range(600):
        if state(ann)["decided"]:
            break
        if not answer([ann, bob]):
            clock.wait(1)
    assert state(ann)["decided"]
    bob.type("+combat/stop")
    assert state(ann)["status"] == "ended"


@pytest.mark.parametrize("rank", ["Player", "Developer"])
@pytest.mark.parametrize(
    "first_lines", [("+combat/join", "+combat/add vampire"), ("+combat/add vampire", "+combat/join")]
)
def test_one_person_alone_is_fought_back(game, rank, first_lines):
    ann = game.player("Ann", rank=rank)
    said = "".join(map(ann.type, ("+combat/start", *first_lines, "+defense best", "done", "done")))
    assert re.search(r"Vampire [a-z ]+ Ann", said)


def test_the_first_fight_that_the_game_suggests_leaves_no_wounds(game, clock):
    ann = game.player("Ann")
    whole = lasting_health(ann)
    for line in re.findall(r"%xh(\+combat.*?)%xn", starting_rooms.FIRST_FIGHT):
        ann.type(line)
    while not state(ann)["decided"]:
        clock.wait(1)
        answer([ann], lambda choices: choices[-1])
    assert health(ann, "Ann") < whole
    ann.type("+combat/stop")
    assert lasting_health(ann) == whole


def test_an_older_games_notice_is_mended_and_a_rewritten_one_is_left(game, settings):
    settings.START_LOCATION = game.room.dbref
    for described, is_mended in ((f"A gate.%r{starting_rooms._DEADLY_FIRST_FIGHT}", True), ("Fight a thug.", False)):
        game.room.db.desc = described
        starting_rooms.mend_notice()
        assert game.room.db.desc == (f"A gate.%r{starting_rooms.FIRST_FIGHT}" if is_mended else described)


def test_wounds_stay_and_heal_by_the_day(duel, clock):
    hit(duel)
    assert "The wounds of Bob stay" in duel.boss.type("+combat/stop")
    assert not Seat.objects.filter(open=True).exists()
    assert {entry.name: entry.health for entry in LedgerEntry.objects.all()} == {"Ann": 0, "Bob": -9}
    assert lasting_health(duel.bob) == 17
    clock.wait(2 * DAY - 60)
    assert lasting_health(duel.bob) == 19
    clock.wait(30 * DAY)
    assert lasting_health(duel.bob) == 26


def test_nobody_heals_while_seated(duel, clock):
    hit(duel)
    duel.boss.type("+combat/pause")
    clock.wait(3 * DAY)
    duel.bob.type("+combat/leave")
    assert lasting_health(duel.bob) == 17


def test_a_mock_fight_leaves_no_wound(game):
    ann, boss = game.player("Ann"), game.staff()
    boss.type("+combat/start mock")
    ann.type("+combat/join")
    boss.type("+combat/set Ann/lp=3")
    assert "no wound lasts" in boss.type("+combat/stop")
    assert lasting_health(ann) == 26


def test_a_restart_with_a_defense_open_loses_nothing(game, duel):
    duel.boss.type("+combat/dice 10 1")
    duel.ann.type("attack Bob")
    before = state(duel.bob)
    restart(game)
    duel.bob.type("+combat")
    assert state(duel.bob) == before
    assert "Hit for 9 bash" in duel.bob.type("dodge")


def test_a_dropped_player_keeps_their_seat_and_sees_their_prompt_on_return(duel):
    duel.ann.type("attack Bob")
    duel.bob.disconnect()
    assert "Bob" in duel.ann.type("+combat")
    assert "Ann punches Bob. Your defense is free. Type dodge" in duel.bob.reconnect()
    assert state(duel.bob)["prompt"]["kind"] == "defend"


@pytest.mark.parametrize("spelling", ["attack Bob", "+attack bob", "+combat/attack B", "ATTACK  BOB = Punch"])
def test_every_spelling_of_an_action_is_the_same(duel, spelling):
    assert "Ann punches Bob" in duel.ann.type(spelling)


@pytest.mark.parametrize(
    ("who", "line", "said"),
    [
        ("bob", "attack Ann", "It is not Bob's turn"),
        ("bob", "done", "It is not Bob's turn"),
        ("bob", "dodge", "No attack is waiting"),
        ("ann", "attack Ann", "yourself"),
        ("ann", "attack me", "yourself"),
        ("ann", "attack Boss", "no fighter called 'Boss'"),
        ("ann", "attack Bobb", "Did you mean Bob?"),
        ("ann", "attack Bob=kcik", "Did you mean kick?"),
        ("ann", "attack Bob=sword", "sword"),
        ("ann", "attack Bob/sideways", "no option called"),
        ("ann", "attack " + "x" * 500, "at most 400 characters"),
        ("ann", "posture high", "cinematic rules have no 'posture'"),
        ("ann", "+combat/jion", "Did you mean join?"),
        ("ann", "+combat join", "Type +combat/join"),
        ("ann", "+combat/start", "already going on here"),
        ("ann", "+combat/join", "already in this fight"),
        ("boss", "attack Ann", "You are not in this fight"),
        ("boss", "+combat/leave", "You are not in a fight"),
        ("boss", "+combat/join " + "x" * 25, "1 to 24 characters"),
        ("boss", "+combat/add 0 thug", "from 1 to 200"),
        ("boss", "+combat/add 199 thug", "at most 200 fighters"),
        ("boss", "+combat/add thgu", "Did you mean thug?"),
        ("boss", "+combat/add thug=all", "means something else"),
        ("boss", "+combat/dice 11", "from 1 to 10"),
        ("boss", "+combat/place Bob=far", "whole number"),
        ("boss", "+combat/mod Bob", "needs a name, = and a value"),
        ("boss", "+combat/team Z*=Nest", "No fighter fits"),
        ("boss", "+combat/undo 9", "only 2 actions"),
        ("boss", "+combat/resume", "+combat/list"),
        ("boss", "+combat/log 99999", "no fight 99999"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_spends_nothing(duel, who, line, said):
    assert said in refusal(getattr(duel, who), line)


@pytest.mark.parametrize(("line", "said"), [("cinematic ties=maybe", "attacker or defender"), ("horizn", "horizon?")])
def test_a_bad_start_makes_no_fight(game, line, said):
    assert said in game.player("Ann").type(f"+combat/start {line}")
    assert not Fight.objects.exists()


def test_a_gun_refuses_impossible_shots_and_needs_reloading(duel):
    duel.ann.type("+wield magnum")
    duel.boss.type("+combat/set Ann/ammo=1")
    for shots in (0, 2, 999):
        assert "hot" in refusal(duel.ann, f"attack Bob/shots {shots}")
    duel.boss.type("+combat/set Ann/ammo=0")
    assert "reload" in refusal(duel.ann, "attack Bob")
    assert "reloads" in duel.ann.type("reload")


def test_a_character_fights_in_one_room_at_a_time(game, duel):
    duel.boss.type("+combat/pause")
    duel.boss.type("+combat/start")
    assert "Type +combat/leave before you join another" in refusal(duel.ann, "+combat/join")


def test_the_board_of_thirteen_fits_78_by_24(game, clock, ruleset):
    boss, players = game.staff(), [game.player(name) for name in ("Annabelle", "Bob", "Cordelia", "Dee", "Evangeline")]
    boss.type(f"+combat/start {ruleset}")
    for player in players:
        player.type("+combat/join Hunters")
    boss.type(f"+combat/add 8 {templates(ruleset)[-1]}=Raider")
    boss.type("+combat/auto Raider*")
    for _ in range(12):
        for viewer in (boss, players[0]):
            screen = viewer.type("+combat")
            board = [line for line in screen.split("\n") if not line.startswith("[Combat]")]
            assert all(fighter.name in screen for fighter in live(game).fight.present)
            assert len(board) <= 23, screen
            assert max(map(len, board)) <= 78, screen
        answer(players)
