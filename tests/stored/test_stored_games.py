"""Every release must open the games that earlier ones stored here, and carry their fights on. See make.py."""

import json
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
