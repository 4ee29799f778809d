"""Every release must open the games that earlier ones stored here, and carry their fights on. See make.py."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.stored.playing import answer, asked, facts, lasting_health, state
from tests.support.server import Server

pytestmark = [pytest.mark.live, pytest.mark.sqlite]

GAMES = {file.with_suffix(".zip"): json.loads(file.read_bytes()) for file in Path(__file__).parent.glob("*.json")}
FIGHTS = [
    pytest.param(backup, fight, id=f"{backup.stem}-{fight['room']}")
    for backup, game in GAMES.items()
    for fight in game["fights"]
]
MOVES = 6


@pytest.fixture(scope="module")
def restored(request, tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("stored"))) as server:
        server.run("restore", request.param)
        server.backup = request.param
        yield server.start()
        assert "Traceback" not in server.log()


@pytest.mark.parametrize("restored", GAMES, indirect=True, ids=lambda backup: backup.stem)
def test_a_character_has_all_that_they_had(restored):
    cyd, stored = restored.login("Cyd"), GAMES[restored.backup]["cyd"]
    assert lasting_health(cyd, "cinematic") == stored["health"]
    for line, text in stored["answers"].items():
        assert text.lower() in cyd.type(line).lower()


@pytest.mark.parametrize(("restored", "fight"), FIGHTS, indirect=["restored"], scope="module")
def test_a_fight_stands_as_it_stood_and_goes_on(restored, fight):
    restored.hang_up()
    players, wizard = {name: restored.login(name) for name in fight["players"]}, restored.wizard()
    number, ruleset = (next(iter(fight["players"].values()))[key] for key in ("id", "ruleset"))
    wizard.type(f"@tel {fight['room']}")
    assert all(name in wizard.type(f"+combat/log {number}") for name in players)
    if fight["kind"] == "finished":
        assert {name: lasting_health(player, ruleset) for name, player in players.items()} == fight["wounds"]
        wizard.type(f"+combat/reopen {number}")
    elif fight["kind"] == "paused":
        wizard.type(f"+combat/resume {number}")
    assert {name: facts(player) for name, player in players.items()} == fight["players"]

    random, opened = Random(1), state(wizard)["step"]
    assert opened == fight["step"] + (fight["kind"] in ("finished", "paused"))
    for _ in range(MOVES):
        if not state(wizard)["decided"] and (waiting := asked(players.values())):
            answer(waiting[0], random)
    assert state(wizard)["step"] > opened
    wizard.type("+combat/stop")
    assert state(wizard)["status"] == "ended"
    assert all(f"fight {number} " in player.type("+ledger") for player in players.values())


def test_profiles_aliases_and_letters_of_format_1_reach_their_models(tmp_path):
    """The stored game has one letter and no profile, so a profile is added as format 1 wrote them."""
    profile = {"doing": "Ferrying", "finger": {"Motto": "No credit.", "Age": "40"}, "blocked": [1], "nospoof": True}
    with closing(Server(tmp_path)) as server:
        server.run("restore", Path(__file__).with_name("0.1.0.zip"))
        with closing(sqlite3.connect(tmp_path / "server/evennia.db3")) as database, database:
            ((cyd,),) = database.execute("SELECT id FROM objects_objectdb WHERE db_key = 'Cyd'")
            ((public,),) = database.execute("SELECT id FROM comms_channeldb WHERE db_key = 'Public'")
            attribute = database.execute(
                "INSERT INTO typeclasses_attribute (db_key, db_strvalue, db_model, db_lock_storage, db_date_created) "
                "VALUES ('profile', ?, 'objectdb', '', '2026-01-01')",
                [json.dumps(profile | {"channel_aliases": {"pu": public}})],
            ).lastrowid
            link = "INSERT INTO objects_objectdb_db_attributes (objectdb_id, attribute_id) VALUES (?, ?)"
            database.execute(link, [cyd, attribute])
        cyd = server.start().login("Cyd")
        assert "unread" not in cyd.greeting
        assert re.search("Wizard.*Fares", cyd.type("@mail"))
        assert re.search("Motto.*No credit.*Age.*40", cyd.type("+finger Cyd"), re.S)
        assert "Ferrying" in cyd.type("+who")
        assert "Wizard" in cyd.type("+block")
        assert "<Public> Cyd" in cyd.type("pu Hello.")


def test_scenes_of_format_1_keep_their_lines_and_readers(tmp_path):
    with closing(Server(tmp_path)) as server:
        server.run("restore", Path(__file__).with_name("0.1.0.zip"))
        server.start()
        cyd = server.login("Cyd")
        assert "unread" not in cyd.greeting
        assert "private or does not exist" in server.create("Newcomer").type("+scene/log 1")
        assert "A Quiet Crossing" in cyd.type("+scene/search boats hook")
        assert "1. Cyd leans on his boat hook" in cyd.type("+scene/lines 1")
        assert "now reads: Cyd rows." in cyd.type("+scene/edit 1/1=rows.")
