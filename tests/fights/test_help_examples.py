"""Every example in the help of the fight and sheet commands is run, and must be accepted."""

import re
from inspect import cleandoc
from random import Random
from unittest.mock import Mock

import pytest

from commands import fights as fight
from commands import sheets as sheet
from commands.base import Command
from commands.fights import simulating, verbs
from commands.fights.base import SWITCHES
from tests.rulesets.players import RULESETS, random_fight
from world.conformance.players import attempt, some_answer, some_ruling
from world.engine.intents import Act, Orders, Skip
from world.engine.inventions import Endow
from world.engine.parts import Power, Traits
from world.engine.rulings import Adjust

OPEN = ["Boss +combat/start", "Boss +combat/dice 9 2", "Ann +combat/join", "Bob +combat/join"]
THUGS = [*OPEN, "Boss +combat/add 2 thug", "Boss +combat/init Thug*=1"]
HIT = [*THUGS, "Ann attack Bob", "Bob dodge"]
ASKED = [*OPEN, "Ann done", "Boss QUIT", "Bob +combat/undo"]
NPC = ["Boss +npc/create Mordant=vampire"]
# For each example, by how it begins: who types it, and what has been typed before.
SETTINGS = {
    "+combat/start": ("Ann", []),
    "+combat/join": ("Ann", OPEN[:1]),
    "+combat/against": ("Ann", OPEN),
    "+combat/agree": ("Ann", ASKED),
    "+combat/refuse": ("Ann", ASKED),
    "+combat/back": ("Ann", [*OPEN, "Ann +combat/away"]),
    "+combat/cancel": ("Ann", [*OPEN, "Ann attack Bob"]),
    "+combat/reveal": ("Boss", [*OPEN, "Boss +combat/add/hidden demon=Boss"]),
    "+combat/resume": ("Ann", [*OPEN, "Boss +combat/pause"]),
    "+combat/reopen": ("Boss", [*OPEN, "Boss +combat/stop"]),
    **dict.fromkeys(
        ("+combat/leave", "+combat/away", "+combat/queue", "+combat/actions", "+odds", "flee", "yield"), ("Ann", OPEN)
    ),
    **dict.fromkeys(("+combat/me", "+combat/foes"), ("Ann", OPEN)),
    **dict.fromkeys(("+combat/unlock", "+combat/invite"), ("Boss", [*OPEN[:3], "Boss +combat/lock"])),
    "+combat/next": (
        "Boss",
        [OPEN[0], "Boss +combat/pace turn", *(f"Boss +combat/add {n}/auto" for n in ("cop", "thug"))],
    ),
    "+encounter/save": ("Boss", THUGS),
    "+encounter": ("Boss", [*THUGS, "Boss +encounter/save Crypt"]),
    "+combat/unmark": ("Boss", [*OPEN, "Boss +combat/mark Bar=10"]),
    "+combat/track": ("Boss", [*OPEN, "Boss +combat/track Gap=3/10"]),
    "+combat": ("Boss", HIT),
    **dict.fromkeys(("+effect", "+test"), ("Boss", [*OPEN, "Boss +effect Bob=burning"])),
    "+gear/grant": ("Boss", []),
    "+npc/create": ("Boss", []),
    "+npc": ("Boss", NPC),
    "+heal": ("Boss", ["Boss +damage Bob=8"]),
    **dict.fromkeys(("+damage", "+drama Bob", "+tables", "+ledger/", "+sheet/pending"), ("Boss", [])),
    "": ("Ann", []),
}


def examples():
    commands = [each for each in (*fight.COMMANDS, *sheet.COMMANDS) if not issubclass(each, verbs.VerbCommand)]
    texts = [*(each.__doc__ for each in (*commands, *SWITCHES.values())), *map(verbs.verb_help, ("flee", "yield"))]
    found = [re.findall(r"^Example: (.*)", cleandoc(text), re.MULTILINE) for text in texts]
    assert all(found), "Some help has no example."
    return [example for each in found for example in each]


@pytest.mark.parametrize("example", examples())
def test_a_commands_example_is_accepted(game, monkeypatch, example):
    people = {"Ann": game.player("Ann"), "Bob": game.player("Bob"), "Boss": game.staff()}
    typist, earlier = next(setting for start, setting in SETTINGS.items() if example.startswith(start))
    for name, _, line in (each.partition(" ") for each in earlier):
        people[name].type(line)
    refusals = []
    monkeypatch.setattr(Command, "_report", lambda self, failure: refusals.append(failure.value))
    monkeypatch.setattr(simulating, "reactor", Mock())
    assert people[typist].type(example)
    assert refusals == []


def passing(state, _):
    return Skip([prompt.id for prompt in state.state.prompts], "Boss")


def moments(ruleset):
    """Fights of random players with Bob among them, at every step."""
    for seed in range(300):
        state, random = random_fight(ruleset, seed), Random(seed)
        healer = Endow({0: Traits(powers=("healing touch",))}, "", [Power("healing touch", heal="2")])
        for setup in (Orders([0, 1], {"defense": "ask"}), Adjust([0], "Boss", [("cover", "total")]), healer):
            state = attempt(state, setup)
        for _ in range(40):
            if not state.state.prompts:
                break
            yield state
            mover = passing if seed == 0 else some_ruling if random.random() < 0.15 else some_answer
            state = attempt(state, mover(state, random))


@pytest.mark.parametrize("key", RULESETS)
def test_each_fight_actions_example_is_accepted_at_some_moment_of_a_fight(key):
    untried = {verb.example for verb in RULESETS[key].verbs}
    for state in moments(RULESETS[key]):
        for fighter in state.present:
            untried = {line for line in untried if attempt(state, Act(fighter.id, line)) is state}
        if not untried:
            break
    assert untried == set()
