"""Read positions over real connections, which may stop answering without hanging up."""

import json
import re
import socket

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from tests.connections.wires import DO, IAC, PATIENCE, WILL, Wire
from tests.support.server import PASSWORD

TIMING_MARK = b"\x06"


class Telnet:
    """It answers timing marks only while it is asked to read."""

    def __init__(self, server, name):
        self.wire = Wire(server, IAC + b"\xfe\xc9").create(name)
        self.type, self.close = self.wire.type, self.wire.close

    def receive(self, text):
        self.wire.until(text.encode())
        self.wire.until(IAC + DO + TIMING_MARK)
        self.wire.socket.sendall(IAC + WILL + TIMING_MARK)

    def swallow(self, text):
        """As a router or a proxy does, when what lies beyond it has gone."""
        self.wire.until(text.encode())
        self.wire.until(IAC + DO + TIMING_MARK)


class WebSocket:
    def __init__(self, server, name):
        self.socket = socket.create_connection(("127.0.0.1", server.websocket_port), PATIENCE)
        self.close, self.received = self.socket.close, b""
        server.clients.append(self)
        self.protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.websocket_port}/"))
        self.protocol.send_request(self.protocol.connect())
        self.flush()
        self.until(b"login")
        self.type(f"create {name} {PASSWORD}")

    def flush(self):
        self.socket.sendall(b"".join(self.protocol.data_to_send()))

    def until(self, wanted):
        while wanted not in self.received:
            self.protocol.receive_data(data := self.socket.recv(1 << 16))
            assert data
            self.received += data
        self.received = self.received.partition(wanted)[2]

    def type(self, line):
        self.protocol.send_text(json.dumps(["text", [f"{line}\nthink DONE."], {}]).encode())
        self.flush()
        self.until(b"DONE.")

    def swallow(self, text):
        self.until(text.encode())
        self.until(b"receipt")

    def receive(self, text):
        self.swallow(text)
        self.flush()


@pytest.mark.parametrize("kind", [Telnet, WebSocket])
def test_a_line_is_read_only_when_the_client_has_confirmed_it(server, kind):
    name = f"Far{kind.__name__}"
    host, far = server.create(f"Host{kind.__name__}"), kind(server, name)
    (number,) = re.findall(r"This is scene (\d+)", host.type("+scene/new Links"))
    host.type(f"+scene/invite {name}")
    far.type(f"+scene/join {number}")
    host.type(":arrives.")
    far.receive("arrives.")
    host.type(":is lost.")
    far.swallow("is lost.")
    far.close()
    host.expect(f"{name} has disconnected")
    if kind is Telnet:
        server.reload()
    back = server.login(name)
    assert "You missed 1 line here" in back.transcript
    assert re.findall(r"arrives|is lost", back.type("+recap")) == ["is lost"]
    assert "missed" not in back.type("+inbox")


def test_a_bare_socket_is_sent_no_probe_and_misses_nothing_that_came_before_it_hung_up(server):
    host, bare = server.create("HostBare"), Wire(server).create("Bare")
    (number,) = re.findall(r"This is scene (\d+)", host.type("+scene/new Links"))
    host.type("+scene/invite Bare")
    bare.type(f"+scene/join {number}")
    host.type(":arrives.")
    host.type("ooc done")
    assert IAC not in bare.until(b'"done"\r\n')
    bare.close()
    host.expect("Bare has disconnected")
    assert "missed" not in server.login("Bare").transcript
