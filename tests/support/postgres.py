"""A database for each test server, when SKIRMUSH_TEST_DATABASE_URL names a PostgreSQL server."""

import os
import secrets
import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

URL = os.environ.get("SKIRMUSH_TEST_DATABASE_URL")


def create(template_url):
    name = f"skirmush_test_{secrets.token_hex(6)}"
    _execute(f"CREATE DATABASE {name} TEMPLATE {_name(template_url) if template_url else 'template0'}")
    return urlsplit(URL)._replace(path=f"/{name}").geturl()


def drop(url):
    _execute(f"DROP DATABASE {_name(url)} WITH (FORCE)")


def drop_connections(url):
    _execute(f"SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = '{_name(url)}'")


@contextmanager
def cut_off(url):
    """As if the server had stopped, for one database."""
    _execute(f"ALTER DATABASE {_name(url)} ALLOW_CONNECTIONS false")
    drop_connections(url)
    try:
        yield
    finally:
        _execute(f"ALTER DATABASE {_name(url)} ALLOW_CONNECTIONS true")


class Relay:
    """Stands between a game and its database. While `silent`, it keeps connections open and passes nothing."""

    def __init__(self, url):
        self._target = urlsplit(url)
        self._listener = socket.create_server(("127.0.0.1", 0))
        user, _, _ = self._target.netloc.rpartition("@")
        self.url = self._target._replace(netloc=f"{user}@127.0.0.1:{self._listener.getsockname()[1]}").geturl()
        self._passing = threading.Event()
        self._passing.set()
        self.falls_silent_after = None
        """Byte strings, in order. What holds the last is the last to get through."""
        threading.Thread(target=self._accept, daemon=True).start()

    @contextmanager
    def silent(self, after=None):
        self.falls_silent_after = after
        if not after:
            self._passing.clear()
        try:
            yield
        finally:
            self.falls_silent_after = None
            self._passing.set()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError), self._listener:
            while True:
                game, _ = self._listener.accept()
                database = socket.create_connection((self._target.hostname, self._target.port))
                for ends in ((game, database), (database, game)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink):
        with suppress(OSError), source:
            while data := source.recv(65536):
                self._passing.wait()
                if self.falls_silent_after and self.falls_silent_after[0] in data:
                    self.falls_silent_after = self.falls_silent_after[1:]
                    if not self.falls_silent_after:
                        self._passing.clear()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)


def _name(url):
    return urlsplit(url).path.lstrip("/")


def _execute(statement):
    import psycopg

    with psycopg.connect(URL, autocommit=True) as connection:
        connection.execute(statement)
