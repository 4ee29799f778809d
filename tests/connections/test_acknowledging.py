"""Numbered lines, and what a page learns of them afterwards."""

import pytest
from websockets.exceptions import ConnectionClosedError

from server.portal import ledger
from tests.connections.wires import Browser
from tests.support.server import PASSWORD


def fates(book, *numbers):
    told = []
    for number in numbers:
        book.ask(number, lambda fate, _: told.append(fate))
    return told


def test_a_line_is_called_lost_only_once():
    assert fates(ledger.Ledger(), 1, 1) == ["lost", "unknown"]


def test_a_line_that_still_waits_is_answered_when_it_has_run():
    book = ledger.Ledger()
    settle = book.enter(1, lambda *_: None)
    told = fates(book, 1)
    assert told == []
    settle("done", "")
    assert told == ["done"]


def test_a_refusal_that_is_forgotten_is_never_called_done():
    book = ledger.Ledger()
    for number in range(1, 201):
        book.enter(number, lambda *_: None)("refused", "No.")
    assert fates(book, 1, 200) == ["unknown", "refused"]


def test_only_so_many_closed_links_are_kept(monkeypatch):
    monkeypatch.setattr(ledger, "MOST_LEDGERS", 2)
    books = ledger.Ledgers()
    for name in "abc":
        books.end(name, books.begin(name, object()))
    assert [bool(books.find(name)) for name in "abc"] == [False, True, True]


def test_over_a_real_websocket(server):
    first, bob = Browser(server, link="first-link"), server.create("Ackbob")
    first.send(f"create Ackann {PASSWORD}")
    for number, line in ((1, "page Ackbob=Once."), (1, "page Ackbob=Once."), (2, "Huh"), (3, ":" + "x" * 20_000)):
        first.send(line, line=number)
    acks = {ack["line"]: ack for ack in (first.next("ack") for _ in range(4))}
    assert [acks[number]["fate"] for number in (1, 2, 3)] == ["done", "refused", "refused"]
    assert "no command" in acks[2]["reason"]
    bob.type("look")
    assert bob.transcript.count("Once.") == 1

    second = Browser(server, link="second-link")
    second.frame("follows", link="first-link", lines=[1, 2, 4])
    second.frame("follows", link="never-seen", lines=[1])
    assert [second.next("ack")["fate"] for _ in range(4)] == ["done", "refused", "lost", "unknown"]
    with pytest.raises(ConnectionClosedError):
        first.next("nothing more")
    for details in ({"line": -1}, {"scene": "x"}, {"lines": list(range(1001))}):
        second.send("look", **details)
        while "could not read" not in second.next("text"):
            pass
    second.frame("ping")
    assert second.next("pong") == {}
