"""Bringing a home's database up to date. Django must be set up before this is imported."""

import gc
import os
import secrets
import sys
import time

import evennia
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from evennia.accounts.models import AccountDB
from evennia.objects.models import ObjectDB
from evennia.server.models import ServerConfig

from server import presence
from server.cli import backup
from server.home import Home, write_whole
from world.core.errors import Refused

OWNER = "Wizard"


def prepare(home: Home) -> None:
    if needs_migrating():
        _migrate(home)
    if ServerConfig.objects.conf("last_initial_setup_step") is None:
        _build_world(home)
    connection.close()


def needs_migrating() -> bool:
    """Refuses a database that cannot be opened, or that a later release has changed."""
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        raise Refused(f"The database cannot be opened: {str(error).splitlines()[0].rstrip('.')}.") from None
    latest = dict(executor.loader.graph.leaf_nodes())
    for app, name in executor.loader.applied_migrations:
        if (app, name) not in executor.loader.disk_migrations and name > latest.get(app, name):
            raise Refused(
                f"This game was last run by a later release of Skirmush or Evennia (its database has {app}.{name}): "
                "run it with that release and its Python, or restore an earlier backup."
            )
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _migrate(home: Home) -> None:
    if AccountDB._meta.db_table in connection.introspection.table_names() and _has_accounts():
        if presence.is_running(home):
            raise Refused(f"The database needs upgrading, and the game is running: first run {home.command('stop')}.")
        print(f"Upgrading the database, after a backup to {backup.dated(home, 'before-upgrade')}...")
    else:
        print("Making the database...")
    gc.freeze()  # Evennia collects garbage after each app, searching all that was imported every time.
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _has_accounts() -> bool:
    return bool(AccountDB.objects.values("id").exists())


def _build_world(home: Home) -> None:
    """Evennia's first-start steps, all or none, and without the restart that it would need after them."""
    print("Building the starting rooms...")
    evennia._init()
    from evennia.server import initial_setup

    chosen = os.environ.get("SKIRMUSH_OWNER_PASSWORD", "").strip()
    password = chosen or secrets.token_hex(8)
    is_new = not _has_accounts()
    with transaction.atomic():
        if is_new:
            # Evennia knows the owner and the first room by their ids, which PostgreSQL would skip after a failed try.
            _restart_ids()
            AccountDB.objects.create_superuser(OWNER, "", password)
        initial_setup.create_objects()
        initial_setup.at_initial_setup()
        ServerConfig.objects.conf("server_epoch", time.time())
        ServerConfig.objects.conf("last_initial_setup_step", "done")
    if is_new and not chosen:
        _tell_password(home, password)


def _restart_ids() -> None:
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [AccountDB, ObjectDB]):
            cursor.execute(statement)


def _tell_password(home: Home, password: str) -> None:
    # systemd sets this when what is printed goes to its journal, and a log is no place for a password.
    if os.environ.get("JOURNAL_STREAM") and not sys.stdout.isatty():
        write_whole(home.owner_password_file, f"{password}\n".encode())
        print(f"The owner is {OWNER}. Read the password in {home.owner_password_file}, then delete that file.")
    else:
        print(f"The owner is {OWNER}, with the password {password}")
        print("Write it down: it is shown only this once.")
