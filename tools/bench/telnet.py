"""A telnet client for load. It shares the machine with the game that it measures, so it does as little as it can."""

import asyncio
import re
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from world.core.errors import Refused

PATIENCE = 60.0
_MOST_UNREAD = 2_000
_IAC, _DONT, _DO, _WONT, _WILL, _SB, _SE, _GMCP = 255, 254, 253, 252, 251, 250, 240, 201
_COLOR = re.compile(rb"\x1b\[[0-9;]*m")


class Failed(Refused):
    """The game did not do what a run needs of it, so that run shows nothing."""


class Client(asyncio.Protocol):
    """Lines go to `on_line` when that is set, with the perf_counter() of their arrival, and else wait for `expect`."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.on_line: Callable[[Client, str, float], None] | None = None
        self.unread: deque[str] = deque(maxlen=_MOST_UNREAD)
        self.packages = 0
        """How many GMCP messages have come."""
        self.newest: dict[bytes, bytes] = {}
        """The JSON of the newest GMCP message of each package."""
        self.received = 0
        """Bytes."""
        self.closed = False
        self._transport: Any = None
        self._stream = self._text = b""
        self._news = asyncio.Event()

    @classmethod
    async def connect(cls, port: int, name: str = "") -> "Client":
        """A client that has read the welcome screen as far as the word "create"."""
        _, client = await asyncio.get_running_loop().create_connection(lambda: cls(name), "127.0.0.1", port)
        await client.expect("create")
        return client

    def send(self, line: str) -> None:
        self._transport.write(line.encode() + b"\r\n")

    async def expect(self, pattern: str, patience: float = PATIENCE) -> re.Match[str]:
        """Read up to the first line that holds a regular expression. ConnectionError if the game hangs up first."""
        wanted, passed = re.compile(pattern), deque[str](maxlen=5)
        try:
            async with asyncio.timeout(patience):
                while True:
                    while self.unread:
                        passed.append(self.unread.popleft())
                        if found := wanted.search(passed[-1]):
                            return found
                    if self.closed:
                        raise ConnectionError(f"The game hung up on {self.name or 'a client'}.")
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise Failed(f"{self.name or 'A client'} waited for {pattern!r}, and last read {list(passed)}.") from None

    async def watch_for(self, pattern: str, last: str, patience: float = PATIENCE) -> None:
        """Read up to the line `last`, however much comes, and fail unless some line before it held `pattern`."""
        wanted, ending, seen = re.compile(pattern), re.compile(last), not pattern
        passed: deque[str] = deque(maxlen=5)

        def read(client: Client, line: str, at: float) -> None:
            nonlocal seen
            if ending.search(line):
                self.on_line = None
                self.unread.append(line)
                self._news.set()
            elif not seen:
                seen = bool(wanted.search(line))
                passed.append(line)

        self.on_line = read
        await self.expect(last, patience)
        if not seen:
            raise Failed(f"{self.name} was not answered with {pattern!r}, and last read {list(passed)}.")

    async def ask(self, line: str, pattern: str, patience: float = PATIENCE) -> re.Match[str]:
        """Forget what is unread, send a line and expect its answer."""
        self.unread.clear()
        self.send(line)
        return await self.expect(pattern, patience)

    def take_gmcp(self, wanted: bool) -> None:
        """Every option is declined at first. Ask for GMCP, or give it up again."""
        self._transport.write(bytes((_IAC, _DO if wanted else _DONT, _GMCP)))

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self._declined: set[bytes] = set()

    def connection_lost(self, error: Exception | None) -> None:
        self.closed = True
        self._news.set()

    def data_received(self, data: bytes) -> None:
        now = time.perf_counter()
        self.received += len(data)
        if self._stream or _IAC in data:
            data = self._without_commands(self._stream + data)
        whole, newline, self._text = (self._text + data).rpartition(b"\n")
        if not newline:
            return
        lines = _COLOR.sub(b"", whole).replace(b"\r", b"").decode(errors="replace").split("\n")
        for line in lines:
            if self.on_line:
                self.on_line(self, line, now)
            else:
                self.unread.append(line)
                self._news.set()

    def _without_commands(self, stream: bytes) -> bytes:
        """The text in the stream. A command that is cut short waits for its end."""
        text, place = [], 0
        while (start := stream.find(_IAC, place)) >= 0:
            text.append(stream[place:start])
            place = self._obey(stream, start)
            if place == start:
                self._stream = stream[start:]
                return b"".join(text)
        self._stream = b""
        return b"".join(text) + stream[place:]

    def _obey(self, stream: bytes, start: int) -> int:
        """Where the command at `start` ends, or `start` if it has not."""
        command = stream[start + 1 : start + 3]
        if not command or (command[0] >= _SB and command[0] != _IAC and len(command) < 2):
            return start
        if command[0] == _SB:
            end = stream.find(bytes((_IAC, _SE)), start + 2)
            if end >= 0 and command[1] == _GMCP:
                package, _, payload = stream[start + 3 : end].partition(b" ")
                self.newest[package] = payload
                self.packages += 1
            return end + 2 if end >= 0 else start
        if command[0] in (_WILL, _DO) and command not in self._declined:
            # Once only: the second WILL GMCP is the answer to take_gmcp.
            self._declined.add(command)
            self._transport.write(bytes((_IAC, _DONT if command[0] == _WILL else _WONT, command[1])))
        return start + (3 if _WILL <= command[0] <= _DONT else 2)
