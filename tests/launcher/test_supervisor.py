import errno
import os
import signal
import socket
import subprocess

from server import presence
from server.cli import supervisor
from server.cli.supervisor import Backoff
from server.cli.watchdog import Watchdog
from server.home import CODE, Home
from tests.support.server import QUICK_SETTINGS, wait_until

BROKEN_SERVER = """
import sys
if "server.pid" in " ".join(sys.argv):
    raise RuntimeError("the gears slipped")
"""


def test_a_process_that_never_comes_up_waits_ever_longer_up_to_a_minute():
    backoff = Backoff()
    assert [backoff.pause_after(None) for _ in range(10)] == [0, 0, 0, 2, 4, 8, 16, 32, 60, 60]
    assert backoff.pause_after(3600) == 0


def test_a_process_that_does_come_up_waits_little():
    backoff = Backoff()
    assert [backoff.pause_after(1) for _ in range(7)] == [0, 0, 0, 2, 4, 4, 4]


def test_only_one_process_that_stays_silent_for_long_is_taken_to_hang(home):
    dog, server = Watchdog(home), ("server", 7)
    dog.patience = 60
    for suspect, asked in ((server, 0), (None, 50), (server, 100), (("server", 8), 150), (server, 200)):
        dog.note(suspect, asked, asked + 5)
    dog.note(("portal", 6), 300, 9_000)  # The machine slept.
    dog.note(server, 9_010, 9_015)
    dog.note(server, 9_060, 9_065)
    assert dog.hung is None
    dog.note(server, 9_070, 9_075)
    assert dog.hung == server


def test_systemd_is_told_once_the_game_is_up(make_server):
    server, name = make_server(start=False), f"@skirmush-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(name.replace("@", "\0"))
        systemd.settimeout(120)
        command = server.command("start", "--port", server.port, "--foreground")
        with subprocess.Popen(command, env=server.env | {"NOTIFY_SOCKET": name}, stdout=subprocess.DEVNULL) as unit:
            try:
                assert "is stopped" not in server.run("status", check=False).stdout
                assert systemd.recv(100) == b"READY=1"
                assert server.pid("supervisor") == unit.pid
                assert "is running" in server.run("status").stdout
            finally:
                unit.terminate()
    unit_file = (CODE / "docs/examples/skirmush.service").read_text().splitlines()
    assert {"Type=notify", "OOMPolicy=continue"} <= set(unit_file)


def test_a_process_that_cannot_be_started_is_tried_again(home, monkeypatch, caplog):
    watching, tries = supervisor.Supervisor(home), []

    def no_memory(*_, **__):
        tries.append(None)
        watching.stopping = len(tries) == 2
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(signal, "set_wakeup_fd", lambda *_, **__: None)
    monkeypatch.setattr(watching.watchdog, "start", lambda: None)
    monkeypatch.setattr(subprocess, "Popen", no_memory)
    monkeypatch.setattr(supervisor, "SHORT_PAUSE", 0)
    monkeypatch.setattr(watching, "_start", lambda: None)
    watching.run(lambda: None)
    assert caplog.text.count("Cannot allocate memory") == 2


def test_the_game_outlives_crashes_and_says_when_they_go_on(make_server):
    server = make_server()
    server.kill("portal")
    ann = server.create("Ann")
    server.kill("server")
    assert "still here" in ann.type("think still here")

    (server.home / "local_settings.py").write_text(BROKEN_SERVER)
    refused = server.run("reload", check=False)
    assert refused.returncode == 1
    assert "RuntimeError: the gears slipped" in refused.stdout
    assert "The server keeps crashing" in server.run("status", check=False).stdout
    (server.home / "local_settings.py").write_text(QUICK_SETTINGS)
    server.reload()
    assert "back again" in ann.type("think back again")

    os.kill(server.pid("supervisor"), signal.SIGKILL)
    wait_until(lambda: not server.pid("supervisor"), "the supervisor to end")
    assert "Nothing will restart it" in server.run("status").stdout
    server.stop()
    assert not presence.is_running(Home(server.home))


def test_a_game_that_cannot_start_says_why_and_leaves_nothing_running(make_server):
    server = make_server(start=False, settings=BROKEN_SERVER)
    failed = server.run("start", "--port", server.port, check=False)
    assert failed.returncode == 1
    assert "The server could not start: RuntimeError: the gears slipped." in failed.stdout
    assert "Traceback" not in failed.stdout
    assert not presence.is_running(Home(server.home))


def test_in_the_foreground_sigterm_stops_the_game_cleanly(make_server):
    server = make_server(start=False)
    command = server.command("start", "--port", server.port, "--foreground")
    with subprocess.Popen(command, env=server.env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as game:
        try:
            assert any(f"telnet localhost {server.port}" in line for line in game.stdout)
            assert "awake" in server.wizard().type("think awake")
        finally:
            game.terminate()
        assert game.stdout.read().endswith("The game has stopped.\n")
    assert game.returncode == 0
    assert not presence.is_running(Home(server.home))
    assert "Traceback" not in server.log()
