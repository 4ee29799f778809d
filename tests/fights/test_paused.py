"""A paused fight has no room, and is still there for its own people."""

import pytest

from tests.fights.scenes import state
from world.scenes.models import Line


def test_a_new_connection_gets_the_paused_fight(game, duel):
    watcher = game.player("Cyd")
    duel.boss.type("+combat/pause")
    duel.bob.character.move_to(game.make_room("Attic"))
    for player in (*duel, watcher):
        player.data.clear()
        player.reconnect()
        assert (state(player)["status"], len(state(player)["fighters"])) == ("paused", 2), player.name
    assert "The fight is paused" in duel.boss.type("+combat")


def test_walking_away_from_someone_elses_paused_fight_puts_its_board_away(game, duel):
    watcher = game.player("Cyd")
    duel.boss.type("+combat/pause")
    watcher.character.move_to(game.make_room("Attic"))
    assert state(watcher)["elsewhere"]


def test_a_private_paused_fight_reaches_no_stranger(game, clock):
    ann = game.player("Ann")
    for line in ("+combat/start private", "+combat/join", "+combat/pause"):
        ann.type(line)
    stranger = game.player("Cyd")
    ann.type("+combat/leave")
    assert (state(stranger), stranger.heard()) == (None, "")


@pytest.mark.parametrize("line", ["+combat/leave", "+combat/stop 1", "+defense best", "flee"])
def test_nothing_done_in_a_paused_fight_enters_the_story_of_its_old_room(game, clock, line):
    ann, cyd = game.player("Ann"), game.player("Cyd")
    for typed in ("+combat/start private", "+combat/join", "+combat/pause"):
        ann.type(typed)
    number = state(ann)["id"]
    ann.character.move_to(game.make_room("Attic"))
    cyd.type("+scene/start Tea")
    assert "[Combat]" in ann.type(line.replace("1", str(number)))
    assert (cyd.heard(), Line.objects.count()) == ("", 0)


def test_leaving_a_paused_fight_does_not_replace_the_board_of_the_fight_at_hand(game, duel):
    duel.boss.type("+combat/pause")
    duel.boss.type("+combat/start")
    newer = state(duel.ann)["id"]
    assert "Ann leaves the fight" in duel.ann.type("+combat/leave")
    assert state(duel.ann)["id"] == state(duel.bob)["id"] == newer
