"""Games made for one run, on loopback, in a folder that goes when the run ends."""

import os
import random
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from server import presence
from server.cli import environment
from server.home import CODE, Home
from tools.bench.telnet import Client, Failed

OWNER = "Wizard"
PASSWORD = "scratch-game-7-of-9"
"""Everyone's, the owner's too."""
QUICK_HASH = 'PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]'
_LONGEST_COMMAND = 600
_PORTS = 10


def ports_are_free(first: int) -> bool:
    try:
        for port in range(first, first + _PORTS):
            with socket.socket() as probe:
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind(("127.0.0.1", port))
    except OSError:
        return False
    return True


def free_ports() -> int:
    """The first of ten free ports, below the range that outgoing connections draw from."""
    while not ports_are_free(first := random.SystemRandom().randrange(10_000, 32_000, _PORTS)):
        pass
    return first


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """Inside it, SIGTERM and a closed terminal unwind like Ctrl-C, so that whatever was started is stopped."""
    before = {number: signal.signal(number, signal.default_int_handler) for number in (signal.SIGTERM, signal.SIGHUP)}
    try:
        with tempfile.TemporaryDirectory(prefix="skirmush-", dir=parent) as folder:
            yield Path(folder).resolve()
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def own_environment(**more: str) -> dict[str, str]:
    """This process's environment, without anything that names a real game or its database."""
    theirs = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE", "SKIRMUSH_", "EVENNIA_", "PYTHONPATH", "PYTHONDONTWRITE")
    return {name: value for name, value in os.environ.items() if not name.startswith(theirs)} | more


def run(command: list[str], folder: Path, variables: dict[str, str]) -> str:
    """What a command prints. It fails with the end of that."""
    # A file, since a pipe would stay open in whatever the command leaves running.
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        try:
            status: int | str = subprocess.call(
                command,
                cwd=folder,
                env=variables,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=_LONGEST_COMMAND,
            )
        except subprocess.TimeoutExpired:
            status = "none, after waiting"
        output.seek(0)
        printed = output.read()
    if status:
        raise Failed(f"`{' '.join(command)}` failed (status {status}):\n{printed[-2000:]}")
    return printed


class ScratchGame:
    """Skirmush on SQLite, run through its launcher. As a context manager, it is stopped on the way out."""

    def __init__(self, folder: Path, port: int | None = None, *, toml: str = "", settings: str = "") -> None:
        self.home = Home(folder)
        self.port = port or free_ports()
        self.variables = own_environment(PYTHONPATH=str(CODE), SKIRMUSH_OWNER_PASSWORD=PASSWORD)
        folder.mkdir(parents=True, exist_ok=True)
        self.home.config_file.write_text(f"backups_kept = 0\n{toml}")
        if settings:
            self.home.local_settings.write_text(settings)

    def __enter__(self) -> "ScratchGame":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def command(self, name: str, *arguments: str) -> str:
        """Run a launcher command on this home."""
        words = environment.python("server.cli", name, "--home", str(self.home.path), *arguments)
        return run(words, self.home.path, self.variables)

    def script(self, file: Path, *arguments: str) -> str:
        """Run a Python file with this game's settings."""
        game = {"SKIRMUSH_HOME": str(self.home.path), "DJANGO_SETTINGS_MODULE": "server.conf.settings"}
        return run([sys.executable, "-P", str(file), *arguments], self.home.path, self.variables | game)

    def start(self) -> None:
        self.command("start", "--port", str(self.port))

    def stop(self) -> None:
        if presence.is_running(self.home):
            self.command("stop")

    def pid(self, role: presence.Role) -> int | None:
        return presence.holder(self.home, role)

    async def enter(self, name: str, verb: str = "connect") -> Client:
        """A client that has logged in, or with "create" has made its character."""
        client = await Client.connect(self.port, name)
        client.send(f"{verb} {name} {PASSWORD}")
        await client.ask("think I am in.", "^I am in")
        return client
