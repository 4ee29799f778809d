"""Copying a game's database to a file and back."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote, urlsplit

from server.home import Home
from world.core.errors import Refused

_DROP_TABLES = """
DO $$ DECLARE name text; BEGIN
  FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = current_schema() LOOP
    EXECUTE format('DROP TABLE IF EXISTS %I CASCADE', name);
  END LOOP;
END $$
"""


class Damaged(Refused):
    """A database that cannot be read."""


class SQLite:
    kind = "SQLite"

    def __init__(self, file: Path) -> None:
        self.file = file

    def exists(self) -> bool:
        return self.file.exists()

    def dump(self, target: Path) -> None:
        try:
            # Copied in one step, this is one moment's snapshot, and holds no writer up.
            with closing(sqlite3.connect(self.file)) as live, closing(sqlite3.connect(target)) as copy:
                live.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
        except sqlite3.OperationalError as error:
            raise Refused(f"The database could not be copied: {error}.") from None
        except sqlite3.DatabaseError as error:
            raise Damaged(f"The database is damaged: {error}.") from None
        self.check(target)

    def check(self, dump: Path) -> None:
        try:
            with closing(sqlite3.connect(dump)) as copy:
                (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
                copy.execute("SELECT 1 FROM django_migrations")
        except sqlite3.DatabaseError as error:
            verdict = str(error)
        if verdict != "ok":
            raise Damaged(f"The database is damaged: {verdict.splitlines()[-1]}.")

    def load(self, dump: Path) -> None:
        for file in self.files()[1:]:
            file.unlink(missing_ok=True)
        shutil.move(dump, self.file)

    def files(self) -> list[Path]:
        return [Path(f"{self.file}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]


class PostgreSQL:
    kind = "PostgreSQL"

    def __init__(self, url: str) -> None:
        # The password goes by the environment, since anyone on the machine can read a command line.
        parts = urlsplit(url)
        self.url = url.replace(f":{parts.password}@", "@", 1) if parts.password else url
        self.environment = {"PGPASSWORD": unquote(parts.password)} if parts.password else {}

    def exists(self) -> bool:
        return self._psql("-Atc", "SELECT to_regclass('django_migrations') IS NOT NULL").strip() == "t"

    def dump(self, target: Path) -> None:
        self._run("pg_dump", "--no-owner", "--no-privileges", f"--file={target}")

    def check(self, dump: Path) -> None:
        with dump.open("rb") as file:
            file.seek(max(0, dump.stat().st_size - 500))
            if b"PostgreSQL database dump complete" not in file.read():
                raise Damaged("The database is damaged: its dump is cut short.")

    def load(self, dump: Path) -> None:
        self._psql("--single-transaction", "-c", _DROP_TABLES, f"--file={dump}")

    def _psql(self, *arguments: str) -> str:
        return self._run("psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", *arguments)

    def _run(self, program: str, *arguments: str) -> str:
        if not shutil.which(program):
            raise Refused(f"This needs {program}: install PostgreSQL's client programs (postgresql-client on Debian).")
        command = [program, "--no-password", f"--dbname={self.url}", *arguments]
        done = subprocess.run(command, env=os.environ | self.environment, capture_output=True, text=True)
        if done.returncode:
            said = done.stderr.strip().splitlines()
            cause = next((line for line in said if "error" in line.lower()), f"{program} failed")
            raise Refused(f"PostgreSQL refused: {cause.rstrip('.')}.")
        return done.stdout


def of(home: Home) -> SQLite | PostgreSQL:
    url = home.database_url()
    return PostgreSQL(url) if url else SQLite(home.database)
