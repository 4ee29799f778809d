"""The website under load, while people play."""

import asyncio
import itertools
import time
from collections.abc import Sequence

from tools.bench import loads
from tools.bench.games import Skirmush
from tools.bench.loads import Measures
from tools.bench.telnet import Failed

VISITORS, ABANDONED = 20, 200
PAGES = ("/", "/fights/", "/fights/1/", "/characters/", "/boards/", "/scenes/", "/rules/cinematic/")


async def _ask(game: Skirmush, path: str) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    reader, writer = await asyncio.open_connection("127.0.0.1", game.port + 1)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n".encode())
    return reader, writer


async def _fetch(game: Skirmush, path: str) -> None:
    reader, writer = await _ask(game, path)
    page = await reader.read()
    writer.close()
    if not page.startswith(b"HTTP/1.1 200"):
        raise Failed(f"{path} was answered with {page[:40]!r}.")


async def beside_a_fight(game: Skirmush, seconds: float, visitors: int, *, fresh: bool = False) -> Measures:
    """Each visitor asks for a page as soon as they have the last. `fresh` makes each address one that no copy has."""
    asked = itertools.count()

    async def browse(pages: Sequence[str]) -> None:
        for path in itertools.cycle(pages):
            number = next(asked)
            await _fetch(game, f"{path}?{number}" if fresh else path)

    async with loads.fighting(game, [0]) as (fight,):
        starts = (number % len(PAGES) for number in range(visitors))
        browsing = [asyncio.create_task(browse(PAGES[start:] + PAGES[:start])) for start in starts]
        measures = await loads.at_a_typists_pace(fight, seconds)
        for task in browsing:
            if task.done():
                task.result()
            task.cancel()
    return measures | {"pages": next(asked) / seconds}


async def after_leavers(game: Skirmush) -> Measures:
    """Many ask for the front page and hang up. Then one asks, and stays."""
    await game.rest()
    cpu = game.cpu_seconds()
    for number in range(ABANDONED):
        _, writer = await _ask(game, f"/?{number}")
        writer.close()
    began = time.perf_counter()
    await _fetch(game, "/")
    wait = time.perf_counter() - began
    await game.rest()
    return {"cpu": 1000 * (game.cpu_seconds() - cpu), "wait": 1000 * wait}
