import pytest
from evennia.utils.create import create_channel

from server.conf.play_settings import DEFAULT_CHANNELS


@pytest.fixture
def trio(game):
    """Ann, Bob and Cyd in one room, with nothing unread."""
    players = [game.player(name) for name in ("Ann", "Bob", "Cyd")]
    for player in players:
        player.heard()
    return players


@pytest.fixture
def channels(trio):
    """The game's two channels, with the trio on Public."""
    public = create_channel(**DEFAULT_CHANNELS[0])
    for player in trio:
        public.connect(player.account)
    create_channel("Staff", locks="listen:perm(Builder);send:perm(Builder)")
