"""A fight on a real server, through crashes, a reload and a database that fails."""

import resource
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest
from django.db import OperationalError, connection

from server.home import Home
from tests.support import postgres
from tests.support.server import Server


@pytest.fixture(scope="module")
def own_server(first_home, tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("outages"), like=first_home)) as server:
        yield server.start()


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
            database.execute("LOCK fights_step, typeclasses_attribute, objects_objectdb IN EXCLUSIVE MODE")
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
    usual = resource.prlimit(server.pid(), resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid(), resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield "the disk is full or failing"
    finally:
        resource.prlimit(server.pid(), resource.RLIMIT_FSIZE, usual)


@contextmanager
def away(server):
    with postgres.cut_off(server.database_url):
        yield "the database is not answering"


@pytest.mark.parametrize("failure", [locked, away if postgres.URL else full])
def test_a_failing_database_refuses_says_so_and_changes_nothing(own_server, fight, failure):
    attacker, defender = fight
    defender.type("@desc me=Calm.")
    attacker.type("say Have at you.")
    bystander = own_server.create(f"Cyd-{failure.__name__}")
    before, pid = state_afresh(defender), own_server.pid()
    with failure(own_server) as cause:
        assert f"could not be saved, because {cause}. Nothing has changed." in defender.type("dodge")
        assert f"could not be saved, because {cause}" in defender.type("@desc me=Shaken.")
        bystander.type("yard")
        for line in ("say", "pose", "@emit", "ooc", "+public"):
            attacker.send(f"{line} Still talking by {line}.")
            defender.expect(f"Still talking by {line}.")
    assert state_afresh(defender) == before
    assert "Calm." in defender.type("look me")
    assert "The Gatehouse" in bystander.type("look").splitlines()
    defender.type("dodge")
    assert state(defender)["step"] == before["step"] + 1
    assert "The Practice Yard" in bystander.type("yard")
    assert own_server.pid() == pid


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
