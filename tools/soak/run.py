"""The soak's load and its kills: a room for each ruleset, with a referee and three fighters who never rest.

Beside them a scribe posts, makes requests, awards experience and plays scenes.
"""

import asyncio
import signal
import statistics
import time
from collections import Counter
from collections.abc import Callable
from random import Random

from server import presence
from server.cli import logs, stopping
from tools.bench.scratch import OWNER, PASSWORD, ScratchGame
from tools.bench.telnet import Failed
from tools.soak.players import Player, Referee, Sighting
from tools.soak.scribe import NAME, PATRONS, Scribe
from world.rulesets.registry import rulesets

FIGHTERS = ("Ann", "Bob", "Cyd")
PATIENCE = 120
_LONGEST_LULL = 1.0
_VICTIMS: dict[tuple[presence.Role, ...], int] = {("server",): 6, ("portal",): 3, ("server", "portal"): 1}
"""With their weights."""


class Run:
    def __init__(self, game: ScratchGame, seed: int) -> None:
        self.game = game
        self.random = Random(seed)
        self.rooms: list[list[Player]] = []
        for key in rulesets(()):
            names = [f"{name}-{key}" for name in FIGHTERS]
            self.rooms.append([Referee(f"Ref-{key}", seed, key, names), *(Player(name, seed) for name in names)])
        self.staff = [referee.name for referee, *_ in self.rooms]
        self.scribe = Scribe()
        self.kills: Counter[str] = Counter()
        self.outages: list[float] = []

    async def play(self, kills: int) -> None:
        await self._furnish()
        playing = [asyncio.create_task(player.play(self.game.port)) for room in self.rooms for player in room]
        playing.append(asyncio.create_task(self.scribe.play(self.game)))
        try:
            await self._every_fight_moves(playing)
            for number in range(1, kills + 1):
                await asyncio.sleep(self.random.uniform(0, _LONGEST_LULL))
                victims = await self._kill()
                await self._every_fight_moves(playing)
                print(f"Kill {number} of {kills}: {victims}. Back in {self.outages[-1]:.1f} s.")
        finally:
            for task in playing:
                task.cancel()

    async def _furnish(self) -> None:
        owner = await self.game.enter(OWNER)
        for name in (NAME, *PATRONS):
            owner.send(f"@pcreate {name}={PASSWORD}")
        owner.send(f"@perm/account {NAME}=Admin")
        for number, room in enumerate(self.rooms):
            owner.send(f"@dig Ring {number}=ring{number}")
            for player in room:
                owner.send(f"@pcreate {player.name}={PASSWORD}")
            owner.send(f"@perm/account {room[0].name}=Admin")
            await owner.ask("think Built.", "^Built")
            for player in room:
                client = await self.game.enter(player.name)
                await client.ask(f"ring{number}", f"Ring {number}")
                client.close()
        owner.close()

    async def _kill(self) -> str:
        (roles,) = self.random.choices(list(_VICTIMS), list(_VICTIMS.values()))
        old, began = self.game.pid("server"), time.monotonic()
        for role in roles:
            if not stopping.send_signal(self.game.home, role, signal.SIGKILL):
                raise Failed(f"The {role} had ended by itself.")

        def is_back() -> bool:
            # So many crashes in a row would earn a pause before each start.
            stopping.send_signal(self.game.home, "supervisor", signal.SIGUSR1)
            return presence.is_ready(self.game.home) and self.game.pid("server") != old

        await _until(is_back, "come back")
        self.outages.append(time.monotonic() - began)
        self.kills[victims := " and ".join(roles)] += 1
        return victims

    async def _every_fight_moves(self, playing: list[asyncio.Task[None]]) -> None:
        """Wait until everyone has been told of a new step, so that no kill finds the game idle."""
        seen = {player: len(player.sightings) for room in self.rooms for player in room}
        written = len(self.scribe.receipts)

        def has_moved() -> bool:
            for task in filter(asyncio.Task.done, playing):
                task.result()
            for player, count in list(seen.items()):
                if any(sighting.text for sighting in player.sightings[count:]):
                    del seen[player]
            return not seen and len(self.scribe.receipts) > written

        try:
            await _until(has_moved, "go on")
        except Failed as failure:
            name, last = next(((each.name, each.last_lines) for each in seen), (NAME, self.scribe.last_lines))
            lines = [f"{failure} {name} last read:", *last]
            raise Failed("\n".join([*lines, logs.last_error(self.game.home, "server")])) from None

    def sightings(self) -> list[Sighting]:
        return [sighting for room in self.rooms for player in room for sighting in player.sightings]

    def summary(self) -> str:
        kills = ", ".join(f"{victims} {count}" for victims, count in self.kills.most_common())
        kinds = Counter(receipt.kind for receipt in self.scribe.receipts)
        written = ", ".join(f"{kind}s {count:,}" for kind, count in sorted(kinds.items()))
        return (
            f"Kills: {kills}. Back in {statistics.median(self.outages):.1f} s (median), {max(self.outages):.1f} s at"
            f" worst.\n{sum(map(len, self.rooms))} players were shown a step {len(self.sightings()):,} times."
            f"\nAcknowledged to the writer: {written}."
        )


async def _until(condition: Callable[[], bool], doing: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise Failed(f"The game did not {doing} within {PATIENCE} seconds.")
        await asyncio.sleep(0.05)
