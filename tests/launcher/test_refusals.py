import os
import socket
import subprocess
import sys

import pytest

from server import presence
from server.home import CODE, Home, Launch
from tests.support.server import free_ports
from tools.bench.scratch import own_environment


@pytest.mark.parametrize("offset", [0, 1, 2, 5, 6])
def test_a_taken_port_is_named_and_not_remembered(home, cli, offset):
    port = free_ports()
    with socket.create_server(("127.0.0.1", port + offset)):
        status, said = cli("start", home, "--port", port)
    assert status == 1
    assert said.startswith(f"Port {port + offset} is in use")
    assert said.count("\n") == 1
    assert home.launch() == Launch()


@pytest.mark.parametrize("port", ["0", "-1", "65530", "telnet", "4000.5"])
def test_a_port_must_be_one(home, cli, port):
    status, said = cli("start", home, f"--port={port}")
    assert status == 2
    assert "from 1 to 65526" in said


def test_a_home_must_be_a_folder(home, cli):
    assert "must be a folder" in cli("start", Home(home.config_file))[1]


def test_a_stopped_game_cannot_be_reloaded(home, cli):
    assert cli("reload", home) == (1, f"The game is not running: run `./skirmush start --home {home.path}`.\n")


def test_a_leftover_file_is_not_taken_for_a_running_game(home, cli):
    (home.run / "supervisor.lock").write_text(str(os.getpid()))
    assert not presence.is_running(home)
    assert cli("stop", home) == (0, "The game is not running.\n")


@pytest.mark.parametrize(
    "url",
    ["mysql://me:hunter2@localhost/game", "postgres://me:hunter2/x@localhost/game", "postgres://me:hunter2@localhost"],
)
def test_a_bad_database_url_is_refused_without_repeating_it(home, cli, url):
    os.environ["DATABASE_URL"] = url
    status, said = cli("check", home)
    assert status == 1
    assert "DATABASE_URL must look like" in said
    assert "hunter2" not in said


def test_a_missing_postgresql_driver_is_named(home, cli, monkeypatch):
    os.environ["DATABASE_URL"] = "postgres:///game"
    monkeypatch.setitem(sys.modules, "psycopg", None)
    status, said = cli("prepare", home)
    assert (status, "psycopg[binary]" in said) == (1, True)


def test_a_game_on_postgresql_is_not_begun_again_on_sqlite(home, cli):
    home.remember(Launch(postgresql=True))
    assert "set DATABASE_URL" in cli("start", home, "--port", free_ports())[1]
    assert not home.database.exists()


def test_each_home_has_a_private_key_that_lasts(home, tmp_path):
    other = Home(tmp_path / "other")
    other.create()
    key = home.secret_key()
    home.create()
    assert home.secret_key() == key != other.secret_key()
    assert len(key) >= 50
    assert home.key_file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("words", [("simulate", "5 hero", "8 vampire"), ("manage", "changepassword", "Wizard")])
def test_a_command_that_needs_a_game_says_to_make_one_and_leaves_no_database(home, words):
    command = [sys.executable, "-m", "server.cli", words[0], "--home", str(home.path), *words[1:]]
    done = subprocess.run(command, cwd=CODE, env=own_environment(), capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("The game's database is not set up for this release yet: first run")
    assert not list(home.data.glob("evennia.db3*"))
