"""Backups: one zip file with a snapshot of the database and the home's other files."""

import json
import os
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from server import own_code
from server.cli import databases
from server.home import CODE, Home
from world.core.config import read_config
from world.core.errors import Refused

FORMAT = 1
MANIFEST = "skirmush-backup.json"
DATABASE = "database"
FILES = "home"
DAY = 24 * 3600
_NEVER = {".git", ".venv", "__pycache__"}


def write(home: Home, target: Path) -> Path:
    """Write a backup, whole or not at all. It may replace an earlier backup, but no other kind of file."""
    database = databases.of(home)
    if not database.exists():
        raise Refused(f"There is no game in {home.path} to back up: check --home.")
    if not target.parent.is_dir():
        raise Refused(f"There is no folder {target.parent} to write the backup in.")
    if not os.access(target.parent, os.W_OK):
        raise Refused(f"This user cannot write in {target.parent.resolve()}: name a file elsewhere, or name none.")
    if target.exists() and not is_backup(target):
        raise Refused(f"{target} is there already, and is not a backup: give the name of a new file.")
    files = [file for file in game_files(home) if file != target.resolve()]
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
        dump, draft = Path(scratch, DATABASE), Path(scratch, "draft")
        database.dump(dump)
        with draft.open("wb") as output:
            with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
                manifest = {"format": FORMAT, "database": database.kind, "made": datetime.now(UTC).isoformat()}
                archive.writestr(MANIFEST, json.dumps(manifest))
                archive.write(dump, DATABASE)
                for file in files:
                    # A log may have been rotated away since the listing.
                    with suppress(FileNotFoundError):
                        archive.write(file, f"{FILES}/{file.relative_to(home.path)}")
            output.flush()
            os.fsync(output.fileno())
        draft.chmod(0o600)
        draft.replace(target)
    return target


def dated(home: Home, reason: str) -> Path:
    """Write a backup in the home's own folder for them."""
    return write(home, dated_path(home, reason, ".zip"))


def dated_path(home: Home, reason: str, suffix: str) -> Path:
    if home.path.is_dir():
        home.backups.mkdir(exist_ok=True)
    while (path := home.backups / f"{reason}-{datetime.now(UTC):%Y%m%d-%H%M%S}{suffix}").exists():
        time.sleep(0.2)
    return path


def daily(home: Home) -> Path | None:
    """Write the day's backup if it is due, and only then drop the oldest ones."""
    kept = read_config(home.last_good_file if home.last_good_file.exists() else home.config_file).backups_kept
    earlier = sorted(home.backups.glob("daily-*.zip"))
    # Half an hour early, or an hourly check would slip later every day.
    if not kept or (earlier and 0 <= time.time() - earlier[-1].stat().st_mtime < DAY - 1800):
        return None
    made = dated(home, "daily")
    for old in earlier[: max(0, len(earlier) + 1 - kept)]:
        old.unlink()
    return made


def is_backup(path: Path) -> bool:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return MANIFEST in archive.namelist()
    return False


def game_files(home: Home) -> list[Path]:
    """All of a home but its database, its backups and what a start makes again. Of a checkout, only the game's data."""
    roots = [home.path]
    if home.path == CODE:
        roots = [home.config_file, home.local_settings, home.tables, home.news, home.text, *own_code.entries(home)]
        roots += [home.key_file, home.launch_file, home.last_good_file, home.logs]
    left_out = {CODE, home.backups, home.run, home.owner_password_file}
    left_out |= {*databases.SQLite(home.database).files(), *home.data.glob("*.pid")}
    return [file for root in roots for file in _walk(root, left_out, ())]


def _walk(path: Path, left_out: set[Path], above: tuple[Path, ...]) -> Iterator[Path]:
    if path in left_out or path.name in _NEVER or path.name.startswith((".backup-", ".restore-")):
        return
    if path.is_file():
        yield path
    elif path.is_dir() and path.resolve() not in above:
        for entry in sorted(path.iterdir()):
            yield from _walk(entry, left_out, (*above, path.resolve()))
