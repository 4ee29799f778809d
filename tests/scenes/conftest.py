import pytest

from tests.fights.conftest import clock as clock
from world.scenes.models import Scene


@pytest.fixture
def begin():
    """`begin(ann, bob)` makes a private scene with both in its room, and gives its number."""

    def begin(owner, *others, switches="", title="Rooftop at Dusk"):
        owner.type(f"+scene/new{switches} {title}")
        number = Scene.objects.latest("id").pk
        for other in others:
            owner.type(f"+scene/invite {number}={other.name}")
            other.type(f"+scene/join {number}")
        for player in (owner, *others):
            player.type(f"+scene/catchup {number}")
        return number

    return begin
