import os
import sys

import pytest

from server.cli.main import main
from server.home import Home


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "game")
    home.create()
    return home


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a launcher command in this process, on SQLite, and give its exit status and all that it said."""
    monkeypatch.setattr(os, "environ", {key: value for key, value in os.environ.items() if key != "DATABASE_URL"})
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(os, "umask", lambda mask: mask)
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(command, home, *args):
        try:
            status = main([command, "--home", str(home.path), *map(str, args)])
        except SystemExit as exit_:
            status = exit_.code
        return status, "".join(capsys.readouterr())

    return run
