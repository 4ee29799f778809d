import socket
from unittest.mock import Mock

import pytest
from evennia.server.portal.amp import dumps, loads
from twisted.internet import tcp
from twisted.internet.testing import StringTransport
from twisted.protocols import amp

from server.link import Heard, Line, QuickLink, send_at_once


class End(QuickLink, amp.AMP):
    usual = Line

    def __init__(self):
        super().__init__()
        self.read = []
        self.makeConnection(StringTransport())

    @Line.responder
    def receive_usual(self, packed):
        self.read.append(loads(packed))
        return {}

    @Heard.responder
    def receive_other(self, packed):
        self.read.append({"heard": loads(packed)})
        return {}


def box(command, value):
    end = End()
    end.tell(command, value)
    return end.transport.value()


@pytest.mark.parametrize("size", [0, 100, 65_000, 70_000])
def test_a_box_has_the_bytes_that_twisted_would_send(size):
    end = End()
    end.callRemote(Line, packed=dumps("x" * size))
    assert box(Line, "x" * size) == end.transport.value()


def test_boxes_are_read_alike_however_they_are_cut():
    forged = box(Line, "forged")
    stream = box(Line, "first") + box(Heard, 2) + box(Line, forged) + box(Line, "last")
    inside = stream.index(forged)
    for cuts in [*((cut, cut) for cut in range(1, len(stream))), (inside, inside + len(forged))]:
        end = End()
        for piece in filter(None, (stream[: cuts[0]], stream[cuts[0] : cuts[1]], stream[cuts[1] :])):
            end.dataReceived(piece)
        assert end.read == ["first", {"heard": 2}, forged, "last"]


def test_writes_go_at_once_and_keep_their_order_when_the_reader_falls_behind():
    near, far = socket.socketpair()
    with near, far:
        transport = tcp.Connection(near, Mock(), Mock())
        transport.connected, transport.setTcpNoDelay = True, Mock()
        send_at_once(transport)
        transport.write(b"first")
        assert far.recv(100, socket.MSG_DONTWAIT) == b"first"

        long = bytes(range(256)) * 4_000
        transport.write(long)
        read = far.recv(len(long))
        transport.write(b"last")
        while len(read) < len(long) + 4:
            transport.doWrite()
            read += far.recv(len(long), socket.MSG_DONTWAIT)
        assert read == long + b"last"
