"""Connections outlast the server, and so does what was typed."""

import os
import signal

from server.portal.handler import INTERRUPTED, RESTARTING
from server.sessions.handler import RESTARTED
from tests.connections.wires import Wire
from tests.support.server import OWNER_PASSWORD, PASSWORD

# The hash that a real game uses, so that lines arrive while it is being worked out.
SLOW_HASH = 'PASSWORD_HASHERS = [f"django.contrib.auth.hashers.{kind}PasswordHasher" for kind in ("PBKDF2", "MD5")]'


def test_a_reload_and_crashes_lose_no_line_and_repeat_none(make_server):
    server = make_server(settings=SLOW_HASH)
    ann, bob, leaver = (Wire(server).create(name) for name in ("Ann", "Bob", "Leaver"))
    wizard = Wire(server)
    wizard.type(f"connect Wizard {OWNER_PASSWORD}")

    def poses():
        ann.send(":ends.")
        return [line for line in bob.until(b"Ann ends.").decode().splitlines() if line.startswith("Ann ")]

    # A reload in the middle of a paste.
    ann.send(*(f":{number}" for number in range(900)))
    wizard.send("@reload")
    assert poses() == [f"Ann {number}" for number in range(900)]
    wizard.until(RESTARTED.encode())

    # A crash, with one line sent to the server but not begun, and more typed while it is dead.
    bob.type("+width 40")
    os.kill(server.pid(), signal.SIGSTOP)
    ann.send(":first", "x" * 30_000)
    ann.until(b"was not run")
    server.kill(wait=False)
    leaver.close()
    newcomer = Wire(server)
    newcomer.send(f"create Cyd {PASSWORD}", ":arrives.")
    newcomer.until(RESTARTING.encode())
    ann.send(":second")
    assert poses() == ["Ann first", "Ann second"]
    newcomer.until(b"Cyd arrives.")
    assert b"40 columns" in bob.type("+width")
    assert b"Leaver" not in bob.type("look")

    # A crash during a command: running it again would crash the server again.
    wizard.send("@py import os; os.kill(os.getpid(), 9)")
    wizard.until(INTERRUPTED.encode())
    assert b"Wizard waves." in wizard.type(":waves.")
    assert "Traceback" not in server.log()
