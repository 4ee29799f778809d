"""The kinds of load. Each function is one run on one game, and gives its measures. Times are in milliseconds."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from random import Random
from statistics import median

from tools.bench import records
from tools.bench.bouts import MOST_UNHEALED, Bout, SkirmushBout, bout
from tools.bench.figures import percentile
from tools.bench.games import ROOM_SIZE, Game, Skirmush, names_in, room_name
from tools.bench.scratch import OWNER
from tools.bench.telnet import Client

Measures = dict[str, float]

PAUSE = 0.1
"""Between paced commands: long enough for the last one's delayed acknowledgments to have gone."""
SIMULATED_RUNS = 1_000
_LONGEST_SIMULATION = 330


@asynccontextmanager
async def fighting(game: Game, rooms: Sequence[int], **ways: float) -> AsyncIterator[list[Bout]]:
    """A fight in each room, with one round played so that caches are warm."""
    bouts = [bout(game, await game.room(room), **ways) for room in rooms]
    await asyncio.gather(*(each.begin() for each in bouts))
    await asyncio.gather(*(each.play(ROOM_SIZE) for each in bouts))
    await game.rest()
    yield bouts
    await asyncio.gather(*(each.end() for each in bouts))
    await game.rest()


async def back_to_back(bouts: Sequence[Bout], seconds: float, most: int = MOST_UNHEALED) -> Measures:
    """Each fight attacks again as soon as its last attack has been told."""
    game, clients = bouts[0].game, [client for each in bouts for client in each.clients]
    size, received = records.size(game.database), sum(client.received for client in clients)
    cpu, started = game.cpu_seconds(), time.perf_counter()
    attacks = sum(await asyncio.gather(*(each.play(most, started + seconds) for each in bouts)))
    elapsed, cpu = time.perf_counter() - started, game.cpu_seconds() - cpu
    return {
        "cpu": 1000 * cpu / attacks,
        "time": 1000 * elapsed / attacks,
        "rate": attacks / elapsed,
        "stored": (records.size(game.database) - size) / attacks,
        "sent": (sum(client.received for client in clients) - received) / attacks / len(bouts[0].clients),
    }


async def flat_out(game: Game, fights: int, seconds: float, **ways: float) -> Measures:
    async with fighting(game, range(fights), **ways) as bouts:
        return await back_to_back(bouts, seconds)


async def paced(game: Game, seconds: float, **ways: float) -> Measures:
    """Each command wakes a game that has gone idle, and costs more for it. What it spends while idle counts too."""
    async with fighting(game, [0], **ways) as (fight,):
        return await at_a_typists_pace(fight, seconds)


async def at_a_typists_pace(fight: Bout, seconds: float) -> Measures:
    delays: list[float] = []
    fight.pause, cpu, until = PAUSE, fight.game.cpu_seconds(), time.perf_counter() + seconds
    while (sent := time.perf_counter()) < until:
        delays.append(1000 * (await fight.attack() - sent))
        await asyncio.sleep(PAUSE)
    return {"delay": median(delays), "cpu": 1000 * (fight.game.cpu_seconds() - cpu) / len(delays)}


async def thinking(game: Game, seconds: float) -> Measures:
    """The least that a paced line can cost: it stores nothing, and answers one person."""
    client, count = (await game.room(0))[0], max(1, round(seconds / PAUSE))
    await game.rest()
    cpu = game.cpu_seconds()
    for _ in range(count):
        await client.ask("think Nothing.", "^Nothing")
        await asyncio.sleep(PAUSE)
    return {"cpu": 1000 * (game.cpu_seconds() - cpu) / count}


async def busy_evening(game: Game, fights: int, seconds: float, **ways: float) -> Measures:
    """Each fight attacks at a random moment of each second. A delay counts from then, even if the game is behind."""
    delays: list[float] = []

    async def play(fight: Bout, moments: Random) -> None:
        for second in range(max(1, round(seconds))):
            due = started + second + moments.random()
            await asyncio.sleep(due - time.perf_counter())
            delays.append(1000 * (await fight.attack() - due))

    async with fighting(game, range(fights), **ways) as bouts:
        started = time.perf_counter()
        await asyncio.gather(*(play(fight, Random(number)) for number, fight in enumerate(bouts)))
        return {"p99": percentile(delays, 0.99), "median": median(delays), "memory": game.megabytes()}


async def melee(game: Skirmush, rooms: int, seconds: float, *, gmcp: bool) -> Measures:
    """The players of several rooms, in one fight in the first."""
    clients = [client for room in range(rooms) for client in await game.room(room)]
    visitors = [(name, room) for room in range(1, rooms) for name in names_in(room)]
    await game.order(*(f"@tel/quiet {name}={room_name(0)}" for name, _ in visitors))
    fight = SkirmushBout(game, clients, gmcp=gmcp)
    await fight.begin()
    await fight.play(ROOM_SIZE)
    await game.rest()
    measures = await back_to_back([fight], seconds)
    await fight.end()
    await game.order(*(f"@tel/quiet {name}={room_name(room)}" for name, room in visitors))
    return measures


async def whole_fight(game: Skirmush, attacks: int) -> Measures:
    """From healing the fighters to settling their wounds, with a look at the list of fights."""
    clients = await game.room(0)
    await game.player(OWNER)
    await game.rest()
    fight, started = SkirmushBout(game, clients), time.perf_counter()
    await fight.begin()
    measures = await back_to_back([fight], float("inf"), attacks)
    await fight.end()
    await clients[0].ask("+combat/list", f"^{fight.id} ")
    return measures | {"whole": 1000 * (time.perf_counter() - started)}


async def looking_on(bystander: Client, meanwhile: Awaitable[object]) -> Measures:
    """How long `look` takes, typed again and again until something else is done."""
    work, delays = asyncio.ensure_future(meanwhile), list[float]()
    while not (delays and work.done()):
        sent = time.perf_counter()
        await bystander.ask("look", r"^Ring \d", _LONGEST_SIMULATION)
        delays.append(1000 * (time.perf_counter() - sent))
        await asyncio.wait([work], timeout=PAUSE / 5)
    await work
    return {"median": median(delays), "slowest": max(delays)}


async def rush(game: Game, rooms: Sequence[int]) -> Measures:
    """The players of some rooms all connect and log in at once, and then leave."""
    bystander = (await game.room(0))[0]
    await game.rest()
    started = time.perf_counter()
    arrivals = asyncio.gather(*(game.log_in(name) for room in rooms for name in names_in(room)))
    measures = await looking_on(bystander, arrivals)
    measures["all in"] = time.perf_counter() - started
    for client in arrivals.result():
        client.close()
    await asyncio.sleep(PAUSE)
    await game.rest()
    return measures


async def simulation(game: Skirmush, ruleset: str, five: str, eight: str) -> Measures:
    """The owner types +combat/simulate, while a player in another room goes on typing."""
    bystander, owner = (await game.room(0))[0], await game.player(OWNER)
    await game.order(f"+combat/start {ruleset} mock")
    for count, template, name in ((5, five, "Hero"), (8, eight, "Foe")):
        await owner.ask(f"+combat/add {count} {template}={name}", f"{name}{count}")
    await game.rest()
    started = time.perf_counter()
    report = re.escape(f"Simulation: {SIMULATED_RUNS:,} runs")
    measures = await looking_on(bystander, owner.ask(f"+combat/simulate {SIMULATED_RUNS}", report, _LONGEST_SIMULATION))
    measures["seconds"] = time.perf_counter() - started
    await owner.ask("+combat/stop", "ends fight")
    return measures
