"""Bringing a home's database and static files up to date. Django must be set up before this is imported."""

import os
import secrets
import time

import evennia
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from evennia.accounts.models import AccountDB
from evennia.server.models import ServerConfig

from server.home import Home

OWNER = "Wizard"


def prepare(home: Home) -> None:
    _migrate(home)
    if ServerConfig.objects.conf("last_initial_setup_step") is None:
        _build_world()
    collect_static()
    connection.close()


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def collect_static() -> None:
    call_command("collectstatic", interactive=False, verbosity=0)


def _migrate(home: Home) -> None:
    if needs_migrating():
        print("Making the database...")
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _build_world() -> None:
    """Evennia's first-start steps, all or none, and without the restart that it would need after them."""
    print("Building the starting rooms...")
    evennia._init()
    from evennia.server import initial_setup

    chosen = os.environ.get("SKIRMUSH_OWNER_PASSWORD")
    password = chosen or secrets.token_hex(8)
    with transaction.atomic():
        is_new = not AccountDB.objects.filter(id=1).exists()
        if is_new:
            AccountDB.objects.create_superuser(OWNER, "", password)
        initial_setup.create_objects()
        initial_setup.at_initial_setup()
        ServerConfig.objects.conf("server_epoch", time.time())
        ServerConfig.objects.conf("last_initial_setup_step", "done")
    if is_new and not chosen:
        print(f"The owner of {settings.SERVERNAME} is {OWNER}, with the password {password}")
        print("Write it down: it is shown only this once.")
