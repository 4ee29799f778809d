"""Players who fight at random, come back when they are dropped, and note every step that they are shown."""

import asyncio
import json
import re
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from tools.bench.scratch import PASSWORD
from tools.bench.telnet import Client
from tools.soak import scribe

LONGEST_FIGHT = 120
"""In steps. Short fights settle wounds often."""
_RESTARTED = "The game has restarted"
_QUIET_SECONDS = 0.5
_AFTER_A_PACKAGE = re.compile(rb"(?<=\xff\xf0)")

State = dict[str, Any]
"""A Combat.State."""


class Sighting(NamedTuple):
    """A step as a player was shown it."""

    player: str
    fight: int
    step: int
    waiting: list[str]
    text: str | None
    """None if the player was only catching up, and was not told the step's story."""


class _Connection(Client):
    """Pairs each Combat.State with the text that came before it."""

    def __init__(self, player: "Player") -> None:
        super().__init__(player.name)
        self.player = player
        self.state: State | None = None
        self.is_welcomed = self.is_answered = self.is_quiet = False
        self.on_line = lambda _client, line, _time: self._read(line)

    def data_received(self, data: bytes) -> None:
        before = self.state
        for piece in _AFTER_A_PACKAGE.split(data):
            super().data_received(piece)
            if payload := self.newest.pop(b"Combat.State", None):
                self._note(json.loads(payload))
        if self.state and self.state is not before:
            self.move()

    def _read(self, line: str) -> None:
        if scribe.NAME in line:  # News of a post or a request is no answer to a move.
            return
        self.is_answered, self.is_quiet = True, False
        self.unread.append(line)
        self.player.last_lines.append(line)
        if not self.is_welcomed and "create" in line:
            self.is_welcomed = True
            self.take_gmcp(True)
            self.send(f"connect {self.name} {PASSWORD}")
        if _RESTARTED in line:
            self.state = None

    def _note(self, state: State) -> None:
        text = "\n".join(self.unread) if self.state else None
        self.player.sightings.append(Sighting(self.name, state["id"], state["step"], state["waiting"], text))
        self.unread.clear()
        self.state, self.is_answered, self.is_quiet = state, True, False

    def move(self) -> None:
        for line in self.player.moves(self.state) if self.is_welcomed else ():
            self.is_answered = False
            self.send(line)


class Player:
    def __init__(self, name: str, seed: int) -> None:
        self.name = name
        self.random = Random(f"{seed} {name}")
        self.sightings: list[Sighting] = []
        self.last_lines: deque[str] = deque(maxlen=8)

    def moves(self, state: State | None) -> Sequence[str]:
        """What to type, given the fight as last shown."""
        if state is None or state["status"] != "active":
            return ()
        if not state["you"]["name"]:
            return ["+combat/join"]
        if not state["prompt"] or state["decided"]:
            return ()
        if self.random.random() < 0.03:
            return ["+combat/leave"]
        choices = state["prompt"]["choices"]
        aimed = [choice for choice in choices if choice.get("target")]
        return [self.random.choice(aimed if aimed and self.random.random() < 0.7 else choices)["pinned"]]

    async def play(self, port: int) -> None:
        """Until canceled."""
        while True:
            with suppress(OSError):
                transport, connection = await asyncio.get_running_loop().create_connection(
                    lambda: _Connection(self), "127.0.0.1", port
                )
                try:
                    await self._keep_trying(connection)
                finally:
                    transport.close()
            await asyncio.sleep(_QUIET_SECONDS)

    async def _keep_trying(self, connection: _Connection) -> None:
        """Move again after a refusal, but pile no lines up while the server is away."""
        while not connection.closed:
            if connection.is_quiet and connection.is_answered:
                connection.move()
            connection.is_quiet = True
            await asyncio.sleep(_QUIET_SECONDS)


class Referee(Player):
    """A member of staff who runs one fight after another, and sometimes takes things back."""

    def __init__(self, name: str, seed: int, ruleset: str, fighters: Sequence[str]) -> None:
        super().__init__(name, seed)
        self.opening = [*(f"+heal/{ruleset} {fighter}=all" for fighter in fighters), f"+combat/start {ruleset}"]

    def moves(self, state: State | None) -> Sequence[str]:
        luck = self.random.random()
        if state is None or state["status"] == "ended":
            return [f"+combat/reopen {state['id']}"] if state and luck < 0.2 else self.opening
        if state["decided"] or state["step"] > LONGEST_FIGHT:
            return ["+combat/stop"]
        return ["+combat/undo"] if luck < 0.02 else ()
