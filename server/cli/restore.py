"""Putting a backup in a game's place."""

import errno
import json
import shutil
import tempfile
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path

from server import own_code, presence
from server.cli import backup, databases
from server.home import Home
from world.core.errors import Refused


def restore(home: Home, source: Path) -> None:
    if not source.is_file():
        raise Refused(f"There is no file {source}.")
    if not backup.is_backup(source):
        raise Refused(f"{source} is not a Skirmush backup, or is cut short. Nothing was changed.")
    if presence.is_running(home):
        raise Refused(f"The game is running: first run {home.command('stop')}.")
    database = databases.of(home)
    with tempfile.TemporaryDirectory(dir=home.path, prefix=".restore-") as scratch:
        unpacked = Path(scratch)
        try:
            _unpack(source, unpacked, database.kind)
            database.check(unpacked / backup.DATABASE)
            moves = _moves(home, unpacked / backup.FILES)
        except Refused as refusal:
            raise Refused(f"{source} cannot be restored. {refusal} Nothing was changed.") from None
        if database.exists():
            print(f"What it replaces is kept in {_keep(home)}.")
        else:
            _keep_edited_files(home, moves)
        database.load(unpacked / backup.DATABASE)
        _replace_files(home, moves)
    home.remember(replace(home.launch(), postgresql=isinstance(database, databases.PostgreSQL)))
    print(f"Restored {source}. Now run {home.command('start')}.")


def _unpack(source: Path, folder: Path, kind: str) -> None:
    """Unpacking checks every file against its checksum, and keeps each inside the folder."""
    try:
        with zipfile.ZipFile(source) as archive:
            manifest = json.loads(archive.read(backup.MANIFEST))
            if manifest["format"] > backup.FORMAT:
                raise Refused("A later release of Skirmush made it: restore it with that release.")
            if manifest["database"] != kind:
                advice = "unset" if kind == databases.PostgreSQL.kind else "set"
                raise Refused(f"It holds a {manifest['database']} database: {advice} DATABASE_URL to restore it.")
            archive.getinfo(backup.DATABASE)
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError):
        raise Refused("It is damaged.") from None
    except OSError as error:
        if error.errno != errno.EINVAL:  # With a piece missing, its index points before the start of the file.
            raise
        raise Refused("It is damaged: a piece of it is missing.") from None


def _moves(home: Home, folder: Path) -> dict[Path, Path]:
    """Each unpacked file, by the place where it goes."""
    moves = {home.path / file.relative_to(folder): file for file in folder.rglob("*") if file.is_file()}
    own = set(backup.game_files(home))
    for target in moves:
        if target.exists() and target not in own:
            raise Refused(f"It would overwrite {target}, which is not a game's data: restore it to another --home.")
    # A home keeps its own port, and its logs go on telling what happened in it.
    stays = {file for file in own if file == home.launch_file or file.is_relative_to(home.logs)}
    return {target: file for target, file in moves.items() if target not in stays}


def _keep(home: Home) -> Path:
    try:
        return backup.dated(home, "before-restore")
    except databases.Damaged:
        return _copy_aside(home, [*backup.game_files(home), *databases.SQLite(home.database).files()])


def _keep_edited_files(home: Home, moves: dict[Path, Path]) -> None:
    """A home with no database may still hold settings and tables that someone wrote."""
    files = [file for file in backup.game_files(home) if file != home.key_file and _is_replaced(home, file, moves)]
    if any(file != home.config_file or file.read_bytes() != home.default_config() for file in files):
        print(f"What it replaces is kept in {_copy_aside(home, files)}.")


def _copy_aside(home: Home, files: list[Path]) -> Path:
    folder = backup.dated_path(home, "before-restore", "")
    for file in filter(Path.exists, files):
        copy = folder / file.relative_to(home.path)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(file, copy)
    return folder


def _is_replaced(home: Home, file: Path, moves: dict[Path, Path]) -> bool:
    """Whatever the game reads must be as it was. Other files that are newer than the backup are left alone."""
    packages = {home.path / each.relative_to(home.path).parts[0] for each in moves} & set(own_code.entries(home))
    read_by_the_game = (home.tables, home.news, home.text, home.local_settings, home.last_good_file, *packages)
    return file in moves or any(map(file.is_relative_to, read_by_the_game))


def _replace_files(home: Home, moves: dict[Path, Path]) -> None:
    for file in [file for file in backup.game_files(home) if _is_replaced(home, file, moves)]:
        file.unlink()
    for target, file in moves.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(file, target)
