import time

import pytest

from world.rulesets.registry import rulesets
from world.sheets import library


@pytest.fixture(params=list(rulesets()))
def key(request):
    return request.param


@pytest.fixture
def wait(monkeypatch):
    """Move the clock on: `wait(days=4, hours=23)`."""
    real, ahead = time.time, [0.0]
    monkeypatch.setattr(time, "time", lambda: real() + ahead[0])

    def move(days=0, hours=0):
        ahead[0] += (days * 24 + hours) * 3600

    return move


class House:
    """The files of a game's home."""

    def __init__(self, path, monkeypatch):
        self.path, self._monkeypatch = path, monkeypatch
        self.forget()

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def forget(self):
        """Lose what a restart loses."""
        self._monkeypatch.setattr(library, "_shelf", library.Shelf())


@pytest.fixture
def house(tmp_path, settings, monkeypatch):
    settings.SKIRMUSH_HOME = tmp_path
    return House(tmp_path, monkeypatch)
