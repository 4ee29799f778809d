import pytest

from tests.site.pages import Visitor


@pytest.fixture
def stranger(game):
    return Visitor()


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
