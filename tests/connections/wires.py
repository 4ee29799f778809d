"""Clients that show the very bytes and frames."""

import json
import re
import socket

from websockets.sync.client import connect

from tests.support.server import PASSWORD

IAC, SB, SE, WILL, DO = b"\xff", b"\xfa", b"\xf0", b"\xfb", b"\xfd"
PATIENCE = 30


def subnegotiation(option, data):
    return IAC + SB + bytes([option]) + data + IAC + SE


class Wire:
    def __init__(self, server, opening=b"", host="127.0.0.1", source=""):
        self.socket = socket.create_connection((host, server.port), PATIENCE, (source, 0))
        self.unread = b""
        server.clients.append(self)
        self.socket.sendall(opening)

    def create(self, name):
        self.greeting = self.type(f"create {name} {PASSWORD}")
        return self

    def send(self, *lines):
        self.socket.sendall(b"".join((line if isinstance(line, bytes) else line.encode()) + b"\r\n" for line in lines))

    def until(self, wanted):
        while wanted not in self.unread:
            data = self.socket.recv(1 << 20)
            assert data, f"Closed before {wanted!r}, after {self.unread[-500:]!r}"
            self.unread += data
        before, _, self.unread = self.unread.partition(wanted)
        return before

    def rest(self):
        """All that comes before the server hangs up."""
        return self.unread + b"".join(iter(lambda: self.socket.recv(1 << 20), b""))

    def type(self, *lines):
        self.send(*lines, "think DONE.")
        return self.until(b"DONE.\r\n")

    def close(self):
        self.socket.close()


def packages(received):
    found = re.findall(rb"\xff\xfa\xc9(\S+) (.*?)\xff\xf0", received, re.DOTALL)
    return {name.decode(): json.loads(payload) for name, payload in found}


class Browser:
    def __init__(self, server, origin=None, *, link="", **headers):
        address = f"ws://127.0.0.1:{server.websocket_port}/?link={link}"
        self.socket = connect(address, origin=origin or server.url, additional_headers=headers, proxy=None).__enter__()
        server.clients.append(self)

    def send(self, text, **details):
        self.frame("text", text, **details)

    def frame(self, name, *args, **details):
        self.socket.send(json.dumps([name, args, details]))

    def next(self, name):
        """The next frame of one kind: its HTML, or its data."""
        while (frame := json.loads(self.socket.recv(PATIENCE)))[0] != name:
            pass
        return frame[1][0] if name == "text" else frame[2]

    def close(self):
        self.socket.close()
