from random import Random

import pytest

from tests.site.pages import Visitor
from world.sheets.ledger import TRUE_DICE


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    monkeypatch.setattr(TRUE_DICE, "_random", Random(1).random)


@pytest.fixture
def stranger(game):
    return Visitor()


@pytest.fixture
def ann(game):
    return game.player("Ann")


@pytest.fixture
def bob(game):
    return game.player("Bob")


@pytest.fixture
def ref(game):
    """An ordinary player, who referees by starting a fight and staying out of it."""
    return game.player("Ref")


@pytest.fixture
def begin(ref, ann, bob):
    """Start a fight of Ann against Bob, and give its address."""

    def begin_(terms=""):
        ref.type(f"+combat/start {terms}")
        ann.type("+combat/join")
        bob.type("+combat/join")
        return f"/fights/{ref.last('combat_state')['id']}/"

    return begin_
