import time

import pytest
from twisted.internet.task import Clock

from tests.fights.scenes import RULESETS, Duel
from typeclasses import tracker


class Waiting(Clock):
    def wait(self, seconds):
        """Let time pass, ringing each alarm at its own moment."""
        end = self.seconds() + seconds
        while (due := min((call.getTime() for call in self.getDelayedCalls()), default=end)) < end:
            self.advance(max(0, due - self.seconds()))
        self.advance(end - self.seconds())


@pytest.fixture
def clock(monkeypatch):
    """Time that moves only when a test says so."""
    clock = Waiting()
    clock.advance(int(time.time()))
    monkeypatch.setattr(time, "time", clock.seconds)
    monkeypatch.setattr(tracker, "reactor", clock)
    return clock


@pytest.fixture(params=RULESETS)
def ruleset(request):
    return request.param


@pytest.fixture
def duel(game, clock):
    """Two new characters in a cinematic fight that Boss referees. Ann acts first."""
    duel = Duel(game.player("Ann"), game.player("Bob"), game.staff("Boss"))
    for player, line in (
        (duel.boss, "+combat/start"),
        (duel.boss, "+combat/dice 9 2"),
        (duel.ann, "+combat/join"),
        (duel.bob, "+combat/join"),
    ):
        player.type(line)
    for player in duel:
        player.heard()
    return duel
