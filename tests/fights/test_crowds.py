"""A crowd's round is played in short steps, and comes out as it would in one."""

import pytest

from tests.fights.scenes import live, position, restart, state
from world.engine import fight as engine
from world.fights.live import events_of
from world.fights.models import Step


def exchange(game, clock, boss, *, crash=False):
    for line in ("+combat/start immortals", "+combat/add 60 thug=Red", "+combat/add 60 thug=Blue"):
        boss.type(line)
    boss.type("+combat/as Red*=attack Blue1/times 2")
    boss.type("+combat/as Blue*=attack Red1/times 2")
    waits = 0
    while live(game).fight.round < 2:
        if live(game).ruleset.is_midway(live(game).fight):
            waits += 1
            assert "still being played out" in boss.type("+combat")
            if crash:
                restart(game)
        clock.wait(0.5)
    ended = position(game) | {"whim": "differs from fight to fight"}
    boss.type("+combat/stop")
    return waits, ended


@pytest.mark.parametrize("crash", [False, True])
def test_an_exchange_in_several_steps_ends_as_it_would_in_one(game, clock, boss, monkeypatch, crash):
    waits, in_steps = exchange(game, clock, boss, crash=crash)
    assert waits
    assert max(len(events_of(step)) for step in Step.objects.all()) < 2 * engine.MOST_EVENTS
    monkeypatch.setattr(engine, "MOST_EVENTS", 10_000)
    assert exchange(game, clock, boss) == (0, in_steps)


def test_skipping_a_crowd_passes_every_turn_once(game, clock, boss):
    for line in ("+combat/start horror", "+combat/add 90 cultist=Red", "+combat/add 90 cultist=Blue", "+combat/skip"):
        boss.type(line)
    clock.wait(30)
    assert (state(boss)["round"], len(state(boss)["waiting"])) == (2, 180)
