"""Trying a game's own code in a process of its own, where it can harm nothing."""

import os
import subprocess
from typing import NamedTuple

import msgspec

from server import own_code
from server.cli import environment
from server.home import Home
from world.core.config import Config

SECONDS = 120


class Findings(NamedTuple):
    mistakes: list[str]
    """The game cannot run with these."""
    flaws: list[str]
    """Games that have these already run, so only `check` refuses them."""
    warnings: list[str]


def _has_code(home: Home, config: Config) -> bool:
    adds_commands = home.local_settings.exists() and b"CMDSET" in home.local_settings.read_bytes()
    return bool(config.features or config.extra_rulesets or adds_commands)


def findings(home: Home, config: Config | None = None, *, thorough: bool = False) -> Findings:
    """With `thorough`, its rulesets also play. A `config` that names no code saves the trouble."""
    if config and not _has_code(home, config):
        return Findings([], [], [])
    command = environment.python("server.cli.inspection", *["--thorough"] * thorough)
    try:
        done = subprocess.run(command, env=os.environ | {own_code.TRIAL: "1"}, capture_output=True, timeout=SECONDS)
        return msgspec.json.decode(done.stdout.rpartition(b"\0")[2], type=Findings)
    except subprocess.TimeoutExpired:
        return Findings([f"The game's own code did not finish in {SECONDS} seconds: look for an endless loop."], [], [])
    except msgspec.DecodeError:
        last = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        return Findings([f"The game's own code ended the process that loaded it. {last}".strip()], [], [])
