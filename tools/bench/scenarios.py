"""What is compared with what, and the targets. They run in this order, in which the crowd only grows."""

import asyncio
import shutil
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from tools.bench import archives, hogging, loads, records, scene_archives, visitors
from tools.bench.bouts import MOST_UNHEALED, SkirmushBout
from tools.bench.figures import Figure, Samples, Target, interleaved
from tools.bench.games import Game, QuickStock, Skirmush, Stock
from tools.bench.scratch import OWNER
from tools.bench.telnet import Failed
from world.core.leaves import ROWS_A_PAGE

G = TypeVar("G", bound=Game)

OURS, GMCP, ASKED, STOCK = "Skirmush", "  with GMCP", "  defense typed", "stock"
AS_FAST = Target(1.1)
"""Two runs of the same thing differ by this much."""
ENCOUNTERS = {
    "cinematic": ("hero", "demon"),
    "jiffy": ("adventurer", "thug"),
    "horror": ("investigator", "cultist"),
    "horizon": ("adventurer", "skeleton"),
    "immortals": ("wanderer", "thug"),
}
"""Templates for the five and the eight, picked for a close or a long fight."""
_ARCHIVED_FIGHTS = 10_000
_ARCHIVE_BYTES = 1_000_000_000


@dataclass
class Bench:
    """The games of one benchmark. Each starts when it is first needed, and stops when `stack` is closed."""

    stack: ExitStack
    folder: Path
    ports: Iterator[int]
    rooms: int
    runs: int
    seconds: float

    def started(self, kind: Callable[[Path, int, int], G], name: str, rooms: int, stack: ExitStack) -> G:
        game = kind(self.folder / name, next(self.ports), rooms)
        stack.callback(game.stop)
        game.build()
        game.start()
        return game

    @cached_property
    def ours(self) -> Skirmush:
        return self.started(Skirmush, "skirmush", self.rooms, self.stack)

    @cached_property
    def stock(self) -> Stock:
        return self.started(QuickStock, "stock", self.rooms, self.stack)


async def real(bench: Bench) -> list[Figure]:
    """Stock has neither typed defenses nor GMCP, so its side is the same as in `paced`."""
    ours = partial(loads.paced, bench.ours, bench.seconds, asked=True, gmcp=0.5)
    taken = await interleaved(bench.runs, {OURS: ours, STOCK: partial(loads.paced, bench.stock, bench.seconds)})
    return [Figure("CPU an attack in real play: paced, defense typed, GMCP for half", "ms", taken["cpu"], Target(0.2))]


async def attack(bench: Bench) -> list[Figure]:
    ours = partial(loads.flat_out, bench.ours, 1, bench.seconds)
    stock = partial(loads.flat_out, bench.stock, 1, bench.seconds)
    sides = {OURS: ours, STOCK: stock, GMCP: partial(ours, gmcp=True), ASKED: partial(ours, asked=True)}
    taken = await interleaved(bench.runs, sides)
    return [
        Figure("CPU an attack, fight of 10", "ms", taken["cpu"], Target(0.2)),
        Figure("Sent to each player, an attack", "bytes", taken["sent"], compared=False),
        Figure("Stored a step", "bytes", {OURS: taken["stored"][OURS]}, Target(1000, sides=[OURS])),
    ]


async def effects(bench: Bench) -> list[Figure]:
    plain = partial(loads.flat_out, bench.ours, 1, bench.seconds)
    taken = await interleaved(bench.runs, {"three effects each": partial(plain, effects=True), "none": plain})
    return [Figure("CPU an attack in a fight of 10, by its effects", "ms", taken["cpu"], Target(1.3))]


async def paced(bench: Bench) -> list[Figure]:
    sides = {game.label: partial(loads.paced, game, bench.seconds) for game in (bench.ours, bench.stock)}
    sides["  a bare think"] = partial(loads.thinking, bench.ours, bench.seconds)
    taken = await interleaved(bench.runs, sides)
    return [
        Figure("CPU an attack, paced", "ms", taken["cpu"], Target(0.1)),
        Figure("Command to last recipient, paced", "ms", taken["delay"], Target(0.333)),
    ]


async def website(bench: Bench) -> list[Figure]:
    alone = partial(visitors.beside_a_fight, bench.ours, bench.seconds, 0)
    busy = partial(visitors.beside_a_fight, bench.ours, bench.seconds, visitors.VISITORS)
    await alone()  # So that there is a fight to show.
    sides = {"20 on new pages": partial(busy, fresh=True), "no visitors": alone, "20 on the same pages": busy}
    taken = await interleaved(bench.runs, sides)
    left = await interleaved(bench.runs, {OURS: partial(visitors.after_leavers, bench.ours)})
    del taken["pages"]["no visitors"]
    return [
        Figure("Command to last recipient, paced, by the website's visitors", "ms", taken["delay"], Target(2)),
        Figure("Pages a second meanwhile", "", taken["pages"], compared=False),
        Figure(f"CPU for {visitors.ABANDONED} requests whose visitors have left", "ms", left["cpu"]),
        Figure("The front page, asked for straight after them", "ms", left["wait"]),
    ]


async def simulate(bench: Bench) -> list[Figure]:
    bystander = (await bench.ours.room(0))[0]
    sides = {"no simulation": lambda: loads.looking_on(bystander, asyncio.sleep(bench.seconds))}
    sides |= {key: partial(loads.simulation, bench.ours, key, *foes) for key, foes in ENCOUNTERS.items()}
    taken = await interleaved(min(bench.runs, 3), sides)
    title = f"{loads.SIMULATED_RUNS:,} simulated runs of five against eight"
    return [
        Figure(title, "s", taken["seconds"], Target(20, sides=list(ENCOUNTERS)), compared=False),
        Figure("A bystander's command meanwhile, median", "ms", taken["median"], compared=False),
        Figure("A bystander's command meanwhile, slowest", "ms", taken["slowest"], compared=False),
    ]


async def logins(bench: Bench) -> list[Figure]:
    with ExitStack() as stack:
        games = (bench.ours, bench.started(Stock, "hashing", 3, stack))
        taken = await interleaved(bench.runs, {game.label: partial(loads.rush, game, [1, 2]) for game in games})
    ours, stock = (records.hash_kinds(game.database) for game in games)
    if ours != stock:
        raise Failed(f"The passwords are not hashed alike: {ours} here, and {stock} in stock Evennia.")
    return [
        Figure("A bystander's slowest command while 20 log in", "ms", taken["slowest"], Target(50, sides=[OURS])),
        Figure(f"Until all 20 are in ({', '.join(ours)})", "s", taken["all in"]),
    ]


async def long_fight(bench: Bench) -> list[Figure]:
    game = bench.ours
    old = SkirmushBout(game, await game.room(1))
    await old.begin()
    while len(old.told) < 5_000:
        await old.play(MOST_UNHEALED)
        await old.heal()

    async def late() -> loads.Measures:
        await old.heal()
        await game.rest()
        return await loads.back_to_back([old], bench.seconds, 200)

    async def early() -> loads.Measures:
        async with loads.fighting(game, [0]) as (new,):
            await new.play(28)  # With the start, the joins and the first round, that makes 49 steps.
            await game.rest()
            return await loads.back_to_back([new], bench.seconds, 200)

    taken = await interleaved(bench.runs, {"from step 5,000": late, "from step 50": early})
    await old.end()
    return [Figure("Time an attack, late and early in a fight", "ms", taken["time"], AS_FAST)]


async def archive(bench: Bench) -> list[Figure]:
    if shutil.disk_usage(bench.folder).free < _ARCHIVE_BYTES:
        raise Failed(f"The archive scenario needs 1 GB free in {bench.folder.parent}. Name another with --folder.")
    with ExitStack() as stack:
        full, empty = (bench.started(Skirmush, name, 1, stack) for name in ("full", "empty"))
        await loads.whole_fight(full, 10)
        full.hang_up()
        full.stop()
        records.repeat_first_fight(full.database, _ARCHIVED_FIGHTS)
        full.start()
        sides = {f"{records.fights(full.database):,} fights": full, "none": empty}
        runs = {side: partial(loads.whole_fight, game, 200) for side, game in sides.items()}
        await interleaved(1, runs)
        taken = await interleaved(bench.runs, runs)
        for game in sides.values():
            game.hang_up()
    return [
        Figure("Time an attack, by the fights in the database", "ms", taken["time"], AS_FAST),
        Figure("Time a whole fight of 200 attacks, likewise", "ms", taken["whole"], AS_FAST),
    ]


def _own_game(bench: Bench, stack: ExitStack, folder: str, fill: Callable[[Skirmush], None] | None) -> Skirmush:
    game = archives.QuickSkirmush(bench.folder / folder, next(bench.ports), 1)
    stack.callback(game.stop)
    stack.callback(game.hang_up)
    game.build()
    if fill:
        fill(game)
    game.start()
    return game


async def scenes(bench: Bench) -> list[Figure]:
    sizes = {f"{scene_archives.SCENES:,} scenes": scene_archives.SCENES, "a page of them": ROWS_A_PAGE + 1, "none": 0}
    with ExitStack() as stack:
        games = {
            side: _own_game(bench, stack, f"scenes{size}", partial(scene_archives.fill, scenes=size))
            for side, size in sizes.items()
        }
        runs = {
            side: partial(scene_archives.costs, game, archives.browser_of(game, OWNER)) for side, game in games.items()
        }
        await interleaved(1, runs)
        taken, full = await interleaved(bench.runs, runs), next(iter(games.values()))
        searches = {
            name: partial(scene_archives.searching, full, word) for name, word in scene_archives.SEARCHES.items()
        }
        searched = await interleaved(bench.runs, searches)
    return [
        *(Figure(f"CPU for {name}, by the scenes stored", "ms", each, Target(1.2)) for name, each in taken.items()),
        Figure("A search of a million lines", "ms", searched["search"], compared=False),
        Figure(
            "A bystander's longest wait meanwhile", "ms", searched["bystander"], Target(50, sides=list(searches)), False
        ),
    ]


async def community(bench: Bench) -> list[Figure]:
    """A list that has a page of rows to show costs more than an empty one, so the new game has that many."""
    sizes = {
        f"{archives.POSTS:,} and {archives.REQUESTS:,}": (archives.POSTS, archives.REQUESTS),
        "a page of each": (3 * (ROWS_A_PAGE + 1), 2 * (ROWS_A_PAGE + 1)),
        "none": None,
    }
    with ExitStack() as stack:
        runs = {}
        for place, (side, size) in enumerate(sizes.items()):
            fill = partial(archives.fill_community, posts=size[0], requests=size[1]) if size else None
            game = _own_game(bench, stack, f"community{place}", fill)
            runs[side] = partial(archives.community_costs, game, archives.browser_of(game, OWNER))
        await interleaved(1, runs)
        taken = await interleaved(bench.runs, runs)
    return [
        Figure(f"CPU for {name}, by the posts and requests stored", "ms", each, Target(1.2))
        for name, each in taken.items()
    ]


async def melee(bench: Bench) -> list[Figure]:
    figures = []
    for gmcp, clients in ((False, ""), (True, ", all with GMCP")):
        run = partial(loads.melee, bench.ours, seconds=bench.seconds, gmcp=gmcp)
        taken = await interleaved(bench.runs, {"fight of 100": partial(run, 10), "fight of 10": partial(run, 1)})
        figures.append(Figure(f"CPU an attack, by the size of the fight{clients}", "ms", taken["cpu"], Target(10)))
    return figures


async def throughput(bench: Bench) -> list[Figure]:
    ours, stock = (partial(loads.flat_out, game, 20, bench.seconds) for game in (bench.ours, bench.stock))
    taken = await interleaved(bench.runs, {OURS: ours, STOCK: stock, GMCP: partial(ours, gmcp=True)})
    return [Figure("Attacks a second, 20 fights of 10", "", taken["rate"], Target(5, at_least=True))]


async def crowd(bench: Bench) -> list[Figure]:
    """Without stock Evennia: the targets are absolute, and it takes many minutes to seat so many."""
    ours = partial(loads.busy_evening, bench.ours, 100, 4 * bench.seconds)
    taken = await interleaved(min(bench.runs, 3), {OURS: ours, GMCP: partial(ours, gmcp=True)})
    title = "1,000 connected, 100 fights, an attack a second in each"
    return [
        Figure(f"{title}: p99", "ms", taken["p99"], Target(50, sides=[OURS, GMCP]), compared=False),
        Figure(f"{title}: median", "ms", taken["median"], compared=False),
        Figure(f"{title}: memory", "MB", taken["memory"], Target(400, sides=[OURS, GMCP]), compared=False),
    ]


async def limits(bench: Bench) -> list[Figure]:
    game, figures = bench.ours, []
    for room in range(SCENARIOS["limits"].rooms):
        await game.room(room)
    for title, setting in hogging.SETTINGS.items():
        waits: Samples = {}
        for _ in range(min(bench.runs, 3)):
            for name, wait in (await hogging.waits(game, setting)).items():
                waits.setdefault(name, []).append(wait)
        figures.append(
            Figure(f"A bystander's longest wait: {title}", "ms", waits, Target(50, sides=list(waits)), False)
        )
    return figures


class Scenario(NamedTuple):
    run: Callable[[Bench], Awaitable[list[Figure]]]
    rooms: int
    summary: str


SCENARIOS = {
    "real": Scenario(real, 1, "CPU an attack as people play: with pauses, defenses typed, and GMCP for half"),
    "attack": Scenario(attack, 1, "CPU, bytes sent and bytes stored for an attack in a fight of 10"),
    "effects": Scenario(effects, 1, "a fight of 10 with three effects on everyone, against a plain one"),
    "paced": Scenario(paced, 1, "CPU and delay of an attack, with pauses between commands"),
    "website": Scenario(website, 1, "a fight while 20 visitors browse without rest, and requests that are abandoned"),
    "simulate": Scenario(simulate, 1, "the simulator in each ruleset, and a bystander meanwhile"),
    "logins": Scenario(logins, 3, "a bystander while 20 people log in"),
    "long": Scenario(long_fight, 2, "step 5,000 of a fight against step 50"),
    "archive": Scenario(archive, 1, "a database of 10,000 fights against an empty one"),
    "community": Scenario(community, 1, "login and listings with 50,000 posts and 10,000 requests, against a new game"),
    "scenes": Scenario(scenes, 1, "a pose, a list, a page and a search with a million lines, against a new game"),
    "melee": Scenario(melee, 10, "a fight of 100 against a fight of 10"),
    "throughput": Scenario(throughput, 20, "attacks a second in 20 fights of 10"),
    "limits": Scenario(limits, 50, "a bystander while one player types the heaviest commands that the limits allow"),
    "crowd": Scenario(crowd, 100, "delay and memory with 1,000 connected in 100 fights"),
}
