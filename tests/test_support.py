"""The fixtures themselves: every other test trusts what they report."""

import pytest

from world.present.deliver import Message, deliver


@pytest.mark.parametrize("_again", [1, 2])
def test_each_test_gets_a_new_game_in_which_players_hear_each_other(game, _again):
    ann, bob = game.player("Ann"), game.player("Bob")
    assert "Arena" in ann.type("look")
    ann.type("say hello")
    assert "hello" in bob.heard()
    assert bob.heard() == ""
    assert not ann.account.check_permstring("Builder")
    assert game.staff().account.check_permstring("Builder")


def test_delivered_text_and_data_are_recorded(game):
    ann = game.player("Ann")
    deliver([Message(ann.session, "|rOuch|n", {"combat_state": {"step": 3}})])
    assert ann.heard() == "Ouch"
    assert ann.last("combat_state") == {"step": 3}


def test_a_player_comes_back_to_the_same_room(game):
    ann = game.player("Ann", room=game.make_room("Crypt"))
    assert "Crypt" in ann.reconnect()


def test_the_real_server_takes_a_new_player(server):
    assert server.create("Newcomer").type("think two words") == "two words"
