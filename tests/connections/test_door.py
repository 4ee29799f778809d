"""Connections that nobody logs in on, and requests that trickle, cannot keep a newcomer out."""

import resource
import socket
import time
from contextlib import closing
from pathlib import Path

import pytest

from server import process
from server.portal import door
from tests.connections.wires import Browser, Wire
from tests.support.server import PASSWORD, QUICK_SETTINGS, Server, wait_until

HASTY = f"{QUICK_SETTINGS}\nSKIRMUSH_LOGIN_SECONDS = 6\nSKIRMUSH_REQUEST_SECONDS = 2\n"
FEW_FILES = 256


class Guest:
    def __init__(self, logged_in=False):
        self.logged_in, self.told = logged_in, ""

    def show_out(self, reason):
        self.told = reason


@pytest.fixture
def own_door(monkeypatch):
    monkeypatch.setattr(process, "most_files", lambda: 65_536)
    return door.Door()


def admit(own_door, count, address, logged_in=False):
    guests = [Guest(logged_in) for _ in range(count)]
    assert [own_door.refusal(guest, address) for guest in guests] == [""] * count
    return guests


def test_an_address_has_two_hundred_strangers_and_five_hundred_in_all(own_door):
    strangers = admit(own_door, 200, "2001:db8::1")
    assert own_door.refusal(Guest(), "2001:db8::2") == door.TOO_MANY
    admit(own_door, 1, "192.0.2.1")
    for guest in strangers:
        guest.logged_in = True
    admit(own_door, 300, "2001:db8::2", logged_in=True)
    assert own_door.refusal(Guest(), "2001:db8::3") == door.TOO_MANY
    own_door.leave(strangers[0])
    admit(own_door, 1, "2001:db8::3")


def test_the_longest_stranger_makes_room_and_a_player_never_does(own_door):
    (player,), (first, second, *_) = admit(own_door, 1, "::1"), admit(own_door, 3_999, "127.0.0.1")
    player.logged_in = True
    admit(own_door, 2, "127.0.0.1")
    assert (player.told, first.told, second.told) == ("", door.CROWDED_OUT, "")


def test_a_game_that_is_full_of_players_says_so(own_door, monkeypatch):
    monkeypatch.setattr(process, "most_files", lambda: 150)
    admit(own_door, 50, "127.0.0.1", logged_in=True)
    assert own_door.refusal(Guest(), "192.0.2.1") == door.FULL


def test_someone_who_logs_out_has_the_whole_time_again(own_door, monkeypatch):
    now = [0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    (guest,) = admit(own_door, 1, "192.0.2.1", logged_in=True)
    for now[0], guest.logged_in in ((5_000, True), (5_005, False), (6_800, False)):
        own_door.sweep()
    assert not guest.told
    now[0] = 6_810
    own_door.sweep()
    assert guest.told.startswith("Disconnected after 30 minutes")


@pytest.fixture(scope="module")
def hasty(first_home, tmp_path_factory):
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    with closing(Server(tmp_path_factory.mktemp("door"), like=first_home, settings=HASTY)) as server:
        resource.setrlimit(resource.RLIMIT_NOFILE, (FEW_FILES, usual[1]))
        try:
            server.start()
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, usual)
        yield server


def web(server, opening=b""):
    visitor = socket.create_connection(("127.0.0.1", server.web_port), 30)
    server.clients.append(visitor)
    visitor.sendall(opening)
    return visitor


@pytest.mark.live
def test_the_limit_on_files_is_raised(hasty):
    assert all(resource.prlimit(hasty.pid(role), resource.RLIMIT_NOFILE)[0] >= 1024 for role in ("portal", "server"))


@pytest.mark.live
def test_only_those_who_never_log_in_are_timed_out(hasty):
    ann, stranger, page = Wire(hasty).create("Ann"), Wire(hasty), Browser(hasty)
    assert b"with nobody logged in. Connect again" in stranger.rest()
    wait_until(lambda: "with nobody logged in" in page.next("text"), "the page to be told")
    assert b"Here." in ann.type("think Here.")


@pytest.mark.live
@pytest.mark.parametrize("opening", [b"GET / HTTP/1.1\r\n", b"POST / HTTP/1.1\r\nContent-Length: 9999\r\n\r\n"])
def test_a_request_that_trickles_is_cut_off(hasty, opening):
    visitor = web(hasty, opening)
    visitor.settimeout(0.2)

    def trickle():
        visitor.sendall(b"X: y\r\n")
        try:
            return visitor.recv(1000)
        except TimeoutError:
            return b""

    assert wait_until(trickle, "an answer", timeout=20).startswith(b"HTTP/1.1 408")


@pytest.mark.live
def test_a_slow_upload_that_keeps_coming_is_read_to_its_end(hasty):
    visitor = web(hasty, b"POST /nowhere HTTP/1.1\r\nHost: localhost\r\nContent-Length: 40000\r\n\r\n")
    for _ in range(20):
        visitor.sendall(b"x" * 2000)
        time.sleep(0.15)
    assert visitor.recv(1000).startswith(b"HTTP/1.1 404")
    wait_until(lambda: not visitor.recv(1 << 20), "the idle connection to be closed")


@pytest.mark.live
def test_at_the_limit_on_files_a_newcomer_still_gets_in(hasty):
    bob, portal = Wire(hasty).create("Bob"), hasty.pid("portal")
    usual, strangers = resource.prlimit(portal, resource.RLIMIT_NOFILE), []
    resource.prlimit(portal, resource.RLIMIT_NOFILE, (FEW_FILES, usual[1]))
    try:
        for _ in range(FEW_FILES + 50):
            strangers.append(Wire(hasty))
            strangers[-1].until(b"create")
        assert b"In." in Wire(hasty).type(f"connect Bob {PASSWORD}", "think In.")
        assert b"Here." in bob.type("think Here.")
        for stranger in strangers:
            stranger.close()
        wait_until(lambda: len(list(Path(f"/proc/{portal}/fd").iterdir())) < 50, "the strangers to go")
        resource.prlimit(portal, resource.RLIMIT_NOFILE, (100, usual[1]))
        assert Wire(hasty).until(b"\r\n").decode() == door.FULL
        assert web(hasty).recv(1000).startswith(b"HTTP/1.1 503")
    finally:
        resource.prlimit(portal, resource.RLIMIT_NOFILE, usual)
        hasty.hang_up()


def test_a_proxy_is_believed_about_whose_connections_they_are(server):
    for _ in range(door.MOST_STRANGERS_AN_ADDRESS):
        Browser(server, **{"X-Forwarded-For": "192.0.2.77"})
    assert Browser(server, **{"X-Forwarded-For": "192.0.2.77"}).next("text") == door.TOO_MANY
    assert Browser(server, **{"X-Forwarded-For": "192.0.2.78"}).next("login")["state"] == "out"
