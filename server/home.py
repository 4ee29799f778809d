"""A home: the folder that holds one game's data."""

import json
import os
import secrets
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from world.config import Config, check_config, read_config
from world.engine.errors import Refused

CODE = Path(__file__).resolve().parent.parent
IS_CHECKOUT = (CODE / "pyproject.toml").exists()
DEFAULT_PORT = 4000


@dataclass(frozen=True)
class Ports:
    telnet: int

    @property
    def web(self) -> int:
        return self.telnet + 1

    @property
    def websocket(self) -> int:
        return self.telnet + 2

    @property
    def tls(self) -> int:
        return self.telnet + 3

    @property
    def inner_web(self) -> int:
        return self.telnet + 5

    @property
    def amp(self) -> int:
        return self.telnet + 6


@dataclass(frozen=True)
class Launch:
    """How a game was last started."""

    port: int = DEFAULT_PORT
    public: bool = False


class Home:
    def __init__(self, path: Path) -> None:
        self.path = path = path.expanduser().resolve()
        self.config_file = path / "skirmush.toml"
        self.local_settings = path / "local_settings.py"
        self.backups = path / "backups"
        self.data = data = path / "server"
        self.database = data / "evennia.db3"
        self.logs = data / "logs"
        self.run = data / "run"
        self.static = data / ".static"
        self.media = data / ".media"
        self.key_file = data / "secret.key"
        self.launch_file = data / "launch.json"
        self.last_good_file = data / "last-good.toml"

    @classmethod
    def default(cls) -> "Home":
        """The home named by SKIRMUSH_HOME, else the checkout, else ~/skirmush for an installed copy."""
        return cls(Path(os.environ.get("SKIRMUSH_HOME") or (CODE if IS_CHECKOUT else "~/skirmush")))

    def create(self) -> None:
        """Make whatever is missing."""
        for folder in (self.path / "tables", self.path / "news", self.logs, self.run):
            folder.mkdir(parents=True, exist_ok=True)
        if not self.config_file.exists():
            shutil.copyfile(CODE / "server/conf/default.toml", self.config_file)
        if not self.key_file.exists() or not self.secret_key():
            write_whole(self.key_file, secrets.token_urlsafe(48).encode())

    def secret_key(self) -> str:
        return self.key_file.read_text().strip()

    def launch(self) -> Launch:
        try:
            stored = json.loads(self.launch_file.read_bytes())
            return Launch(int(stored["port"]), bool(stored["public"]))
        except FileNotFoundError:
            return Launch()
        except (ValueError, KeyError, TypeError):
            raise Refused(f"{self.launch_file} is damaged: delete it, then start with --port.") from None

    def remember(self, launch: Launch) -> None:
        write_whole(self.launch_file, json.dumps({"port": launch.port, "public": launch.public}).encode())

    def ports(self) -> Ports:
        return Ports(self.launch().port)

    def checked_config(self) -> Config:
        """Read skirmush.toml, refuse any mistake in it, and keep a copy to fall back on."""
        config = read_config(self.config_file)
        check_config(config)
        write_whole(self.last_good_file, self.config_file.read_bytes())
        return config

    def working_config(self) -> tuple[Config, str]:
        """The settings to run on, and the mistake in skirmush.toml if they are the last good ones instead."""
        if not self.last_good_file.exists():
            return self.checked_config(), ""
        try:
            # An unchanged file needs no check, which spares the portal from loading the rulesets.
            if self.config_file.read_bytes() == self.last_good_file.read_bytes():
                return read_config(self.config_file), ""
            return self.checked_config(), ""
        except (Refused, OSError) as mistake:
            return read_config(self.last_good_file), str(mistake)


def write_whole(path: Path, content: bytes) -> None:
    """Write a private file so that no reader, and no crash, sees a part of it."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
