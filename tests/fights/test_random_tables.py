"""Whatever players and a referee type, in whatever order, a fight stays whole."""

from random import Random

import pytest

from commands.base import APOLOGY
from tests.fights.scenes import answer, live, position, restart, state, templates
from typeclasses.tracker import tracker_of
from world.engine.events import BYSTANDER, Viewer
from world.engine.view import Views
from world.fights.models import Fight, Seat
from world.rulesets.registry import rulesets
from world.sheets.models import LedgerEntry

NAMES = ("Ann", "Anna", "Bob", "Foe*", "Foe1", "Foe2", "Lurker", "all")
PLAYERS = [
    "+combat/join Us",
    "+combat/join",
    "+combat/join",
    "+combat/leave",
    "flee",
    "yield",
    "+combat/away",
    "+combat/back",
    "+combat/cancel",
    "+combat/hold",
    "+combat/queue attack {name}",
    "+combat/queue done",
    "defend all=dodge",
    "+defense best",
    "+defense ask",
    "+combat/why",
    "+combat/log",
    "+combat/actions",
    "+combat",
    "+combat/waiting",
    "+health {name}",
    "+sheet",
    "+gear",
    "{example}",
    "{example}",
]
REFEREES = [
    "+combat/undo",
    "+combat/undo 2",
    "+combat/amend -3/mud",
    "+combat/amend {name}=4",
    "+combat/skip",
    "+combat/skip {name}",
    "+combat/add 2 {template}=Foe",
    "+combat/add/hidden {template}=Lurker",
    "+combat/reveal Lurker",
    "+combat/remove {name}",
    "+combat/as {name}=attack {other}",
    "+combat/as {name}={example}",
    "+combat/auto {name}",
    "+combat/auto {name}=off",
    "+combat/team {name}=Us",
    "+combat/place {name}=4",
    "+combat/init {name}=12",
    "+combat/mod {name}=-2/smoke/1 round",
    "+effect {name}=Shaken/rolls -1/3 rounds",
    "+combat/dice 1 6",
    "+damage {name}=6",
    "+damage {name}=90",
    "+heal {name}=20",
    "+combat/pause",
    "+combat/stop",
    "+combat",
]


def some_line(random, key, lines):
    return random.choice(lines).format(
        name=random.choice(NAMES),
        other=random.choice(NAMES[:3]),
        template=random.choice(templates(key)),
        example=random.choice(list(rulesets()[key].verbs)).example,
    )


def check(game):
    fight, record = live(game).fight, Fight.objects.get()
    seated = set(Seat.objects.filter(open=True).values_list("character_id", flat=True))
    assert seated == {fighter.character for fighter in fight.present if fighter.character}
    assert fight.state.prompts or fight.decided, "The fight has stalled."
    assert all(fight.fighter(prompt.fighter).presence == "in" for prompt in fight.state.prompts)
    for viewer in (BYSTANDER, Viewer(frozenset(), referee=True)):
        assert Views(fight, live(game).drawn).rows(viewer) == Views(fight).rows(viewer), "A kept row is out of date."
    for entry in LedgerEntry.objects.filter(fight=record.pk, reversed_by=""):
        assert not record.steps.get(number=entry.step).voided, "A wound outlasted the step that settled it."


@pytest.mark.parametrize("seed", range(3))
def test_no_line_breaks_stalls_or_half_stores_a_fight(game, clock, ruleset, seed):
    random, boss = Random(seed), game.staff()
    players = [game.player(name) for name in NAMES[:3]]
    boss.type(f"+combat/start {ruleset}")
    for player in players:
        player.type("+combat/join")
    for _ in range(150):
        if random.random() < 0.4:
            answer([*players, boss], random.choice)
        else:
            player = boss if random.random() < 0.6 else random.choice(players)
            line = some_line(random, ruleset, REFEREES if player is boss else PLAYERS)
            assert APOLOGY not in player.type(line), line
        clock.wait(random.choice([1, 1, 1, 6, 400]))
        if not tracker_of(game.room):
            boss.type("+combat/reopen" if state(boss)["status"] == "ended" else "+combat/resume")
        check(game)
        if random.random() < 0.2:
            before = position(game)
            restart(game)
            assert position(game) == before
