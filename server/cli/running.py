"""Starting and stopping a game."""

import os
import signal
import subprocess
import time

from server import presence
from server.cli import environment
from server.home import Home, Launch


def start(home: Home, port: int | None) -> int:
    home.create()
    if presence.is_running(home):
        print("Already running.")
        return 0
    home.checked_config()
    home.remember(Launch(port or home.launch().port))
    environment.set_up_django()
    from server.cli.prepare import prepare

    prepare(home)
    with (home.logs / "supervisor.log").open("ab") as output:
        supervisor = subprocess.Popen(
            environment.python("server.cli.supervisor"),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    deadline = time.monotonic() + 90
    while not presence.is_ready(home):
        if time.monotonic() > deadline:
            supervisor.terminate()
            print(f"The game did not start: see {home.logs}.")
            return 1
        time.sleep(0.05)
    print(f"Running: telnet localhost {home.ports().telnet}")
    return 0


def stop(home: Home) -> int:
    if pid := presence.holder(home, "supervisor"):
        os.kill(pid, signal.SIGTERM)
        while presence.is_running(home):
            time.sleep(0.05)
    return 0


def reload(home: Home) -> int:
    from server.cli import amp

    old = presence.holder(home, "server")
    amp.order(home, amp.RELOAD_SERVER)
    deadline = time.monotonic() + 90
    while presence.holder(home, "server") in (None, old):
        if time.monotonic() > deadline:
            return 1
        time.sleep(0.05)
    return 0
