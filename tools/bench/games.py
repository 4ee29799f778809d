"""The two games under test, with the same players in the same rooms."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from pathlib import Path

from server import presence
from server.cli.supervisor import twistd
from server.home import Ports
from tools.bench import scratch
from tools.bench.scratch import OWNER, PASSWORD, QUICK_HASH, ScratchGame
from tools.bench.telnet import Client, Failed

ROOM_SIZE = 10
_SEED = Path(__file__).with_name("seed.py")
_LOGINS_AT_ONCE = 4
_LOGIN_SECONDS = 120
_STOCK_SETTINGS = """
TELNET_PORTS, WEBSERVER_PORTS = [{ports.telnet}], [({ports.web}, {ports.inner_web})]
WEBSOCKET_CLIENT_PORT, AMP_PORT = {ports.websocket}, {ports.amp}
TELNET_INTERFACES = WEBSERVER_INTERFACES = ["127.0.0.1"]
WEBSOCKET_CLIENT_INTERFACE = AMP_HOST = "127.0.0.1"
BASE_CHARACTER_TYPECLASS = "evennia.contrib.game_systems.turnbattle.tb_basic.TBBasicCharacter"
MAX_CONNECTION_RATE = MAX_COMMAND_RATE = 10_000
"""
_STOCK_COMMANDS = """
from evennia.contrib.game_systems.turnbattle import tb_basic

tb_basic.TURN_TIMEOUT = 86_400  # A fight can wait longer than the usual 30 s for the others to begin.


class CharacterCmdSet(CharacterCmdSet):
    def at_cmdset_creation(self):
        super().at_cmdset_creation()
        self.add(tb_basic.BattleCmdSet())
"""


def room_name(room: int) -> str:
    return f"Ring {room:02}"


def names_in(room: int) -> list[str]:
    return [f"Pat{room * ROOM_SIZE + seat:03}" for seat in range(ROOM_SIZE)]


class Game(ABC):
    """Players log in when a scenario first needs them, and then stay."""

    label: str
    port: int
    database: Path

    def __init__(self, rooms: int) -> None:
        self.seating = [f"{room_name(room)}={','.join(names_in(room))}" for room in range(rooms)]
        self.clients: dict[str, Client] = {}
        self._logins = asyncio.Semaphore(_LOGINS_AT_ONCE)

    @abstractmethod
    def build(self) -> None: ...

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def stop(self) -> None: ...

    @abstractmethod
    def pids(self) -> list[int]:
        """All of the game's processes."""

    async def log_in(self, name: str) -> Client:
        """A new connection, once its character has been shown a room."""
        client = await Client.connect(self.port, name)
        await client.ask(f"connect {name} {PASSWORD}", r"^(Ring \d|Exits:)", _LOGIN_SECONDS)
        return client

    async def player(self, name: str) -> Client:
        async with self._logins:
            if name not in self.clients:
                self.clients[name] = await self.log_in(name)
        return self.clients[name]

    async def room(self, room: int) -> list[Client]:
        return await asyncio.gather(*map(self.player, names_in(room)))

    def hang_up(self) -> None:
        while self.clients:
            self.clients.popitem()[1].close()

    def cpu_seconds(self) -> float:
        # The id of another process's CPU clock, as in clock_getcpuclockid(3). /proc counts only in hundredths.
        return sum(time.clock_gettime(~pid << 3 | 2) for pid in self.pids())

    def megabytes(self) -> float:
        """Resident memory. Pages that the processes share count once for each."""
        pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in self.pids())
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    async def rest(self) -> None:
        """Wait until the game is all but idle, so that one run's work is not counted in the next."""
        for _ in range(300):
            before = self.cpu_seconds()
            await asyncio.sleep(0.1)
            if self.cpu_seconds() - before < 0.01:
                return
        raise Failed(f"{self.label} is still busy, half a minute after its last command.")


class Skirmush(Game):
    label = "Skirmush"

    def __init__(self, folder: Path, port: int, rooms: int) -> None:
        super().__init__(rooms)
        self.scratch = ScratchGame(folder, port)
        self.port, self.database = port, self.scratch.home.database
        self._owner_is_free = asyncio.Lock()

    def build(self) -> None:
        self.scratch.command("prepare")
        self.scratch.script(_SEED, "skirmush", PASSWORD, *self.seating)

    def start(self) -> None:
        self.scratch.start()
        roles: list[presence.Role] = ["supervisor", "portal", "server"]
        self._pids = [pid for role in roles if (pid := self.scratch.pid(role))]

    def stop(self) -> None:
        self.scratch.stop()

    def pids(self) -> list[int]:
        return self._pids

    async def order(self, *lines: str) -> None:
        """Have the owner type these, and wait until all have run."""
        async with self._owner_is_free:
            owner = await self.player(OWNER)
            for line in lines:
                owner.send(line)
            await owner.ask("think All done.", "^All done")


class Stock(Game):
    """What `evennia --init` makes, with tb_basic installed as its manual says, and no limit on flooding or turns."""

    label = "stock"
    settings = _STOCK_SETTINGS

    def __init__(self, folder: Path, port: int, rooms: int) -> None:
        super().__init__(rooms)
        self.folder, self.port, self.database = folder, port, folder / "server/evennia.db3"
        self._game = scratch.own_environment(PYTHONPATH=str(folder), DJANGO_SETTINGS_MODULE="server.conf.settings")
        self._processes: list[subprocess.Popen[bytes]] = []

    def _evennia(self, folder: Path, *arguments: str) -> None:
        launcher = "from evennia.server.evennia_launcher import main; main()"
        scratch.run([sys.executable, "-c", launcher, *arguments], folder, scratch.own_environment())

    def build(self) -> None:
        self._evennia(self.folder.parent, "--init", self.folder.name)
        with (self.folder / "server/conf/settings.py").open("a") as file:
            file.write(self.settings.format(ports=Ports(self.port)))
        with (self.folder / "commands/default_cmdsets.py").open("a") as file:
            file.write(_STOCK_COMMANDS)
        self._evennia(self.folder, "migrate")
        command = [sys.executable, "-P", str(_SEED), "stock", PASSWORD, *self.seating]
        scratch.run(command, self.folder, self._game)

    def start(self) -> None:
        """Not by `evennia start`, which gives up too soon on a slow machine and leaves its processes to nobody."""
        ports = Ports(self.port)
        for role, port in (("portal", ports.web), ("server", ports.inner_web)):
            with (self.folder / f"{role}.out").open("wb") as output:
                command = twistd(role, self.folder / f"server/{role}.pid")
                process = subprocess.Popen(command, cwd=self.folder, env=self._game, stdout=output, stderr=output)
            self._processes.append(process)
            self._await(process, port, Path(output.name))

    @staticmethod
    def _await(process: subprocess.Popen[bytes], port: int, output: Path) -> None:
        def listens() -> bool:
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        presence.wait(lambda: process.poll() is not None or listens(), _LOGIN_SECONDS)
        if not listens():
            raise Failed(f"Stock Evennia did not start:\n{output.read_text(errors='replace')[-2000:]}")

    def stop(self) -> None:
        """Its data is about to go, and an orderly stop would first save every connected player."""
        for process in self._processes:
            process.kill()
            process.wait()

    def pids(self) -> list[int]:
        return [process.pid for process in self._processes]


class QuickStock(Stock):
    """For wherever logging in is not what is measured: stock Evennia hashes one password at a time, for minutes."""

    settings = _STOCK_SETTINGS + QUICK_HASH
