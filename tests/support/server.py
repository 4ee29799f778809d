"""Real servers on loopback, run through the launcher."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection

from server import presence
from server.home import CODE, Home
from tests.support import postgres
from tests.support.telnet import Client
from tools.bench.scratch import free_ports

OWNER_PASSWORD = "owner-of-the-keys-7"
PASSWORD = "correct-horse-42"
QUICK_SETTINGS = """\
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CREATION_THROTTLE_LIMIT = 10_000
MAX_CONNECTION_RATE = 1_000
"""


def wait_until(condition, what, timeout=60):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return result


class Server:
    """A game with a home of its own. Telnet is on `port`, the web on `web_port`, the websocket on `websocket_port`."""

    def __init__(self, home, *, like=None, toml=None, settings=QUICK_SETTINGS):
        self.home, self.code = home, CODE
        self.port = free_ports()
        self.web_port, self.websocket_port = self.port + 1, self.port + 2
        self.url = f"http://127.0.0.1:{self.web_port}"
        self.clients = []
        if like:
            shutil.copytree(like.home, home, dirs_exist_ok=True)
        home.mkdir(parents=True, exist_ok=True)
        (home / "local_settings.py").write_text(settings)
        if toml is not None:
            (home / "skirmush.toml").write_text(toml)
        self.env = {**os.environ, "SKIRMUSH_PYTHON": sys.executable, "SKIRMUSH_OWNER_PASSWORD": OWNER_PASSWORD}
        self.database_url = postgres.create(like.database_url if like else None) if postgres.URL else None
        if self.database_url:
            self.env["DATABASE_URL"] = self.database_url

    def command(self, name, *args):
        return [sys.executable, str(self.code / "skirmush"), name, "--home", str(self.home), *map(str, args)]

    def run(self, name, *args, check=True):
        """Run a launcher command on this home. Its stdout has stderr mixed in."""
        done = subprocess.run(
            self.command(name, *args), env=self.env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        assert not (check and done.returncode), f"{name} failed:\n{done.stdout}\n{self.log()[-4000:]}"
        return done

    def start(self):
        self.run("start", "--port", self.port)
        return self

    def stop(self):
        self.run("stop")

    def reload(self):
        self.run("reload")

    def pid(self, role="server"):
        return presence.holder(Home(self.home), role)

    def kill(self, role="server", *, wait=True):
        """SIGKILL the "server" or the "portal" and, unless told not to, wait until the game is back."""
        old_server = self.pid()
        os.kill(self.pid(role), signal.SIGKILL)
        if wait:
            wait_until(lambda: self.pid() not in (None, old_server) and self.pid("portal"), f"the {role} to return")

    def log(self):
        return "\n".join(path.read_text(errors="replace") for path in sorted(self.home.glob("server/logs/*.log*")))

    def health(self):
        """The status and the text of /health."""
        with closing(HTTPConnection("127.0.0.1", self.web_port, timeout=30)) as site:
            site.request("GET", "/health")
            answer = site.getresponse()
            return answer.status, answer.read().decode().strip()

    def connect(self, **options):
        """A client that has read the welcome screen as far as the word "create"."""
        client = Client(self.port, **options)
        self.clients.append(client)
        client.expect("create")
        return client

    def create(self, name, password=PASSWORD, **options):
        """A client logged in as a new player. Names must differ among the tests that share a server."""
        return self._enter(f"create {name} {password}", options)

    def login(self, name, password=PASSWORD, **options):
        return self._enter(f"connect {name} {password}", options)

    def wizard(self, **options):
        return self.login("Wizard", OWNER_PASSWORD, **options)

    def hang_up(self):
        while self.clients:
            self.clients.pop().close()

    def close(self):
        self.hang_up()
        if presence.is_running(Home(self.home)):
            self.stop()
        if self.database_url:
            postgres.drop(self.database_url)

    def _enter(self, line, options):
        client = self.connect(**options)
        client.greeting = client.type(line)
        return client
