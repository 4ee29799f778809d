"""Logins take turns by address, and no burst of them can stop the rest."""

import http.client
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from tests.connections.wires import Wire
from tests.support.server import PASSWORD
from world.logins import fairness
from world.logins.fairness import Abandoned, FairQueue

NOISY, QUIET = "127.0.0.2", "127.0.0.3"


class Gate:
    """Work that ends when a test says so."""

    def __init__(self, monkeypatch, *limits):
        self.clock, self.turns, self.served, self.working, self.dropped = Clock(), FairQueue(*limits), [], [], 0
        monkeypatch.setattr(fairness, "reactor", self.clock)

    def arrive(self, address, *, gone=False, slow=True):
        async def log_in():
            try:
                async with self.turns.taken(address, lambda: gone):
                    self.served.append(address)
                    if slow:
                        self.working.append(work := Deferred())
                        await work
            except Abandoned:
                self.dropped += 1

        Deferred.fromCoroutine(log_in())

    def finish_one(self):
        self.working.pop(0).callback(None)
        self.clock.advance(0)


def test_thousands_of_quick_refusals_behind_one_slow_login_all_run(monkeypatch):
    gate = Gate(monkeypatch, 1)
    gate.arrive(NOISY)
    for _ in range(3000):
        gate.arrive(NOISY, slow=False)
    gate.finish_one()
    gate.arrive(QUIET)
    assert gate.served == [NOISY] * 3001 + [QUIET]


def test_another_address_takes_the_next_free_place(monkeypatch):
    gate = Gate(monkeypatch, 2)
    for address in [NOISY] * 50 + [QUIET]:
        gate.arrive(address)
    gate.finish_one()
    assert gate.served == [NOISY, NOISY, QUIET]


def test_an_address_can_be_held_to_one_place(monkeypatch):
    gate = Gate(monkeypatch, 2, 1)
    for address in (NOISY, NOISY, QUIET):
        gate.arrive(address)
    assert gate.served == [NOISY, QUIET]
    gate.finish_one()
    assert gate.served == [NOISY, QUIET, NOISY]


def test_only_those_who_hung_up_and_had_to_wait_are_dropped(monkeypatch):
    gate = Gate(monkeypatch, 1)
    for gone in (True, True, True, False):
        gate.arrive(NOISY, gone=gone)
    gate.finish_one()
    assert (len(gate.served), gate.dropped) == (2, 2)


@pytest.fixture
def hashing(make_server):
    """A server that hashes slowly enough for a queue to form."""
    hasher = "class Hasher(__import__('django.contrib.auth.hashers').contrib.auth.hashers.PBKDF2PasswordHasher)"
    server = make_server(start=False, settings="PASSWORD_HASHERS = ['hasher.Hasher']\n")
    (server.home / "hasher.py").write_text(f"{hasher}:\n    iterations = 200_000\n")
    server.start()
    for name in ("Ann", "Bob"):
        Wire(server).create(name).close()
    return server


def sign_in(server, name):
    site = http.client.HTTPConnection("127.0.0.1", server.web_port, timeout=60)
    site.request("GET", "/login/")
    form = site.getresponse()
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', form.read().decode())[1]
    headers = {"Cookie": form.headers["Set-Cookie"].split(";")[0], "Content-Type": "application/x-www-form-urlencoded"}
    site.close()
    site.request("POST", "/login/", f"csrfmiddlewaretoken={token}&name={name}&password={PASSWORD}", headers)
    return site.getresponse().status


def test_two_bursts_of_wrong_passwords_stop_nobody_else(hashing):
    for name in ("Ann", "Bob"):
        guessers = [Wire(hashing, source=NOISY) for _ in range(200)]
        for guesser in guessers:
            guesser.send(f"connect {name} wrong-guess")
        assert b"Gatehouse" in Wire(hashing, source=QUIET).type(f"connect Ann {PASSWORD}")
        for guesser in guessers:
            guesser.until(b"ry again")
            guesser.close()
    with ThreadPoolExecutor(6) as visitors:
        assert list(visitors.map(sign_in, [hashing] * 6, ["Ann", "Bob"] * 3)) == [302] * 6
    assert "Traceback" not in hashing.log()


def test_the_passwords_of_those_who_have_hung_up_are_not_hashed(hashing):
    watcher = Wire(hashing, source=QUIET)
    watcher.type(f"connect Bob {PASSWORD}")
    leavers = [Wire(hashing, source=NOISY) for _ in range(60)]
    for leaver in leavers:
        leaver.until(b"QUIT hangs up")
    for leaver in leavers:
        leaver.send(f"connect Ann {PASSWORD}", ":was let in.")
        leaver.close()
    assert b"Gatehouse" in Wire(hashing, source=NOISY).type(f"connect Ann {PASSWORD}")
    assert watcher.type().count(b"was let in") < 20
