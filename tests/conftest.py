"""The fixtures that all tests share: `game`, `configure`, `server` and `make_server`."""

import os
from importlib import import_module
from pathlib import Path

import evennia
import msgspec
import pytest
from django.apps import apps
from django.core.cache import caches
from django.core.management.color import no_style
from django.db import connection
from hypothesis import settings as hypothesis_settings
from pytest_django.plugin import blocking_manager_key

from tests.support import postgres
from tests.support.server import Server

PURE = [Path(__file__).parent / name for name in ("engine", "rulesets")]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collectstart(collector):
    """Load Evennia before the first test module that may import it. The tests of the rules do without."""
    if isinstance(collector, pytest.Module) and not any(map(collector.path.is_relative_to, PURE)):
        with collector.config.stash[blocking_manager_key].unblock():
            evennia._init()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        live = "first_home" in item.fixturenames
        if live:
            item.add_marker("live")
        if live or {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")
    if postgres.URL:
        items[:] = [item for item in items if not item.get_closest_marker("sqlite")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))


def _forbid_skip(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("SKIRMUSH_NO_SKIPS") == "1":
        report.outcome = "failed"
        report.longrepr = f"SKIRMUSH_NO_SKIPS is set, and this was skipped: {report.longrepr}"
    return report


@pytest.fixture
def game(db, settings, monkeypatch):
    """A game in this process, with seeded dice, rolled back afterwards. See tests.support.game."""
    from tests.support.game import Game

    game = Game(monkeypatch)
    settings.DEFAULT_HOME = settings.START_LOCATION = game.room.dbref
    yield game
    evennia.SESSION_HANDLER.clear()
    for cache in caches.all():
        cache.clear()
    for model in apps.get_models():
        if hasattr(model, "flush_instance_cache"):
            model.flush_instance_cache(force=True)


@pytest.fixture
def ann(game):
    return game.player("Ann")


@pytest.fixture
def bob(game):
    return game.player("Bob")


@pytest.fixture
def boss(game):
    return game.staff("Boss")


@pytest.fixture
def trio(game):
    """Ann, Bob and Cyd in one room, with nothing unread."""
    players = [game.player(name) for name in ("Ann", "Bob", "Cyd")]
    for player in players:
        player.heard()
    return players


@pytest.fixture
def channels(trio):
    """The game's two channels, with the trio on Public."""
    from evennia.utils.create import create_channel

    from server.conf.play_settings import DEFAULT_CHANNELS

    public = create_channel(**DEFAULT_CHANNELS[0])
    for player in trio:
        public.connect(player.account)
    create_channel("Staff", locks="listen:perm(Builder);send:perm(Builder)")


@pytest.fixture
def community(game):
    """A new game's three boards. Posts, requests and events are numbered from 1, also on PostgreSQL."""
    numbered = [model for model in apps.get_models() if model._meta.app_label.startswith("skirmush_")]
    for statement in connection.ops.sequence_reset_sql(no_style(), numbered):
        connection.cursor().execute(statement)
    import_module("world.boards.migrations.0002_first_boards").make_first_boards(apps, None)


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    """`with committing():` sends the signals that a real commit would."""
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def configure(settings):
    """Change skirmush.toml's values for one in-process test: `configure(require_approval=True)`."""

    def change(**values):
        settings.SKIRMUSH = msgspec.structs.replace(settings.SKIRMUSH, **values)

    return change


@pytest.fixture(scope="session")
def first_home(tmp_path_factory):
    """A home that is ready to start and never does. Copying it is quicker than making another."""
    first = Server(tmp_path_factory.mktemp("first-home"))
    first.run("prepare")
    yield first
    first.close()


@pytest.fixture(scope="session")
def shared_server(first_home, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("shared-home"), like=first_home)
    try:
        yield server.start()
    finally:
        server.close()


@pytest.fixture
def server(shared_server):
    """The one real server that tests share. Its clients hang up after each test; what they made stays."""
    yield shared_server
    shared_server.hang_up()


@pytest.fixture
def make_server(first_home, tmp_path_factory):
    """Make a real server for one test: `make_server(toml="defense_seconds = 1")`."""
    made = []

    def make(*, start=True, fresh=False, **options):
        made.append(Server(tmp_path_factory.mktemp("home"), like=None if fresh else first_home, **options))
        return made[-1].start() if start else made[-1]

    yield make
    for server in made:
        server.close()
