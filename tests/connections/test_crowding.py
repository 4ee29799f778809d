"""The limits that spare loopback, or that take minutes to reach, on made-up connections and a set clock."""

from types import SimpleNamespace

import pytest
from twisted.internet.address import IPv4Address
from twisted.internet.testing import MemoryReactorClock, StringTransport
from twisted.web import server

from server import process
from server.portal import connection, door, http_channel, telnet, web

ASKING = b"GET /fights/ HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture
def reactor(monkeypatch):
    clock, own_door = MemoryReactorClock(), door.Door()
    monkeypatch.setattr(process, "most_files", lambda: 65_536)
    for module in (connection, http_channel, web):
        monkeypatch.setattr(module, "reactor", clock)
    for module in (http_channel, telnet):
        monkeypatch.setattr(module, "DOOR", own_door)
    return clock


@pytest.fixture
def site(reactor):
    """Its server never answers."""
    site = server.Site(SimpleNamespace(port=4005), reactor=reactor)
    web.take_over(site)
    return site


def connected(protocol, address):
    wire = StringTransport(peerAddress=IPv4Address("TCP", address, 50_000))
    protocol.makeConnection(wire)
    return wire


def visit(site, address, request=b""):
    wire = connected(channel := site.buildProtocol(None), address)
    channel.dataReceived(request)
    return wire


def test_past_two_hundred_strangers_an_address_is_refused_on_the_web_and_on_telnet(site):
    assert not any(visit(site, "192.0.2.1").disconnecting for _ in range(200))
    visitor, caller = visit(site, "192.0.2.1", ASKING), connected(telnet.Telnet(), "192.0.2.1")
    assert visitor.value().startswith(b"HTTP/1.1 429")
    for wire in (visitor, caller):
        assert wire.disconnecting
        assert b"Your address has too many connections" in wire.value()
    assert not visit(site, "192.0.2.2").disconnecting


def test_past_four_hundred_waiting_pages_an_address_is_asked_to_come_back(site, reactor):
    drawn_and_waiting = [visit(site, "127.0.0.1", ASKING) for _ in range(3 + 400)]
    assert (len(reactor.tcpClients), {wire.value() for wire in drawn_and_waiting}) == (3, {b""})
    assert visit(site, "127.0.0.1", ASKING).value().startswith(b"HTTP/1.1 503")
    assert not visit(site, "192.0.2.1", ASKING).value()


def test_an_answer_has_five_minutes(site, reactor):
    visitor = visit(site, "192.0.2.1", ASKING)
    reactor.advance(299)
    assert not visitor.disconnecting
    reactor.advance(1)
    assert visitor.disconnecting
