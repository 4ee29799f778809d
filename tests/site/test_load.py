"""Play comes first: pages are not drawn for those who have left, nor again and again for a crowd."""

import socket
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest
from django.core.cache import caches
from django.test import Client

from tests.support.server import QUICK_SETTINGS
from web.fights import billing
from world.fights.models import Fight

COUNTING = """
MIDDLEWARE.insert(0, "counting.counted")
CACHES = {name: CACHES[name] for name in ("default", "throttle")}  # As a game may have written its own.
"""
COUNTER = """
import time

def counted(respond):
    def answer(request):
        print("Drawing", request.path, flush=True)
        time.sleep(0.2)
        return respond(request)
    return answer
"""


def drawn(visitor, path, times):
    """Whether each answer was made from its template."""
    return [bool(visitor.get(path).templates) for _ in range(times)]


def test_a_page_in_demand_is_copied_for_two_seconds(game, monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    assert drawn(Client(), "/", 6) == [True] * 4 + [False] * 2
    assert drawn(Client(), "/?page=2", 1) == [True]
    now += 2.1
    assert drawn(Client(), "/", 2) == [True] * 2


def test_nobody_who_is_signed_in_gets_a_copy_and_no_form_is_copied(game, ann):
    own = Client()
    own.force_login(ann.account)
    assert all(drawn(own, "/", 6))
    assert "Sign out" not in Client().get("/").content.decode()
    assert all(Client().get("/login/").templates for _ in range(6))


def test_a_fights_bill_is_worked_out_once_a_step(ann, monkeypatch):
    caches["pages"].clear()
    for line in ("+combat/start", "+combat/join"):
        ann.type(line)
    assert billing.bill_of(Fight.objects.get()).sides == ["Ann"]
    ann.type("+combat/add vampire")
    assert billing.bill_of(Fight.objects.get()).sides == ["Ann", "Vampire"]
    monkeypatch.delattr(billing, "open_fight")
    assert billing.bill_of(Fight.objects.get()).sides == ["Ann", "Vampire"]


@pytest.mark.sqlite
def test_no_page_is_drawn_for_a_visitor_who_has_left(make_server):
    server = make_server(start=False, settings=QUICK_SETTINGS + COUNTING)
    (server.home / "counting.py").write_text(COUNTER)
    server.start()
    for number in range(200):
        with socket.create_connection(("127.0.0.1", server.web_port)) as leaver:
            leaver.sendall(f"GET /fights/?{number} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    with closing(HTTPConnection("127.0.0.1", server.web_port, timeout=30)) as stayer:
        stayer.request("GET", "/")
        assert stayer.getresponse().status == 200
    assert "Drawing /\n" in server.log()
    assert server.log().count("Drawing /fights/") < 30
