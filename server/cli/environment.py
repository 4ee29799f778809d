"""Pointing this process, and those it starts, at a home."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from server import presence
from server.home import CODE, Home
from world.core.errors import Refused


def enter(home: Home) -> None:
    """Make the game's code, and any ruleset kept in the home, importable here and in child processes."""
    inherited = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    paths = dict.fromkeys(filter(None, [str(CODE), str(home.path), *inherited]))
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)
    # A portal that has lost its supervisor looks for twistd on the PATH.
    os.environ["PATH"] = os.pathsep.join([os.environ.get("PATH", os.defpath), str(Path(sys.executable).parent)])
    os.environ["SKIRMUSH_HOME"] = str(home.path)
    os.environ["DJANGO_SETTINGS_MODULE"] = "server.conf.settings"
    if str(home.path) not in sys.path:
        sys.path.append(str(home.path))


def python(module: str, *arguments: str) -> list[str]:
    """The command that runs a module, without letting the working directory shadow the game's packages."""
    return [sys.executable, "-P", "-m", module, *arguments]


def set_up_django() -> None:
    if Home.default().database_url() and not find_spec("psycopg"):
        raise Refused(f"DATABASE_URL needs a driver: run `{sys.executable} -m pip install 'psycopg[binary]'`.")
    # Imported late, since most commands need no Django and it takes a second to load.
    import django

    django.setup()


@contextmanager
def stored_game(home: Home, *, required: bool) -> Iterator[None]:
    """For a command that may read the database, and does not set it up. Merely looking makes SQLite an empty one."""
    was_there = home.database.exists()
    set_up_django()
    from django.db import DatabaseError, connection

    from server.cli import database_setup

    def require_set_up() -> None:
        if database_setup.needs_migrating():
            advice = f"run {home.command('prepare')}, or start the game"
            raise Refused(f"The game's database is not set up for this release yet: first {advice}.") from None

    try:
        if required:
            require_set_up()
        yield
    except DatabaseError as error:
        with suppress(DatabaseError):
            require_set_up()
        raise Refused(f"The game's database failed: {error}") from None
    finally:
        if not was_there and home.database.exists() and not connection.introspection.table_names():
            connection.close()
            home.database.unlink()


@contextmanager
def turn(home: Home) -> Iterator[None]:
    """Make the home, and keep any other command from changing it meanwhile."""
    home.create()
    if (lock := presence.claim(home, "launcher", 0.2)) is None:
        print("Waiting for another skirmush command to finish...")
        if (lock := presence.claim(home, "launcher", 300)) is None:
            raise Refused(f"Another skirmush command, process {presence.holder(home, 'launcher')}, has not finished.")
    try:
        yield
    finally:
        os.close(lock)
