import socket
from unittest.mock import Mock

from twisted.internet import tcp

from server.link import send_at_once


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
