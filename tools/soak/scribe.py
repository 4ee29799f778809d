"""A member of staff who writes without rest: posts, requests, awards and scenes, each with a mark of its own."""

import asyncio
import itertools
import re
from collections import deque
from contextlib import suppress
from typing import Literal, NamedTuple

from tools.bench.scratch import ScratchGame
from tools.bench.telnet import Client, Failed

NAME = "Scribe"
PATRONS = ("Dee", "Eve")
"""Each award is to both."""
MARK = re.compile(r"mark\d+x")
_PAUSE = 0.02
_PATIENCE = 120

Kind = Literal["post", "request", "award", "scene", "pose"]


class Receipt(NamedTuple):
    """Something that the game said was done."""

    kind: Kind
    mark: str


class _UnansweredError(Exception):
    """A kill came between a line and its answer. It may or may not have been stored."""


class Scribe:
    def __init__(self) -> None:
        self.receipts: list[Receipt] = []
        self.last_lines: deque[str] = deque(maxlen=8)
        self._marks = (f"mark{number}x" for number in itertools.count(1))
        self._scene = 0

    async def play(self, game: ScratchGame) -> None:
        """Until canceled."""
        while True:
            with suppress(OSError, Failed):
                client = await game.enter(NAME)
                try:
                    await self._keep_writing(client)
                finally:
                    client.close()
            await asyncio.sleep(0.5)

    async def _keep_writing(self, client: Client) -> None:
        while True:
            for number in (self._scene, self._scene + 1):  # One may have been left open, or begun unbeknown.
                await self._type(client, f"+scene/stop {number}", [])
            with suppress(_UnansweredError):
                while True:
                    await self._round(client)

    async def _round(self, client: Client) -> None:
        post = await self._write(client, "post", "+bbpost 2/A subject={}", r"That is post (\S+) ")
        await self._write(client, "post", f"+bbreply {post}={{}}", "That is (reply)")
        await self._write(client, "award", f"+xp/award {','.join(PATRONS)}=1/{{}}", "That is (awarded)")
        self._scene = int(await self._write(client, "scene", "+scene/new {}", r"This is scene (\d+)"))
        for _ in range(3):
            await self._write(client, "pose", ":writes {}", f"({NAME}) writes")
        await self._type(client, "+scene/stop", [])
        request = await self._write(client, "request", "+request {0}={0}", r"That is request (\d+)")
        await self._write(client, "request", f"+myjob/add {request}={{}}", "That is (added)")
        await self._write(client, "request", f"+job/complete {request}={{}}", "(completed)")

    async def _write(self, client: Client, kind: Kind, line: str, answer: str) -> str:
        mark, said = next(self._marks), list[str]()
        try:
            await self._type(client, line.format(mark), said)
        finally:  # An answer counts even if the connection was cut straight after it.
            if found := re.search(answer, "\n".join(said)):
                self.receipts.append(Receipt(kind, mark))
        if not found:
            raise _UnansweredError
        return found[1]

    async def _type(self, client: Client, line: str, said: list[str]) -> None:
        await asyncio.sleep(_PAUSE)
        client.send(line)
        end = next(self._marks)
        client.send(f"think {end}")
        while (heard := (await client.expect(".*", _PATIENCE))[0]) != end:
            said.append(heard)
            self.last_lines.append(heard)
