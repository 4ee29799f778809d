"""A database for each test server, when SKIRMUSH_TEST_DATABASE_URL names a PostgreSQL server."""

import os
import secrets
from contextlib import contextmanager
from urllib.parse import urlsplit

URL = os.environ.get("SKIRMUSH_TEST_DATABASE_URL")


def create(template_url):
    name = f"skirmush_test_{secrets.token_hex(6)}"
    _execute(f"CREATE DATABASE {name} TEMPLATE {_name(template_url) if template_url else 'template0'}")
    return urlsplit(URL)._replace(path=f"/{name}").geturl()


def drop(url):
    _execute(f"DROP DATABASE {_name(url)} WITH (FORCE)")


@contextmanager
def cut_off(url):
    """As if the server had stopped, for one database."""
    _execute(f"ALTER DATABASE {_name(url)} ALLOW_CONNECTIONS false")
    _execute(f"SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = '{_name(url)}'")
    try:
        yield
    finally:
        _execute(f"ALTER DATABASE {_name(url)} ALLOW_CONNECTIONS true")


def _name(url):
    return urlsplit(url).path.lstrip("/")


def _execute(statement):
    import psycopg

    with psycopg.connect(URL, autocommit=True) as connection:
        connection.execute(statement)
