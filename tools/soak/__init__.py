"""`skirmush soak`: kill a scratch game at random under load, and check that nothing acknowledged was lost."""

import argparse
import asyncio
import os
import secrets
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from server.cli import environment, logs
from server.cli.arguments import whole_number
from tools.bench.scratch import QUICK_HASH, ScratchGame, scratch_folder
from tools.soak.run import Run

MOST_KILLS = 1_000
_FAULTS_SHOWN = 10


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="skirmush soak", description=__doc__.partition(": ")[2])
    add = parser.add_argument
    add("--kills", type=partial(whole_number, MOST_KILLS), default=100, metavar="N", help="how many times (100)")
    add("--seed", type=int, metavar="N", help="fixes the kills and the players' whims, though not the dice")
    add("--keep", type=Path, metavar="FILE", help="write a backup of the scratch game afterwards")
    args = parser.parse_args(argv)
    seed = secrets.randbelow(1_000_000) if args.seed is None else args.seed
    with scratch_folder() as folder:
        # Twenty people log in again after each kill of the portal, and their hashes are not what is on trial.
        with ScratchGame(folder, settings=QUICK_HASH) as game:
            print(f"Starting a scratch game on port {game.port}, with seed {seed}...")
            game.start()
            run = Run(game, seed)
            asyncio.run(run.play(args.kills))
        passed = _audit(game, run)
        if args.keep:
            print(game.command("backup", str(args.keep.resolve())), end="")
    return 0 if passed else 1


def _audit(game: ScratchGame, run: Run) -> bool:
    os.environ.pop("DATABASE_URL", None)
    environment.enter(game.home)
    environment.set_up_django()
    from tools.soak import audit, writing_audit

    print(run.summary())
    print(f"The game stored {audit.totals()}.")
    verdicts = [
        _report("Every result that a player saw is in the journal", audit.lost_results(run.sightings(), run.staff)),
        _report("No step is half applied", audit.half_applied()),
        _report("No wound is settled twice", audit.settled_twice()),
        _report("All that the writer was told is stored", writing_audit.lost(run.scribe.receipts)),
        _report("No post, request, award or pose is stored by half or twice", writing_audit.half_or_twice()),
        _report("The game logged no traceback", _errors(game)),
    ]
    return all(verdicts)


def _errors(game: ScratchGame) -> list[str]:
    """The last line of each traceback."""
    lines = [line for file in game.home.logs.glob("*.log*") for line in file.read_text(errors="replace").splitlines()]
    return list(dict.fromkeys(filter(None, map(logs.error_in, lines))))


def _report(claim: str, faults: Iterable[str]) -> bool:
    found = list(faults)
    print(f"{'FAILED' if found else 'ok':<7}{claim}{f' (faults: {len(found)})' if found else ''}")
    for fault in found[:_FAULTS_SHOWN]:
        print(f"{'':<9}{fault}")
    return not found
