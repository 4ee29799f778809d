"""The database's own full-text search: FTS5 on SQLite, and a GIN index on PostgreSQL."""

import re
from typing import Any, NamedTuple

from django.db import connection, connections
from django.db.models import Q
from django.db.models.expressions import RawSQL
from django.db.models.signals import post_migrate

from world.core.errors import Refused

MOST_WORDS = 8


def words_in(typed: str) -> list[str]:
    words = re.findall(r"[^\W_]{1,40}", typed)
    if not 0 < len(words) <= MOST_WORDS:
        raise Refused(f"Give from 1 to {MOST_WORDS} words to search for.")
    return words


class TextIndex(NamedTuple):
    """Of some columns of one table. Words match in any case and with any English ending."""

    table: str
    columns: tuple[str, ...]

    @property
    def _name(self) -> str:
        return f"{self.table}_words"

    @property
    def _vector(self) -> str:
        """PostgreSQL's English leaves out common words, and Will is a name."""
        text = " || ' ' || ".join(f'"{column}"' for column in self.columns)
        return f"(to_tsvector('english', {text}) || to_tsvector('simple', {text}))"

    def matching(self, typed: str) -> Q:
        """Rows that have every word. It may read the whole index, so use it off the game's thread."""
        words = words_in(typed)
        if connection.vendor == "sqlite":
            phrases = " ".join(f'"{word}"' for word in words)
            return Q(pk__in=RawSQL(f"SELECT rowid FROM {self._name} WHERE {self._name} MATCH %s", [phrases]))
        wanted = " && ".join(["(plainto_tsquery('english', %s) || plainto_tsquery('simple', %s))"] * len(words))
        found = f"SELECT id FROM {self.table} WHERE {self._vector} @@ ({wanted})"
        return Q(pk__in=RawSQL(found, [word for word in words for _ in range(2)]))

    def keep(self) -> "TextIndex":
        """Make it after every migration, since SQLite loses a table's triggers whenever Django alters the table."""
        post_migrate.connect(self._create, weak=False, dispatch_uid=self._name)
        return self

    def _create(self, sender: Any, using: str, **_: object) -> None:
        database = connections[using]
        if not self.table.startswith(f"{sender.label}_"):
            return
        if self.table not in (tables := database.introspection.table_names()):
            return
        with database.cursor() as cursor:
            if database.vendor != "sqlite":
                cursor.execute(f"CREATE INDEX IF NOT EXISTS {self._name} ON {self.table} USING gin ({self._vector})")
                return
            cursor.execute("SELECT count(*) FROM sqlite_master WHERE name = %s", [f"{self._name}_update"])
            if not (cursor.fetchone()[0] and self._name in tables):
                for statement in self._for_sqlite():
                    cursor.execute(statement)

    def _for_sqlite(self) -> list[str]:
        name, table, columns = self._name, self.table, ", ".join(self.columns)
        new, old = (", ".join(f"{row}.{column}" for column in ("id", *self.columns)) for row in ("new", "old"))
        add = f"INSERT INTO {name} (rowid, {columns}) VALUES ({new});"
        drop = f"INSERT INTO {name} ({name}, rowid, {columns}) VALUES ('delete', {old});"
        options = f"content={table}, content_rowid=id, tokenize='porter unicode61'"
        return [
            f"CREATE VIRTUAL TABLE IF NOT EXISTS {name} USING fts5({columns}, {options})",
            f"INSERT INTO {name} ({name}) VALUES ('rebuild')",
            f"CREATE TRIGGER IF NOT EXISTS {name}_insert AFTER INSERT ON {table} BEGIN {add} END",
            f"CREATE TRIGGER IF NOT EXISTS {name}_delete AFTER DELETE ON {table} BEGIN {drop} END",
            f"CREATE TRIGGER IF NOT EXISTS {name}_update AFTER UPDATE OF {columns} ON {table} BEGIN {drop} {add} END",
        ]
