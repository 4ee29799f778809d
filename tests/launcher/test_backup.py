import json
import os
import sqlite3
import time
import zipfile
from contextlib import closing

import pytest

from server import presence
from server.cli import backup, environment, supervisor
from server.home import Home, Launch
from tests.support.server import wait_until


def store(home, *rows):
    with closing(sqlite3.connect(home.database)) as database, database:
        database.execute("CREATE TABLE IF NOT EXISTS django_migrations (name)")
        database.executemany("INSERT INTO django_migrations VALUES (?)", [(row,) for row in rows])


def stored(home):
    with closing(sqlite3.connect(home.database)) as database:
        return [name for (name,) in database.execute("SELECT name FROM django_migrations")]


def contents(home):
    return stored(home), {file: file.read_bytes() for file in backup.game_files(home)}


@pytest.fixture
def saved(home, cli, tmp_path):
    store(home, "before")
    (home.news / "café.txt").write_text("Open late.")
    assert cli("backup", home, tmp_path / "saved.zip")[0] == 0
    return tmp_path / "saved.zip"


def test_a_restore_brings_back_the_game_and_can_itself_be_undone(home, cli, saved):
    first = contents(home)
    store(home, "after")
    (home.news / "café.txt").unlink()
    (home.tables / "later.toml").write_text("")
    home.config_file.write_text('name = "Later"')
    second = contents(home)

    assert cli("restore", home, saved)[0] == 0
    home.launch_file.unlink()
    assert contents(home) == first
    (kept,) = home.backups.iterdir()
    assert cli("restore", home, kept)[0] == 0
    home.launch_file.unlink()
    assert contents(home) == second


def test_a_backup_moves_a_game_to_a_new_home(home, cli, saved, tmp_path):
    new = Home(tmp_path / "new")
    assert cli("restore", new, saved)[0] == 0
    assert stored(new) == ["before"]
    assert new.secret_key() == home.secret_key()
    assert saved.stat().st_mode & 0o077 == 0


def test_a_home_keeps_its_port_its_logs_and_files_that_the_game_does_not_read(home, cli, saved):
    home.remember(Launch(4700))
    for file in (home.path / "notes.txt", home.logs / "server.log"):
        file.write_text("later")
    cli("restore", home, saved)
    assert home.launch().port == 4700
    assert (home.path / "notes.txt").read_text() == (home.logs / "server.log").read_text() == "later"


def test_a_backup_has_what_is_committed_and_nothing_half_written(home, cli, tmp_path):
    store(home)
    with closing(sqlite3.connect(home.database, isolation_level=None)) as live:
        live.executescript("PRAGMA journal_mode=WAL; INSERT INTO django_migrations VALUES ('committed'); BEGIN")
        live.execute("INSERT INTO django_migrations VALUES ('half')")
        cli("backup", home, tmp_path / "saved.zip")
    cli("restore", Home(tmp_path / "new"), tmp_path / "saved.zip")
    assert stored(Home(tmp_path / "new")) == ["committed"]


def rewrite(path, name, content):
    with zipfile.ZipFile(path) as archive:
        entries = {entry: archive.read(entry) for entry in archive.namelist()} | {name: content}
    with zipfile.ZipFile(path, "w") as archive:
        for entry, data in entries.items():
            archive.writestr(entry, data)


def flip_a_letter(path):
    rewrite(path, "home/news/café.txt", "Open late.")
    path.write_bytes(path.read_bytes().replace(b"Open late.", b"Open lake."))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "There is no file"),
        (lambda path: path.write_bytes(path.read_bytes()[:-200]), "cut short"),
        (flip_a_letter, "It is damaged"),
        (lambda path: rewrite(path, "database", b"not a database" * 100), "database is damaged"),
        (lambda path: rewrite(path, "database", b""), "database is damaged"),
        (lambda path: rewrite(path, backup.MANIFEST, "[]"), "It is damaged"),
        (lambda path: rewrite(path, backup.MANIFEST, json.dumps({"format": 2})), "later release"),
        (lambda path: rewrite(path, backup.MANIFEST, '{"format": 1, "database": "PostgreSQL"}'), "set DATABASE_URL"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(home, cli, saved, spoil, cause):
    store(home, "after")
    before = contents(home)
    spoil(saved)
    status, said = cli("restore", home, saved)
    assert status == 1
    assert cause in said
    assert contents(home) == before


def test_a_backup_with_any_piece_missing_is_called_damaged(home, cli, saved):
    whole = saved.read_bytes()
    for start in range(0, len(whole) - 100, len(whole) // 20):
        saved.write_bytes(whole[:start] + whole[start + 100 :])
        status, said = cli("restore", home, saved)
        assert (status, "Nothing was changed" in said) == (1, True), said


def test_a_backup_writes_nothing_outside_the_home(home, cli, saved, tmp_path):
    rewrite(saved, "home/../../../escaped", "x")
    cli("restore", home, saved)
    assert [file.parent for file in tmp_path.rglob("escaped")] == [home.path]


def test_a_running_game_is_not_restored(home, cli, saved):
    lock = presence.claim(home, "portal")
    status, said = cli("restore", home, saved)
    os.close(lock)
    assert (status, "The game is running" in said) == (1, True)


def test_a_damaged_game_can_be_restored_and_is_kept(home, cli, saved):
    home.database.write_bytes(b"ruined" * 1000)
    assert cli("restore", home, saved)[0] == 0
    assert stored(home) == ["before"]
    assert next(home.backups.rglob("evennia.db3")).read_bytes() == b"ruined" * 1000


def test_a_backup_replaces_only_a_backup(home, cli, saved):
    assert cli("backup", home, saved)[0] == 0
    assert "is not a backup" in cli("backup", home, home.database)[1]
    assert stored(home) == ["before"]


def test_an_empty_home_has_nothing_to_back_up(home, cli, tmp_path):
    assert "There is no game" in cli("backup", home, tmp_path / "saved.zip")[1]


def test_daily_backups_rotate_and_spare_the_others(home, cli, saved):
    home.config_file.write_text("backups_kept = 2")
    home.backups.mkdir()
    for name in ("daily-20010101-000000.zip", "daily-20010102-000000.zip", "manual-20000101-000000.zip"):
        (home.backups / name).touch()
        os.utime(home.backups / name, (time.time() - backup.DAY,) * 2)
    assert cli("backup", home, "--daily")[1].startswith("Wrote")
    assert cli("backup", home, "--daily") == (0, "")
    old, new, manual = sorted(home.backups.iterdir())
    assert (old.name, manual.name) == ("daily-20010102-000000.zip", "manual-20000101-000000.zip")
    assert backup.is_backup(new)


def test_daily_backups_can_be_turned_off(home, cli, saved):
    home.config_file.write_text("backups_kept = 0")
    assert cli("backup", home, "--daily") == (0, "")
    assert not home.backups.exists()


def test_the_supervisor_asks_for_the_daily_backup(home, monkeypatch):
    store(home, "before")
    monkeypatch.setenv("SKIRMUSH_HOME", str(home.path))
    monkeypatch.setenv("PYTHONPATH", str(environment.CODE))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr(supervisor, "FIRST_BACKUP_SECONDS", 0)
    daily = supervisor.DailyBackup()
    wait_until(lambda: daily.watch() or daily.process is None, "the backup")
    assert len(list(home.backups.glob("daily-*.zip"))) == 1
