"""A game that is running on the code of format 1 is upgraded as the manual says, on either database."""

import io
import subprocess
import tarfile
from random import Random

import pytest

from server.home import CODE
from tests.stored.playing import answer, asked, facts, state

FORMAT_1 = "59fe4c6"
PATIENT = "defense_seconds = 1_000_000\ndropped_seconds = 1_000_000"


@pytest.fixture
def old_code(tmp_path):
    archive = subprocess.run(["git", "archive", FORMAT_1], cwd=CODE, capture_output=True)
    if archive.returncode:
        pytest.xfail(f"This checkout's history does not reach {FORMAT_1}.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path, filter="data")
    return tmp_path


def test_a_running_game_of_format_1_is_upgraded_in_mid_fight(make_server, old_code):
    server, random = make_server(start=False, fresh=True, toml=PATIENT), Random(1)
    server.code, server.env["PYTHONPATH"] = old_code, ""
    server.start()
    players = {name: server.create(name) for name in ("Ann", "Bob")}
    ann, bob = players.values()
    for line in ("+scene/start Before", ":draws steel at the café.", "@mail Bob=Dawn/Bring a second.", "+combat/start"):
        ann.type(line)
    for player in (ann, bob):
        player.type("+combat/join")
    (attacker,) = asked([ann, bob])
    attacker.type(f"attack {'Bob' if attacker is ann else 'Ann'}")
    before, step = {name: facts(player) for name, player in players.items()}, state(ann)["step"]
    assert "defend" in [each["asked"] for each in before.values()]

    server.code = CODE
    assert "is running" in server.run("status").stdout
    assert "This code upgrades the database" in server.run("reload", check=False).stdout
    assert "Still up." in ann.type("think Still up.")
    server.stop()
    server.start()

    assert list(server.home.glob("backups/before-upgrade-*.zip"))
    players = {name: server.login(name) for name in players}
    ann, bob = players.values()
    assert {name: facts(player) for name, player in players.items()} == before
    assert "Bring a second." in bob.type("@mail 1")
    assert "Ann draws steel at the café." in bob.type("+scene/log 1")
    answer(asked([ann, bob])[0], random)
    assert state(ann)["step"] == step + 1
    wizard = server.wizard()
    wizard.type("@tel Ann")
    wizard.type("+combat/undo")  # Across both formats, to before the attack.
    attacker = players["Ann" if before["Bob"]["asked"] == "defend" else "Bob"]
    assert state(attacker)["prompt"]["kind"] == "turn"
    assert "That is post 2/1" in attacker.type("+bbpost 2/After=It all came through.")
    assert "Traceback" not in (server.home / "server/logs/server.log").read_text()
