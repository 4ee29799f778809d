"""A fight in TinTin++ and in TinyFugue, each on a terminal of its own and started by the manual's line."""

import os
import pty
import re
import select
import shlex
import shutil
import subprocess
import termios
import time

import pytest

from server import presence
from server.home import CODE
from tests.connections.wires import PATIENCE
from tests.support.server import PASSWORD

ESCAPES = re.compile(r"\x1b(\[[0-9;?>]*[A-Za-z]|[()].|.)")
PATH = f"{os.environ['PATH']}:/usr/games"


class Terminal:
    def __init__(self, command, home):
        self.keyboard, screen = pty.openpty()
        termios.tcsetwinsize(screen, (50, 200))
        env = {"TERM": "xterm", "LANG": "C.UTF-8", "HOME": str(home), "PATH": PATH}
        self.process = subprocess.Popen(
            command, stdin=screen, stdout=screen, stderr=screen, env=env, cwd=home, start_new_session=True
        )
        os.close(screen)

    def type(self, line, wanted):
        """Type a line, and read until the screen shows a pattern."""
        os.write(self.keyboard, f"{line}\r".encode() if line else b"")
        shown, deadline = b"", time.monotonic() + PATIENCE
        while not re.search(wanted, ESCAPES.sub("", shown.decode(errors="replace"))):
            assert time.monotonic() < deadline, f"Waited for {wanted!r}, but got {shown!r}"
            if select.select([self.keyboard], [], [], 1)[0]:
                shown += os.read(self.keyboard, 65536)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)


@pytest.fixture
def client(request, server, tmp_path):
    manual = (CODE / "docs" / "clients.md").read_text()
    line = re.search(rf"\| {re.escape(request.param)} \| `(.+)` \|", manual)[1]
    command = shlex.split(line.replace("4000", str(server.port)))
    if not shutil.which(command[0], path=PATH):
        pytest.skip(f"{request.param} is not installed")
    terminal = Terminal(command, tmp_path)
    yield terminal
    terminal.close()


@pytest.mark.parametrize(("client", "name"), [("TinTin++", "Tintin"), ("TinyFugue", "Fugue")], indirect=["client"])
def test_a_fight(server, client, name):
    client.type("", "QUIT hangs up")
    client.type(f"create {name} {PASSWORD}", "The Gatehouse")
    referee, foe = server.wizard(), server.create(f"{name}foe")
    referee.type(f"@dig/teleport {name} Ring")
    for fighter in (name, f"{name}foe"):
        referee.type(f"@teleport {fighter}=here")
    referee.type("+combat/start mock")
    client.type(r":bows; {low} \o/ 100% $x", re.escape(rf"{name} bows; {{low}} \o/ 100% $x"))
    client.type("+combat/join", f"{name} joins the fight")
    foe.type("+combat/join")
    referee.type(f"+combat/init {name}=50")
    referee.type("+combat/dice 10")
    client.type(f"attack {name}foe", f"{name} punches")
    foe.type("defend none")
    client.type("", r"Hit for \d+ bash")
    foe.type(f"attack {name}")
    client.type("", "Type dodge")
    client.type("dodge", f"against {name}'s Dodge")
    client.type("+combat", rf"{name}foe +\d+ .* hurt")
    referee.type("+combat/stop")
    referee.type("home")


@pytest.mark.parametrize(("client", "name"), [("TinTin++", "Snowy"), ("TinyFugue", "Toccata")], indirect=["client"])
def test_it_confirms_each_pose_unseen(server, client, name):
    host = server.create(f"{name}host")
    client.type("", "QUIT hangs up")
    client.type(f"create {name} {PASSWORD}", "The Gatehouse")
    number = re.search(r"This is scene (\d+)", host.type("+scene/new/open Receipts"))[1]
    client.type(f"+scene/join {number}", "It is being logged")
    for count in range(3):
        host.type(f":counts {count}.")
        client.type("", f"counts {count}")
    window = server.login(name)  # The client has typed nothing since, so only its answers can have moved the position.
    assert presence.wait(lambda: "missed" not in window.type("+inbox"), PATIENCE)
