import evennia
from evennia.utils.create import create_object

from world.people import meeting


def test_who_and_where_list_each_connected_player_once(game, trio):
    ann, _, cyd = trio
    reader = game.player("Dee", room=game.make_room("Attic"), screen_reader=True)
    evennia.SESSION_HANDLER.login(game.connect().session, ann.account)
    ann.type("@doing Brooding")
    cyd.disconnect()
    assert reader.type("WHO").split("\n") == [
        "Who is on.",
        "Ann: On for a moment, Doing Brooding.",
        "Bob: On for a moment.",
        "Dee: On for a moment.",
        "3 players connected.",
    ]
    assert "Arena: People Ann, Bob.\nAttic: People Dee." in reader.type("+where")


def test_the_room_hears_of_the_first_connection_and_the_last_only(game, trio):
    ann, bob, _ = trio
    phone = game.connect()
    evennia.SESSION_HANDLER.login(phone.session, ann.account)
    assert phone.heard().count("Arena") == 1
    assert phone.last("room_info") == {"num": game.room.id, "name": "Arena", "exits": {}}
    ann.disconnect()
    assert bob.heard() == ""
    phone.disconnect()
    assert bob.heard() == "Ann has disconnected."
    ann.reconnect()
    assert bob.heard() == "Ann has connected."


def test_finger_fields_are_set_replaced_and_removed(game, trio):
    ann, bob, _ = trio
    ann.type("+finger/set favorite food=Soup")
    ann.type("&FAVORITE me=x")
    ann.type("+finger/set Favorite Food=Stew")
    ann.type("&favorite me=")
    ann.disconnect()
    profile = bob.type("+finger an")
    assert "Favorite food: Stew" in profile
    assert "Soup" not in profile
    assert "Favorite:" not in profile
    assert "127.0.0.1" not in bob.type("+finger Cyd")
    assert "127.0.0.1" in game.staff().type("+finger Cyd")
    assert "no softcode" in bob.type("&cmd here=$x:say y")


def test_players_describe_only_themselves(game, trio):
    ann, bob, _ = trio
    ann.type("@desc me=Tall.%rGrim.")
    assert bob.type("l an") == "Ann\nTall.\nGrim."
    assert ann.type("@desc me") == "@desc me=Tall.%rGrim."
    for typed in ("@desc Ann=Short.", "@desc here=Mine.", "@desc Short and round."):
        assert "@desc me=<text>" in bob.type(typed)
    builder = game.staff(rank="Builder")
    builder.type("@desc here=Sand.")
    assert "cannot describe" in builder.type("@desc Ann=Short.")
    assert bob.type("look").startswith("Arena\nSand.\nHere: ")


def test_things_change_hands(game, trio):
    ann, bob, _ = trio
    coin = create_object(key="old coin", location=game.room)
    assert "no loose thing" in ann.type("get Bob")
    ann.type("get coin")
    ann.type("give Bob=old")
    assert "old coin" in bob.type("i")
    bob.type("drop coin")
    assert coin.location == game.room


def test_nobody_is_moved_without_agreeing(game, monkeypatch):
    attic = game.make_room("Attic")
    ann, dee = game.player("Ann"), game.player("Dee", room=attic)
    ann.type("+summon Dee")
    assert "+summon/accept Ann" in dee.heard()
    assert "Nobody is waiting" in ann.type("+summon/accept")
    assert "already asked" in ann.type("+summon Dee")
    dee.type("+summon/decline")
    assert (ann.heard(), dee.character.location) == ("Dee declines for now.", attic)

    ann.type("+meet Dee")
    dee.type("+meet/accept Ann")
    assert ann.character.location == attic
    assert ann.last("room_info")["name"] == "Attic"
    ann.type("home")
    ann.type("+summon Dee")
    dee.type("+summon/accept")
    assert dee.character.location == ann.character.location == game.room

    dee.character.move_to(attic)
    ann.type("+summon Dee")
    monkeypatch.setattr(meeting, "MINUTES_OPEN", 0)
    assert "Nobody is waiting" in dee.type("+summon/accept")


def test_a_block_stops_every_private_word(trio, channels):
    ann, bob, _ = trio
    bob.type("+block Ann")
    for typed in ("page Bob=x", "whisper Bob=x", "@pemit Bob=x", "@mail Bob=x/y", "+summon Bob", "+meet Bob"):
        assert "Bob is not taking messages from you." in ann.type(typed)
    ann.type("+pub rude")
    ann.type("page Bob Cyd=x")
    assert bob.heard() == ""
    assert "rude" not in bob.type("pub last")
    bob.type("+unblock Ann")
    ann.type("page Bob=sorry")
    assert bob.heard() == "Ann pages: sorry"
