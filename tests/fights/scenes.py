"""Ways to play and inspect fights in the game of this process."""

import re
from typing import Any, NamedTuple

import msgspec

from typeclasses import tracker
from world.fights.models import Step
from world.rulesets.registry import rulesets
from world.sheets import library

RULESETS = list(rulesets())


class Duel(NamedTuple):
    ann: Any
    bob: Any
    boss: Any


def live(game):
    return tracker.tracker_of(game.room).live


def templates(key):
    ruleset = rulesets()[key]
    return list(ruleset.sheets.template_names(library.tables(ruleset)))


def state(player):
    return player.last("combat_state")


def row(player, name):
    return next(fighter for fighter in state(player)["fighters"] if fighter["name"] == name)


def health(player, name):
    return row(player, name)["health"]["current"]


def lasting_health(player):
    return int(re.search(r"(-?\d+) of \d+", player.type("+health"))[1])


def said(player, *lines):
    return "\n".join(map(player.type, lines))


def refusal(player, line):
    """What the player is told, having checked that nothing was stored."""
    steps = Step.objects.count()
    said = player.type(line)
    assert Step.objects.count() == steps, f"{line!r} was accepted: {said}"
    return said


def position(game):
    """All of the fight's state but the numbers and ages of its prompts, which never go back."""
    found = msgspec.to_builtins(live(game).fight.state)
    prompts = [{**prompt, "id": 0, "since": 0} for prompt in found.get("prompts", [])]
    return found | {"prompts": prompts, "last_prompt": 0, "rigged": []}


def restart(game):
    """Forget all that was in memory, as a new server process has."""
    if found := game.room.ndb.tracker:
        found.watch.silence()
    game.room.ndb.tracker = None
    tracker.at_server_start()


def answer(players, choose=lambda choices: choices[0]):
    """Have someone who is asked send back one of their choices. False if nobody is asked."""
    for player in players:
        if prompt := state(player)["prompt"]:
            player.type(choose(prompt["choices"])["pinned"])
            return True
    return False


def by_tactics(game, players):
    """Have someone who is asked type what an NPC would. False if none of them is asked."""
    fight = live(game).fight
    for player in players:
        fighter = live(game).fighter_of(player.character.id)
        if fighter and (prompt := fight.prompt_of(fighter)):
            player.type(fight.ruleset.tactic(fight, prompt))
            return True
    return False


def hit(duel):
    """Ann punches Bob for 9: 17 is 5 Success Levels, on a base of 2 x Strength 2."""
    duel.boss.type("+combat/dice 10 1")
    duel.ann.type("attack Bob")
    return duel.bob.type("dodge")
