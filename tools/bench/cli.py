"""`skirmush bench`: this game against stock Evennia, on loopback."""

import argparse
import asyncio
import os
import platform
import re
import resource
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path

from tools.bench import scratch
from tools.bench.games import ROOM_SIZE
from tools.bench.scenarios import SCENARIOS, Bench
from tools.bench.telnet import Failed
from world.core.errors import Refused
from world.core.matching import match, number

_GAMES = 10
_SPARE_FILES = 200


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="skirmush bench",
        description="Measure a scratch game against stock Evennia with its tb_basic contrib. No real game is touched.",
        epilog="scenarios:\n" + "\n".join(f"  {name:<12}{each.summary}" for name, each in SCENARIOS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--only", metavar="NAME,NAME", help="the scenarios to run (all)")
    parser.add_argument("--runs", default="5", metavar="N", help="runs of each side, up to 25 (5)")
    parser.add_argument("--seconds", default="3", metavar="N", help="the length of a run, up to 20 (3)")
    parser.add_argument("--port", metavar="N", help="use the 100 ports from this one on (any that are free)")
    parser.add_argument("--folder", type=Path, metavar="DIR", help="where the scratch games go (the temporary folder)")
    return parser


def chosen(only: str | None) -> list[str]:
    """In the order in which they must run."""
    names = SCENARIOS if only is None else {match(name.strip(), SCENARIOS, "scenario") for name in only.split(",")}
    return [name for name in SCENARIOS if name in names]


def _ports(first: str | None) -> Iterator[int]:
    if first is None:
        return iter(scratch.free_ports, None)
    start = number(first, "--port", 1024, 65_000)
    ports = range(start, start + 10 * _GAMES, 10)
    if not all(map(scratch.ports_are_free, ports)):
        raise Refused(f"Some of ports {start} to {ports.stop - 1} are in use. Choose others, or leave --port out.")
    return iter(ports)


def _allow_connections(count: int) -> None:
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if (needed := count + _SPARE_FILES) > most:
        raise Refused(f"That needs {needed} open files, and `ulimit -Hn` allows {most}.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, needed), most))


def _filesystem(folder: Path) -> str:
    mounts = (line.split()[1:3] for line in Path("/proc/mounts").read_text().splitlines())
    return max((len(place), kind) for place, kind in mounts if folder.is_relative_to(place))[1]


def _heading(bench: Bench) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    filesystem = _filesystem(bench.folder)
    lines = [
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, {filesystem}, "
        f"load average {os.getloadavg()[0]:.2f}",
        f"Python {platform.python_version()}, Evennia {version('evennia')}, SQLite {sqlite3.sqlite_version}",
        f"The median of {bench.runs} interleaved runs (lowest to highest); at most 3 for simulate, crowd and limits.",
    ]
    if filesystem == "tmpfs":
        lines.append("This folder is in memory, where saving costs nothing. For true figures, use --folder on a disk.")
    return "\n".join(lines)


async def _measure(bench: Bench, names: list[str]) -> None:
    for name in names:
        print(f"\n[{name}]")
        try:
            figures = await SCENARIOS[name].run(bench)
        except (ConnectionError, ProcessLookupError) as error:
            raise Failed(f"A game went away during the run: {error}") from None
        for figure in figures:
            print("\n".join(figure.lines()))


def run(argv: list[str]) -> int:
    args = _parser().parse_args(argv)
    names = chosen(args.only)
    runs, seconds = number(args.runs, "--runs", 1, 25), number(args.seconds, "--seconds", 1, 20)
    if sys.platform != "linux":
        raise Refused("The benchmark reads other processes' CPU time and memory as only Linux gives them.")
    if args.folder and not args.folder.is_dir():
        raise Refused(f"{args.folder} is not a folder. Give --folder one that exists.")
    ports, rooms = _ports(args.port), max(SCENARIOS[name].rooms for name in names)
    _allow_connections(2 * rooms * ROOM_SIZE)
    with scratch.scratch_folder(args.folder) as folder, ExitStack() as stack:
        bench = Bench(stack, folder, ports, rooms, runs, seconds)
        print(_heading(bench))
        asyncio.run(_measure(bench, names))
    return 0
