import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.db import connection

from server import presence
from server.home import CODE, Home, Launch
from tests.support.server import Server, wait_until


def test_a_game_is_safe_from_its_first_start(settings):
    assert settings.TELNET_INTERFACES == settings.WEBSERVER_INTERFACES == ["127.0.0.1"]
    assert settings.WEBSOCKET_CLIENT_INTERFACE == settings.AMP_INTERFACE == "127.0.0.1"
    assert settings.ALLOWED_HOSTS[:2] == ["localhost", "127.0.0.1"]
    assert Home(settings.SKIRMUSH_HOME).secret_key() == settings.SECRET_KEY
    assert not settings.IN_GAME_ERRORS
    assert not settings.DEBUG


@pytest.mark.sqlite
def test_sqlite_writes_through_to_the_disk(tmp_path, django_db_blocker):
    on_disk = connection.copy()
    on_disk.settings_dict["NAME"] = str(tmp_path / "game.db3")
    with django_db_blocker.unblock():
        modes = [on_disk.cursor().execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]
        on_disk.close()
    full = 2
    assert modes == ["wal", full]


def test_starting_twice_is_harmless(server):
    pid = server.pid()
    assert f"telnet localhost {server.port}" in server.run("start").stdout
    assert "already running" in server.run("start", "--port", server.port + 1, check=False).stdout
    assert f"http://localhost:{server.web_port}/" in server.run("status").stdout
    assert "The server is up" in server.run("logs").stdout
    assert server.pid() == pid


def test_every_model_has_its_migration(first_home):
    assert "No changes" in first_home.run("manage", "makemigrations", "--check", "scenes", "sheets", "fights").stdout


def test_a_day_in_the_life_of_a_host(make_server, tmp_path):
    server = make_server(toml='name = "First Name"')
    ann, wizard = server.create("Ann"), server.wizard()
    ann.type("@desc me=Tall.")
    server.run("backup", tmp_path / "saved.zip")
    ann.type("@desc me=Short.")

    (server.home / "skirmush.toml").write_text("name = Second Name")
    old = server.pid()
    refused = server.run("reload", check=False)
    assert (refused.returncode, server.pid()) == (1, old)
    assert "skirmush.toml: this is not valid TOML" in refused.stdout
    wizard.send("@reload")
    wait_until(lambda: server.pid() not in (None, old), "the reload")
    assert "Short." in ann.type("look me")
    assert "First Name" in server.connect().transcript
    assert "keeps its last good settings" in server.log()

    wizard.send("@shutdown")
    wait_until(lambda: not presence.is_running(Home(server.home)), "the shutdown")
    server.run("restore", tmp_path / "saved.zip")
    assert f"telnet localhost {server.port}" in server.run("start").stdout
    assert "Tall." in server.login("Ann").type("look me")


def test_an_upgrade_backs_up_first_and_a_downgrade_is_refused(make_server):
    server = make_server(start=False)
    server.run("manage", "migrate", "sessions", "zero", "--skip-checks")
    said = server.run("prepare").stdout
    (backup,) = (server.home / "backups").iterdir()
    assert f"after a backup to {backup}" in said

    record = "from django.db import connection, migrations; migrations.recorder.MigrationRecorder(connection)"
    script = f"import django.db.migrations.recorder; {record}.record_applied('scenes', '9999_later')"
    server.run("manage", "shell", "--no-imports", "-c", script)
    assert "later release" in server.run("prepare", check=False).stdout


@pytest.mark.live
@pytest.mark.sqlite
def test_the_stock_command_runs_a_new_checkout_with_a_generated_password(tmp_path):
    server = Server(tmp_path / "checkout")
    for folder in ("commands", "server", "typeclasses", "web", "world"):
        own_game = shutil.ignore_patterns("evennia.db3*", "*.pid", "*.lock", "*.log*", "*.key", "last-good.toml", ".*")
        shutil.copytree(CODE / folder, server.home / folder, ignore=own_game)
    shutil.copy(CODE / "pyproject.toml", server.home)
    Home(server.home).remember(Launch(server.port))
    scripts = Path(sys.executable).parent
    env = {key: value for key, value in os.environ.items() if not key.startswith(("SKIRMUSH", "DJANGO", "PYTHONPATH"))}
    env |= {"PATH": f"{scripts}{os.pathsep}{env['PATH']}", "JOURNAL_STREAM": ""}
    try:
        with (tmp_path / "said").open("w") as said:
            subprocess.run([scripts / "evennia", "start"], cwd=server.home, env=env, stdout=said, check=True)
        password = re.search(r"Wizard, with the password (\w{16})\n", (tmp_path / "said").read_text())[1]
        assert "awake" in server.login("Wizard", password).type("think awake")
        assert password not in server.log()
    finally:
        server.close()
