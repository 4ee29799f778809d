"""One fight, played over telnet. An attack counts only when everyone has read its result, and it is stored."""

import asyncio
import json
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from tools.bench import records
from tools.bench.games import Game, Skirmush
from tools.bench.telnet import PATIENCE, Client, Failed

MOST_UNHEALED = 1_000
"""Attacks in a fight of ten, after which its fighters must be healed so that none falls."""
EFFECTS = ("Smoldering/hurts 1 fire/999 rounds", "Cover/defense +1/armor +1", "Keen/rolls +1/damage +1/999 rounds")


class Bout(ABC):
    """Each fighter attacks the next in the list, so that in a round each attacks once and defends once."""

    result: re.Pattern[str]
    """Its groups are the whole sentence, the attacker and the target."""
    turn: str
    pause = 0.0
    """Before a defender answers."""

    def __init__(self, game: Game, clients: Sequence[Client]) -> None:
        self.game, self.clients = game, clients
        self.told: list[str] = []
        self._targets = dict(zip(clients, [*clients[1:], clients[0]], strict=True))
        self._next: Client | None = None
        self._untold: set[Client] = set()
        self._parties = ("", "")
        self._sentence = self._last_line = ""
        self._last_told = 0.0
        self._over: asyncio.Future[None] | None = None

    @abstractmethod
    async def begin(self) -> None: ...

    @abstractmethod
    async def end(self) -> None:
        """End the fight, and fail unless the database agrees with what was told."""

    def listen(self, first: Client) -> None:
        self._next = first
        for client in self.clients:
            client.on_line = self.hear

    def stop_listening(self) -> None:
        for client in self.clients:
            client.on_line = None

    async def command(self, line: str = "") -> None:
        """Have whoever's turn it is type a line, by default an attack, and wait for all that it sets off."""
        actor, self._next = self._next, None
        assert actor is not None
        self._parties, self._sentence = (actor.name, self._targets[actor].name), ""
        self._untold = set() if line else set(self.clients)
        self._over = asyncio.get_running_loop().create_future()
        actor.send(line or f"attack {self._parties[1]}")
        try:
            async with asyncio.timeout(PATIENCE):
                await self._over
        except TimeoutError:
            raise Failed(
                f"{self.game.label} did not finish {actor.name}'s turn: {len(self._untold)} were not told of it, "
                f"and the last line was {self._last_line!r}."
            ) from None

    async def attack(self) -> float:
        """The perf_counter() at which the last fighter read the result."""
        await self.command()
        self.told.append(self._sentence)
        return self._last_told

    async def play(self, most: int, until: float = float("inf")) -> int:
        """Attack back to back, and give how often."""
        count = 0
        while count < most and time.perf_counter() < until:
            await self.attack()
            count += 1
        return count

    def hear(self, client: Client, line: str, now: float) -> None:
        over, self._last_line = self._over, line
        if over is None or over.done():
            return
        if found := self.result.match(line):
            self._sentence = self._sentence or found[1]
            if client not in self._untold or found.groups() != (self._sentence, *self._parties):
                over.set_exception(Failed(f"{client.name} read {line!r}, which is not the attack that was made."))
                return
            self._untold.remove(client)
            self._last_told = now
        elif self.turn in line:
            self._next = client
        if self._next and not self._untold:
            over.set_result(None)


class SkirmushBout(Bout):
    game: Skirmush
    result = re.compile(r"\[Combat\] ((\w+) punches (\w+): -?\d+ against \3's .*)")
    turn = ": Your turn"

    def __init__(
        self,
        game: Skirmush,
        clients: Sequence[Client],
        *,
        gmcp: float = 0,
        asked: bool = False,
        effects: bool = False,
    ) -> None:
        """`gmcp` is the share of clients that take it. With `asked`, defenders type dodge: else an order defends."""
        super().__init__(game, clients)
        self.with_gmcp, self.asked, self.effects = clients[: round(gmcp * len(clients))], asked, effects
        self.id = self._dodges = 0

    async def heal(self) -> None:
        await self.game.order(*(f"+heal {client.name}=999/rest" for client in self.clients))
        await self._all_type("think Ready.", "^Ready")

    async def _all_type(self, line: str, answer: str) -> None:
        listeners = [client.on_line for client in self.clients]
        self.stop_listening()
        await asyncio.gather(*(client.ask(line, answer) for client in self.clients))
        for client, listener in zip(self.clients, listeners, strict=True):
            client.on_line = listener

    async def begin(self) -> None:
        await self.heal()
        if self.asked:
            await self._all_type("+defense ask", "defense ask")
        starter = self.clients[0]
        self.id = int((await starter.ask("+combat/start", r"starts fight (\d+)"))[1])
        for client in self.clients:
            await client.ask("+combat/join", f"{client.name} rolls initiative")
        if self.effects:
            await self.game.order(*(f"+effect {client.name}={each}" for client in self.clients for each in EFFECTS))
            await starter.ask("+effect", f"{self.clients[-1].name} +Keen")
        for client in self.with_gmcp:
            client.take_gmcp(True)
        await self._all_type("think Ready.", "^Ready")
        first = (await starter.ask("+combat", r"Waiting for (\w+)"))[1]
        await self._all_type("think Ready.", "^Ready")
        self._packages = [client.packages for client in self.with_gmcp]
        self.listen(next(client for client in self.clients if client.name == first))

    def hear(self, client: Client, line: str, now: float) -> None:
        if self.asked and "Type dodge" in line:
            self._dodges += 1
            asyncio.get_running_loop().call_later(self.pause, client.send, "dodge")
        else:
            super().hear(client, line, now)

    async def end(self) -> None:
        self.stop_listening()
        await self._all_type("think Ready.", "^Ready")
        self.check()
        await self.game.order(f"@tel/quiet {self.clients[0].name}", "+combat/stop", "@tel/quiet #2")
        await self.clients[0].expect(f"ends fight {self.id}")
        for client in self.with_gmcp:
            client.take_gmcp(False)
        if self.asked:
            await self._all_type("+defense best", "defense best")

    def check(self) -> None:
        if records.attacks(self.game.database, self.id) != self.told:
            raise Failed(f"The journal of fight {self.id} does not hold the {len(self.told)} attacks that were told.")
        if self.asked and self._dodges != len(self.told):
            raise Failed(f"Of {len(self.told)} attacks in fight {self.id}, {self._dodges} asked for a defense.")
        step = records.last_step(self.game.database, self.id)
        for client, before in zip(self.with_gmcp, self._packages, strict=True):
            state = json.loads(client.newest.get(b"Combat.State", b"{}"))
            whole = state.get("step") == step and len(state["fighters"]) == len(self.clients)
            if not whole or client.packages - before < len(self.told):
                raise Failed(f"{client.name} was not sent the state of fight {self.id} after each attack.")


class StockBout(Bout):
    result = re.compile(r"((\w+)(?: hits|'s attack misses) (\w+).*)")
    turn = "It's your turn!"

    def _hit_points(self) -> int:
        return records.stock_hit_points(self.game.database, [client.name for client in self.clients])

    async def begin(self) -> None:
        self._before = self._hit_points()
        first = (await self.clients[0].ask("fight", r"Turn order is: (\w+)"))[1]
        actor = next(client for client in self.clients if client.name == first)
        await actor.expect(self.turn)
        self.listen(actor)

    async def end(self) -> None:
        for _ in self.clients[1:]:
            await self.command("disengage")
        self.stop_listening()
        assert self._next is not None
        await self._next.ask("disengage", "Combat is over")
        await self._next.ask("look", r"^Ring \d")
        damage = sum(int(found[1]) for line in self.told if (found := re.search(r"for (\d+) damage", line)))
        if self._before - self._hit_points() != damage:
            raise Failed(f"Stock Evennia told of {damage} damage, and stored {self._before - self._hit_points()}.")


def bout(game: Game, clients: Sequence[Client], **ways: Any) -> Bout:
    return SkirmushBout(game, clients, **ways) if isinstance(game, Skirmush) else StockBout(game, clients)
