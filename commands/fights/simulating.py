"""Simulating the room's fight in a process of its own."""

import os
import secrets
import sys
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from evennia.utils import logger
from twisted.internet import reactor
from twisted.internet.protocol import ProcessProtocol

from commands.base import APOLOGY
from commands.fights.base import FightCommand, switch
from world.core.errors import Refused
from world.core.matching import number
from world.engine import roster, simulation, suggesting
from world.engine.fight import AnyFight
from world.engine.suggesting import Question
from world.fights import access, arranging, simulator
from world.present import deliver
from world.present.notify import notify

AT_ONCE = 2
USUAL_RUNS = 1000
_running: set[int] = set()


class _Run(ProcessProtocol):
    def __init__(self, caller: Any, job: simulator.Job) -> None:
        self.caller, self.job = caller, job
        self.unread = self.complaints = b""
        self.answered = False

    def connectionMade(self) -> None:
        _running.add(self.caller.id)
        self.transport.write(msgspec.json.encode(self.job))
        self.transport.closeStdin()

    def outReceived(self, data: bytes) -> None:
        *whole, self.unread = (self.unread + data).split(b"\n")
        for line in (msgspec.json.decode(each, type=simulator.Line) for each in whole):
            self.answered = line.page is not None
            if line.page:
                deliver.show(self.caller, line.page)
            else:
                notify([self.caller], f"Simulating: {line.done:,} of {self.job.runs:,} runs.")

    def errReceived(self, data: bytes) -> None:
        self.complaints += data

    def processEnded(self, reason: Any) -> None:
        _running.discard(self.caller.id)
        if not self.answered:
            logger.log_err(f"The simulator failed: {self.complaints.decode(errors='replace') or reason}")
            notify([self.caller], APOLOGY)


def _start(command: FightCommand, fight: AnyFight, runs: int, seconds: int, question: Question | None = None) -> None:
    person = command.person
    if person.id in _running or len(_running) >= AT_ONCE:
        whose = "Your last simulation is" if person.id in _running else f"{AT_ONCE} simulations are"
        raise Refused(f"{whose} still going. Try again when that is done.")
    job = simulator.job_for(fight, list(settings.SKIRMUSH.extra_rulesets), runs, secrets.randbits(32))
    job.seconds, job.question = seconds, question
    paths = os.pathsep.join([str(Path(simulator.__file__).parents[2]), *filter(None, sys.path)])
    arguments = [sys.executable, "-m", simulator.__name__]
    reactor.spawnProcess(_Run(command.caller, job), sys.executable, arguments, {**os.environ, "PYTHONPATH": paths})


@switch("simulate")
def simulate(command: FightCommand) -> None:
    """Play the fight as it stands to its end many times, and see each side's chances. Nothing is changed.

    Usage: +combat/simulate [<runs>]

    Everyone is played by NPC tactics, from their real sheets. Alone, it makes 1,000 runs, or as many as fit in 20
    seconds. Given a number, of up to 10,000, it stops after five minutes. Two simulations can go at once.

    Example: +combat/simulate 200
    """
    fight = access.to_simulate(command.live, command.person)
    runs = number(command.args.replace(",", "") or str(USUAL_RUNS), "The number of runs", 1, simulation.MOST_RUNS)
    _start(command, fight, runs, simulator.LONGEST_SECONDS if command.args else simulator.USUAL_SECONDS)
    command.reply(f"Simulating {runs:,} runs. Play can go on meanwhile.")


@switch("suggest")
def suggest(command: FightCommand) -> None:
    """Find how many of a foe give the players a chance of 70%, or which foes would be an even match.

    Usage: +combat/suggest <template or saved NPC>[=<chance>%]
           +combat/suggest [=<chance>%]

    It simulates the players as one side, with their wounds, against the new foes and any that are here already. It
    tries up to 30 of a foe, takes up to 20 seconds, and changes nothing.

    Example: +combat/suggest vampire=70%
    Example: +combat/suggest
    """
    live, fight = command.live, access.to_match(command.live, command.person)
    named, typed = ("", command.lhs) if command.lhs.endswith("%") else (command.lhs, command.rhs)
    usual = suggesting.USUAL_CHANCE if named else suggesting.EVEN_CHANCE
    chance = number(typed.removesuffix("%"), "The chance", 1, 99) if typed else usual
    team = next((each.team for each in suggesting.sides_of(fight).others), "")
    roster.require_room(fight)
    question = Question(arranging.to_suggest(live, command.person, named), chance, team)
    _start(command, fight, 0, simulator.USUAL_SECONDS, question)
    command.reply("Looking for a match, which takes up to 20 seconds. Play can go on meanwhile.")
