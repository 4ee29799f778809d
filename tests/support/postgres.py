"""A database for each test server, when SKIRMUSH_TEST_DATABASE_URL names a PostgreSQL server."""

import os
import secrets
from urllib.parse import urlsplit

URL = os.environ.get("SKIRMUSH_TEST_DATABASE_URL")


def create(template_url):
    name = f"skirmush_test_{secrets.token_hex(6)}"
    _execute(f"CREATE DATABASE {name} TEMPLATE {_name(template_url) if template_url else 'template0'}")
    return urlsplit(URL)._replace(path=f"/{name}").geturl()


def drop(url):
    _execute(f"DROP DATABASE {_name(url)} WITH (FORCE)")


def _name(url):
    return urlsplit(url).path.lstrip("/")


def _execute(statement):
    import psycopg

    with psycopg.connect(URL, autocommit=True) as connection:
        connection.execute(statement)
