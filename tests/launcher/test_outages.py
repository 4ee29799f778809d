"""A fight on a real server, through crashes, a reload and a database that fails."""

import os
import resource
import signal
import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from unittest import mock
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from django.db import OperationalError, connection

from server.home import Home
from server.sessions import storage
from tests.connections.wires import Browser
from tests.support import postgres
from tests.support.game import PASSWORD as IN_PROCESS_PASSWORD
from tests.support.server import PASSWORD, Server, wait_until


@pytest.fixture(scope="module")
def own_server(first_home, tmp_path_factory):
    with ExitStack() as stack:
        server = Server(tmp_path_factory.mktemp("outages"), like=first_home)
        if postgres.URL:
            server.relay = stack.enter_context(closing(postgres.Relay(server.database_url)))
            server.env["DATABASE_URL"] = f"{server.relay.url}?sslmode=disable"
        yield stack.enter_context(closing(server)).start()


@pytest.fixture
def fight(own_server):
    """Two players in a room of their own, one of them asked to defend."""
    number = len(own_server.clients)
    wizard = own_server.wizard()
    wizard.type(f"@dig Ring{number}=ring{number},out")
    players = [own_server.create(f"{name}{number}") for name in ("Ann", "Bob")]
    for player in players:
        player.type(f"ring{number}")
    return mid_defense(*players)


def mid_defense(*players):
    players[0].type("+combat/start")
    for player in players:
        player.type("+combat/join")
    players[0].type("+combat")
    attacker, defender = sorted(players, key=lambda player: state(player)["prompt"] is None)
    attacker.type(f"attack {state(defender)['you']['name']}")
    defender.type("think Ready.")
    assert state(defender)["prompt"]["kind"] == "defend"
    return attacker, defender


def state(player):
    return player.last("Combat.State")


def state_afresh(player):
    player.gmcp.clear()
    player.type("+combat")
    return state(player)


@pytest.mark.parametrize("outage", [Server.kill, Server.reload])
def test_a_defense_is_asked_again_after_an_outage_and_can_be_answered(own_server, fight, outage):
    attacker, defender = fight
    before = state(defender)
    defender.gmcp.clear()
    outage(own_server)
    defender.expect("The game has restarted")
    defender.expect(before["prompt"]["text"])
    after = defender.expect_gmcp("Combat.State")
    assert (after["step"], after["prompt"]) == (before["step"], before["prompt"])
    defender.type("dodge")
    attacker.expect_gmcp("Combat.State", lambda now: now["step"] == before["step"] + 1)


def test_what_is_typed_while_the_server_is_dead_runs_in_order(own_server, fight):
    attacker, defender = fight
    name, step = state(defender)["you"]["name"], state(defender)["step"]
    own_server.kill(wait=False)
    for line in (":ducks.", "dodge", ":straightens up."):
        defender.send(line)
    attacker.expect(f"{name} ducks.")
    assert "[Combat]" in attacker.expect(f"{name} straightens up.")
    assert state_afresh(attacker)["step"] == step + 1


def test_a_defense_times_out_after_a_crash(make_server):
    server = make_server()
    attacker, defender = mid_defense(server.create("Ann"), server.create("Bob"))
    step = state(defender)["step"]
    # Read only by the next server, so that however slow this machine is, no earlier timer can have rung.
    (server.home / "skirmush.toml").write_text("defense_seconds = 1")
    server.kill()
    attacker.expect_gmcp("Combat.State", lambda now: now["step"] == step + 1)
    assert (state_afresh(defender)["prompt"] or {}).get("kind") != "defend"


@contextmanager
def locked(server):
    if server.database_url:
        import psycopg

        with psycopg.connect(server.database_url) as database:
            tables = "fights_step, typeclasses_attribute, objects_objectdb, server_serverconfig"
            database.execute(f"LOCK {tables} IN EXCLUSIVE MODE")
            yield "the database is locked"
    else:
        with closing(sqlite3.connect(Home(server.home).database, timeout=30)) as database:
            database.execute("BEGIN IMMEDIATE")
            yield "the database is locked"


@contextmanager
def full(server):
    """No file of the server's can be written to, its logs included."""
    if sys.platform != "linux":
        pytest.skip("only Linux can change the limits of a running process")
    usual = resource.prlimit(pid := server.pid(), resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield "the disk is full or failing"
    finally:
        with suppress(ProcessLookupError):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def away(server):
    with postgres.cut_off(server.database_url):
        yield "the database is not answering"


@contextmanager
def silent(server):
    with server.relay.silent():
        yield "the database is not answering"


OUTAGES = [away, silent] if postgres.URL else [full]


def signed_in(server, name):
    """The cookie of a browser that has been."""
    with closing(Browser(server)) as page:
        page.next("login")
        page.send(f"connect {name} {PASSWORD}")
        request = Request(f"{server.url}/session/", b"", {"X-Ticket": page.next("login")["ticket"]})
        with build_opener(ProxyHandler({})).open(request) as answer:
            return "; ".join(cookie.partition(";")[0] for cookie in answer.headers.get_all("Set-Cookie"))


def is_well(server):
    return wait_until(lambda: server.health() == (200, "ok"), "the game to be well")


@pytest.mark.parametrize("failure", [*OUTAGES, locked])
def test_a_failing_database_refuses_says_so_and_changes_nothing(own_server, fight, failure):
    attacker, defender = fight
    defender.type("@desc me=Calm.")
    attacker.type("say Have at you.")
    bystander = own_server.create(f"Cyd-{failure.__name__}")
    before, pid = state_afresh(defender), own_server.pid()
    with failure(own_server) as cause:
        assert f"could not be saved, because {cause}. Nothing has changed." in defender.type("dodge")
        assert f"because {cause}" in defender.type("@desc me=Shaken.")
        assert f"because {cause}" in bystander.type("yard")
        for line in ("say", "pose", "@emit", "ooc", "+public", "pub"):
            attacker.send(f"{line} Still talking by {line}.")
            defender.expect(f"Still talking by {line}.")
    assert is_well(own_server)
    assert state_afresh(defender) == before
    assert "Calm." in defender.type("look me")
    assert "The Gatehouse" in bystander.type("look").splitlines()
    defender.type("dodge")
    assert state(defender)["step"] == before["step"] + 1
    assert "The Practice Yard" in bystander.type("yard")
    assert own_server.pid() == pid


@pytest.mark.parametrize("failure", OUTAGES)
def test_a_game_that_cannot_save_says_so_and_lets_people_go(own_server, failure):
    names = [f"{name}-{failure.__name__}" for name in ("Dee", "Eve")]
    wizard, stayer, leaver = own_server.wizard(), *map(own_server.create, names)
    for player in (stayer, leaver):
        player.type("yard")
    pid, cookie = own_server.pid(), signed_in(own_server, names[0])
    with failure(own_server) as cause:
        assert stayer.type("home").endswith(f"{cause}. Nothing has changed. Try again soon, or tell staff.")
        assert "leaves" not in leaver.type("think Nobody went.")
        assert f"could not start again, because {cause}" in wizard.type("@reload")
        wait_until(lambda: own_server.health() == (503, cause), "/health to give the cause")
        for command in ("status", "reload"):
            refused = own_server.run(command, check=False)
            assert (refused.returncode, cause in refused.stdout) == (1, True)
        if postgres.URL:
            with pytest.raises(HTTPError, match="503") as page:
                build_opener(ProxyHandler({})).open(own_server.url)
            assert cause in page.value.read().decode()
        leaver.close()
        wait_until(lambda: names[1] not in stayer.type("+who"), "the leaver to go from WHO")
        returning = own_server.connect()
        returning.send(f"connect {names[1]} {PASSWORD}")
        returning.expect(f"because {cause}")
        page = Browser(own_server, Cookie=cookie).next("login")
        assert (page["state"], cause in page["reason"]) == ("out", True)
    stayer.expect(f"{names[1]} has disconnected.")
    assert names[1] not in stayer.type("look")
    assert "The Practice Yard" in returning.type(f"connect {names[1]} {PASSWORD}")
    assert own_server.pid() == pid


def test_a_server_that_cannot_save_as_it_stops_is_replaced_all_the_same(own_server, fight):
    attacker, defender = fight
    wizard, step = own_server.wizard(), state(defender)["step"]
    with OUTAGES[0](own_server):
        pid = own_server.pid()
        wizard.send("@py self.sessions.get()[0].sessionhandler.portal_restart_server()")
        wait_until(lambda: own_server.pid() != pid, "the server to stop", timeout=15)
    defender.expect("The game has restarted", timeout=90)
    defender.type("dodge")
    assert state_afresh(attacker)["step"] == step + 1


if postgres.URL:

    def test_the_first_write_after_a_dropped_connection_is_stored(own_server, fight):
        _, defender = fight
        step = state(defender)["step"]
        postgres.drop_connections(own_server.database_url)
        assert "could not" not in defender.type("dodge")
        assert state(defender)["step"] == step + 1

    def an_earlier_outage(server):
        with away(server):
            wait_until(lambda: server.health()[0] == 503, "the game to notice")
        assert is_well(server)

    def nothing(server):
        pass

    @pytest.mark.parametrize("before", [Server.kill, an_earlier_outage, nothing])
    def test_talk_goes_on_among_those_who_had_not_spoken_yet(own_server, before):
        names = [f"{name}-{before.__name__[:4].strip('_')}" for name in ("Fay", "Gus", "Hal")]
        wizard, speaker, listener, blocker = own_server.wizard(), *map(own_server.create, names)
        blocker.type(f"+block {names[0]}")
        before(own_server)
        assert is_well(own_server)
        asking = "@py from server.sessions import preloading; self.msg(f'{len(preloading.waiting)} to go')"
        wait_until(lambda: "0 to go" in wizard.type(asking).splitlines(), "the game to read ahead")
        with away(own_server):
            for line in ("say", "pose", "@emit", "ooc", "+public", "pub"):
                assert "database" not in speaker.type(f"{line} Still talking by {line}.")
                listener.expect(f"Still talking by {line}.")
            assert "by pub" not in blocker.type("think Nothing from the channel.")
            assert "That could not be done, because the database is not answering." in speaker.type("+sheet")
        assert is_well(own_server)

    def test_a_step_whose_commit_went_unanswered_is_told_once_the_database_is_back(own_server, fight):
        attacker, defender = fight
        step = state(defender)["step"]
        with own_server.relay.silent(after=[b"INSERT INTO fights_step", b"COMMIT"]):
            assert "Check whether it took effect" in defender.type("dodge")
        assert is_well(own_server)
        assert attacker.expect_gmcp("Combat.State", lambda now: now["step"] == step + 1)
        next(player for player in fight if state_afresh(player)["prompt"]).type("done")
        assert state_afresh(attacker)["step"] == step + 2


@pytest.mark.sqlite
def test_a_process_that_hangs_is_reported_and_replaced(make_server):
    server = make_server(toml="hang_seconds = 2")
    wizard, pid = server.wizard(), server.pid()
    wizard.send("@py import time; time.sleep(600)")
    wizard.send("think Still here.")
    assert wait_until(lambda: server.health()[0] == 503, "/health to fail")
    wizard.expect("The game stopped during your last command.")
    wizard.expect("Still here.")
    assert server.pid() != pid
    assert server.health() == (200, "ok")
    assert "The server has not answered for 2 seconds" in server.log()
    assert 'commands/default/system.py", line' in server.log()

    os.kill(portal := server.pid("portal"), signal.SIGSTOP)
    hung = server.run("status", check=False)
    assert (hung.returncode, "the portal is not answering" in hung.stdout) == (1, True)
    wait_until(lambda: server.pid("portal") not in (None, portal) and server.pid(), "a new portal")
    assert "back again" in server.wizard().type("think back again")


@pytest.mark.parametrize("line", ["@mail Bob=Friday/Shall we?", "@mail/delete 1", "@sethelp Rules=No biting."])
def test_nothing_is_acknowledged_before_it_is_saved(game, line):
    def no_room(execute, statement, *rest):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            raise OperationalError("database or disk is full")
        return execute(statement, *rest)

    boss, bob = game.staff(), game.player("Bob")
    bob.type("@mail Boss=Thursday/Are you free?")
    with connection.execute_wrapper(no_room):
        assert boss.type(line).startswith("That could not be saved, because the disk is full.")
    assert not bob.heard()


def test_a_login_that_fails_halfway_can_be_tried_again(game, ann):
    def no_room(execute, statement, *rest):
        if statement.startswith("UPDATE") and "last_login" in statement:
            raise OperationalError("database or disk is full")
        return execute(statement, *rest)

    ann.disconnect()
    returning = game.connect()
    with connection.execute_wrapper(no_room), mock.patch.object(storage, "when_writable"):
        assert "the disk is full" in returning.type(f"connect Ann {IN_PROCESS_PASSWORD}")
    assert "Arena" in returning.type(f"connect Ann {IN_PROCESS_PASSWORD}")
