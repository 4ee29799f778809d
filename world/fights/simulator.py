"""The simulator's own process: a job in JSON on standard input; progress, then the result, a JSON line each."""

import os
import sys
import time
from random import Random

import msgspec

from world.core.page import Page
from world.engine import stored, suggesting
from world.engine.dice import RandomDice
from world.engine.fight import AnyFight, Fight
from world.engine.simulation import Tally, report, simulate
from world.rulesets.registry import rulesets

LONGEST_SECONDS = 300
USUAL_SECONDS = 18
"""For a job whose size nobody chose, so that with starting up it is done in 20."""
REPORT_SECONDS = 3


class Job(msgspec.Struct):
    ruleset: str
    extra_rulesets: list[str]
    tables: str
    options: dict[str, str]
    sheets: list[str]
    state: str
    runs: int
    seed: int
    seconds: int = LONGEST_SECONDS
    question: suggesting.Question | None = None


class Line(msgspec.Struct, omit_defaults=True):
    done: int = 0
    page: Page | None = None


def job_for(fight: AnyFight, extra_rulesets: list[str], runs: int, seed: int) -> Job:
    tables = stored.encode_tables(fight.tables)
    state, sheets = stored.encode(fight.state), map(stored.encode, fight.sheets)
    return Job(fight.ruleset.key, extra_rulesets, tables, fight.options, list(sheets), state, runs, seed)


def _say(line: Line) -> None:
    print(stored.encode(line), flush=True)


def main() -> None:
    os.nice(15)
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    ruleset = rulesets(job.extra_rulesets)[job.ruleset]
    version = ruleset.state_version
    tables, state = (
        stored.decode(ruleset, "tables", job.tables, version),
        stored.decode(ruleset, "state", job.state, version),
    )
    sheets = [stored.decode(ruleset, "sheet", sheet, version) for sheet in job.sheets]
    started = reported = time.monotonic()

    def progress(tally: Tally) -> bool:
        nonlocal reported
        if time.monotonic() - reported >= REPORT_SECONDS:
            reported = time.monotonic()
            _say(Line(done=tally.runs))
        return time.monotonic() - started < job.seconds

    fight = Fight(ruleset, tables, job.options, RandomDice(Random(job.seed)), state, sheets)
    if job.question:
        found = suggesting.answers(fight, job.question, job.seed, lambda: (time.monotonic() - started) / job.seconds)
        _say(Line(page=suggesting.report(fight, job.question, list(found))))
    else:
        _say(Line(page=report(simulate(fight, job.runs, job.seed, progress))))


if __name__ == "__main__":
    main()
