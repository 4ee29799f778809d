"""A home: the folder that holds one game's data."""

import json
import os
import secrets
import shlex
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import urlsplit

from world.core.errors import Refused
from world.core.writing import write_whole as write_whole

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
    postgresql: bool = False


class Home:
    def __init__(self, path: Path) -> None:
        self.path = path = path.expanduser().resolve()
        self.config_file = path / "skirmush.toml"
        self.local_settings = path / "local_settings.py"
        self.tables = path / "tables"
        self.news = path / "news"
        self.text = path / "text"
        self.backups = path / "backups"
        self.data = data = path / "server"
        self.database = data / "evennia.db3"
        self.logs = data / "logs"
        self.run = data / "run"
        self.key_file = data / "secret.key"
        self.owner_password_file = data / "owner-password.txt"
        self.launch_file = data / "launch.json"
        self.last_good_file = data / "last-good.toml"
        self.last_good_code = self.run / "last-good"

    @classmethod
    def default(cls) -> "Home":
        """The home named by SKIRMUSH_HOME, else the checkout, else ~/skirmush for an installed copy."""
        return cls(Path(os.environ.get("SKIRMUSH_HOME") or _usual_path()))

    def create(self) -> None:
        """Make whatever is missing."""
        for folder in (self.tables, self.news, self.logs, self.run):
            folder.mkdir(parents=True, exist_ok=True)
        if not self.config_file.exists():
            write_whole(self.config_file, self.default_config())
        if not self.key_file.exists() or not self.secret_key():
            write_whole(self.key_file, secrets.token_urlsafe(48).encode())

    @staticmethod
    def default_config() -> bytes:
        return (CODE / "server/conf/default.toml").read_bytes()

    def secret_key(self) -> str:
        return self.key_file.read_text().strip()

    def launch(self) -> Launch:
        try:
            stored = json.loads(self.launch_file.read_bytes())
            return Launch(int(stored["port"]), bool(stored.get("public")), bool(stored.get("postgresql")))
        except FileNotFoundError:
            return Launch()
        except (ValueError, KeyError, TypeError):
            raise Refused(f"{self.launch_file} is damaged: delete it, then start with --port.") from None

    def remember(self, launch: Launch) -> None:
        write_whole(self.launch_file, json.dumps(asdict(launch)).encode())

    def ports(self) -> Ports:
        return Ports(self.launch().port)

    def file(self, name: str) -> Path:
        """A path given in skirmush.toml."""
        return self.path / Path(name).expanduser()

    def command(self, words: str) -> str:
        """A launcher command for this home, as its host would type it."""
        where = "" if self.path == _usual_path().resolve() else f" --home {shlex.quote(str(self.path))}"
        return f"`{'./' if IS_CHECKOUT else ''}skirmush {words}{where}`"

    def database_url(self) -> str:
        """DATABASE_URL, or "" for SQLite."""
        url = os.environ.get("DATABASE_URL", "").strip()
        if url and not _names_a_database(url):
            raise Refused(
                "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME, with any of /?#[] in the password"
                " percent-encoded, or be unset for SQLite."
            )
        if not url and self.launch().postgresql and not self.database.exists():
            raise Refused(
                f"This game is kept in PostgreSQL: set DATABASE_URL, or delete {self.launch_file} to begin a new one."
            )
        return url


def _names_a_database(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("postgres", "postgresql") and parts.port != 0 and bool(parts.path.strip("/"))
    except ValueError:
        return False


def _usual_path() -> Path:
    return CODE if IS_CHECKOUT else Path.home() / "skirmush"
