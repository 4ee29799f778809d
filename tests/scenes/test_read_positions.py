import evennia
import pytest
from hypothesis import given
from hypothesis import strategies as st

from world.scenes import reading


def story(text):
    return text.split("\n")[1:-1]


@pytest.fixture(params=["unlogged", "built room", "own room"])
def place(request, ann, bob, begin):
    if request.param == "own room":
        begin(ann, bob)
    elif request.param == "built room":
        ann.type("+scene/start A Duel")
    return request.param


@pytest.mark.parametrize("noticed", [True, False])
def test_what_went_down_a_dead_link_is_missed(game, ann, bob, place, noticed):
    ann.type(":was seen.")
    bob.link_is_dead = True
    ann.type(":was lost.")
    ann.type(":was lost too.")
    if noticed:
        greeting = bob.reconnect()
    else:
        dead, bob = bob, game.connect()
        evennia.SESSION_HANDLER.login(bob.session, dead.account)
        greeting = bob.heard()
    assert greeting.count("You missed 2 lines here. Type +recap") == 1
    assert story(bob.type("+recap")) == ["Ann was lost.", "Ann was lost too."]


def test_a_new_line_does_not_bury_those_that_were_missed(ann, bob, begin):
    number = begin(ann, bob)
    bob.type("+scene/return")
    bob.disconnect()
    ann.type(":one.")
    assert f"Scene {number} has 1 unread line. Type +scene/unread {number}." in bob.reconnect()
    ann.type(":two.")
    bob.type(f"+in {number}=:three.")
    bob.disconnect()
    ann.type(":four.")
    ann.type(":five.")
    ann.type("+pose/undo")
    bob.reconnect()
    assert story(bob.type("+scene/unread")) == ["Ann one.", "Ann four."]
    assert "Nothing is new" in bob.type(f"+scene/unread {number}")
    assert "unread" not in bob.reconnect() + bob.type("+scenes")


def test_a_recap_that_never_arrives_is_not_read(ann, bob, begin):
    begin(ann, bob)
    bob.disconnect()
    ann.type(":was missed.")
    bob.reconnect()
    bob.link_is_dead = True
    bob.type("+recap")
    assert "You missed 1 line here" in bob.reconnect()


def test_a_long_absence_is_read_a_hundred_lines_at_a_time(ann, bob, begin):
    begin(ann, bob)
    bob.disconnect()
    for count in range(1, 103):
        ann.type(f":counts {count}.")
    assert "You missed 102 lines here" in bob.reconnect()
    assert story(bob.type("+scene/unread"))[-1] == "Ann counts 100."
    assert story(bob.type("+scene/unread")) == ["Ann counts 101.", "Ann counts 102."]


def test_the_count_leaves_out_other_peoples_private_lines(trio):
    ann, bob, _ = trio
    bob.disconnect()
    for line in ("+scene/start Hidden", ":confesses.", ":weeps.", "+scene/stop", ":yawns."):
        ann.type(line)
    assert "You missed 1 line here" in bob.reconnect()
    assert story(bob.type("+recap")) == ["Ann yawns."]


def test_someone_who_walked_out_of_a_built_room_is_not_nagged(game, ann, bob):
    ann.type("+scene/start A Duel")
    bob.character.move_to(game.make_room("Attic"))
    ann.type(":goes on.")
    assert "unread" not in bob.reconnect()
    bob.type("home")
    assert story(bob.type("+recap")) == ["Ann goes on."]


def test_someone_who_came_back_to_a_built_room_and_then_dropped_is_told(game, ann, bob):
    ann.type("+scene/start A Duel")
    bob.character.move_to(game.make_room("Attic"))
    bob.type("home")
    bob.disconnect()
    ann.type(":goes on.")
    assert bob.reconnect().count("You missed 1 line here") == 1


@given(st.lists(st.tuples(st.integers(1, 30), st.integers(0, 5))))
def test_joined_runs_cover_the_same_lines_and_never_touch(starts):
    runs = [(first, first + more) for first, more in starts]
    joined = reading.joined(runs)
    covered = [number for first, last in joined for number in range(first, last + 1)]
    assert covered == sorted({number for first, last in runs for number in range(first, last + 1)})
    assert all(last + 1 not in covered for _, last in joined)
