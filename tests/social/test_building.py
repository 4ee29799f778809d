import pytest
from evennia.accounts.models import AccountDB
from evennia.objects.models import ObjectDB

from tests.support.server import PASSWORD


@pytest.fixture
def mason(game):
    return game.staff("Mason", rank="Builder")


def test_a_builder_digs_renames_locks_and_relinks(game, mason):
    ann = game.player("Ann")
    assert "The room A|r{c}: <1/2> (#" in mason.type("@dig A|r{c}: <1/2>=Down;d,Up;u")
    assert ann.type("d").startswith("A|r{c}: <1/2>\n")
    assert ann.type("up").startswith("Arena\n")
    assert "already answers" in mason.type("@dig Crypt=Door;d")
    assert "Crypt" not in mason.type("@find")

    mason.type("@name d=Hatch;h")
    mason.type("@name here=Hall")
    assert "Huh?" in ann.type("d")
    mason.type("@lock hatch=perm(Builder)")
    for rule in ("nonsense", "all();control:all()", "perm(Builder) and"):
        assert "not a rule" in mason.type(f"@lock hatch={rule}")
    ann.type("h")
    assert ann.character.location == game.room
    mason.type("@unlock hatch")
    assert "\nCrypt" in mason.type("@dig/tel Crypt")
    mason.type("@open Stairs,Tomb=Hall")
    assert mason.type("stairs").startswith("Hall")
    mason.type("@link hatch=Crypt")
    assert ann.type("h").startswith("Crypt")


def test_teleporting_always_ends_in_a_room(game, mason):
    attic = game.make_room("Attic")
    ann, boss = game.player("Ann", room=attic), game.staff()
    mason.type("@tel Ann")
    assert mason.character.location == attic
    assert "cannot be moved" in mason.type("@tel here=Arena")
    assert "outranks you" in mason.type("@tel Boss=here")
    assert boss.character.location == game.room
    ann.disconnect()
    mason.type(f"@tel Ann={game.room.dbref}")
    assert "Ann" not in boss.type("look")
    assert "Arena" in ann.reconnect()
    game.make_room("Attic")
    assert "could be Attic (#" in boss.type("@tel attic")


def test_a_destroyed_room_sends_its_people_home_connected_or_not(game, mason):
    attic = game.make_room("Attic")
    ann, bob = game.player("Ann", room=attic), game.player("Bob", room=attic)
    mason.type("@link Ann=Attic")
    mason.type("@link Bob=Attic")
    bob.disconnect()
    assert f"@destroy/force {attic.dbref}" in mason.type("@destroy Attic")
    assert "is destroyed" in mason.type("@destroy/force Attic")
    assert ann.type("look").startswith("Arena")
    assert "You are at home" in ann.type("home")
    assert "Arena" in bob.reconnect()
    assert "it stays" in mason.type("@destroy/force here")


def test_a_thing_is_destroyed_only_by_its_whole_name(mason):
    mason.type("@create/drop lantern")
    assert "@destroy/force #" in mason.type("@destroy lan")
    assert "is destroyed" in mason.type("@destroy lantern")
    assert "lantern" not in mason.type("look")


def test_a_builder_cannot_harm_or_pass_for_a_player(game, mason):
    ann = game.player("Ann")
    for typed in ("@name me=Wizard", "@name Ann=Fool", "@destroy/force/override Ann", "@lock Ann=all()", "@desc Ann=x"):
        mason.type(typed)
    assert (mason.name, ann.name, ann.character.db.desc) == ("Mason", "Ann", None)
    assert ann.type("think still here") == "still here"


def test_an_admin_renames_a_player_and_their_login(game):
    ann, boss = game.player("Ann"), game.staff()
    game.staff("Peer")
    refusals = {"Ann=peer": "already", "Ann=[Combat]": "letter", "An=Anna": "whole name", "Peer=Fool": "higher rank"}
    for typed, reason in refusals.items():
        assert reason in boss.type(f"@name {typed}")
    boss.type("@name Ann=Annabel")
    assert ann.type(":waves.") == "Annabel waves."
    assert "no character" in game.connect().type(f"connect Ann {PASSWORD}")
    assert "Arena" in game.connect().type(f"connect Annabel {PASSWORD}")


def test_only_a_developer_deletes_a_player(game):
    boss, ann, developer = game.staff(), game.player("Ann"), game.staff("Dev", rank="Developer")
    for typed in ("@mail Boss=Bye/Text", "+npc/create Mordant=thug", "+combat/start", "+combat/join"):
        ann.type(typed)
    assert "Only a Developer" in boss.type("@destroy/force/override Ann")
    assert "That would delete" in developer.type("@destroy/force Ann")
    assert "Ann is deleted" in developer.type("@destroy/force/override Ann")
    assert not ObjectDB.objects.filter(db_key="Ann").exists()
    assert not AccountDB.objects.filter(username="Ann").exists()
    assert "Someone now gone" in boss.type("@mail")
    assert "Ann" not in boss.type("+combat")
