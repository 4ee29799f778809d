"""Reading a scratch game's database from outside, to see that what was told was stored."""

import base64
import json
import pickle
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from world.fights.packing import unpack

_BELONGING_TO_A_FIGHT = {
    "fights_fight": "id",
    "fights_step": "fight_id",
    "fights_fightsheet": "fight_id",
    "fights_seat": "fight_id",
    "sheets_ledgerentry": "fight",
}


def _rows(database: Path, query: str, *values: object) -> list[Any]:
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True, timeout=30)) as connection:
        return connection.execute(query, values).fetchall()


def size(database: Path) -> int:
    """Bytes in use, with the indexes and the slack in each page."""
    query = (
        "SELECT (page_count - freelist_count) * page_size "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    return int(_rows(database, query)[0][0])


def fights(database: Path) -> int:
    return int(_rows(database, "SELECT count(*) FROM fights_fight")[0][0])


def last_step(database: Path, fight: int) -> int:
    return int(_rows(database, "SELECT max(number) FROM fights_step WHERE fight_id = ?", fight)[0][0])


def attacks(database: Path, fight: int) -> list[str]:
    """The sentence of each attack in the journal."""
    steps = _rows(database, "SELECT packed FROM fights_step WHERE fight_id = ? ORDER BY number", fight)
    events = (event for (packed,) in steps for event in json.loads(unpack(packed, with_state=False)["events"]))
    return [event["text"] for event in events if event["kind"] == "attack"]


def stock_hit_points(database: Path, names: list[str]) -> int:
    """What these characters have between them. The pickles are those of a game that this process made."""
    query = f"""
        SELECT a.db_value FROM typeclasses_attribute a
        JOIN objects_objectdb_db_attributes link ON link.attribute_id = a.id
        JOIN objects_objectdb o ON o.id = link.objectdb_id
        WHERE a.db_key = 'hp' AND o.db_key IN ({", ".join("?" * len(names))})"""
    return sum(pickle.loads(base64.b64decode(value)) for (value,) in _rows(database, query, *names))


def hash_kinds(database: Path) -> set[str]:
    """The algorithm and cost of the stored passwords, such as pbkdf2_sha256$1000000."""
    return {hashed.rsplit("$", 2)[0] for (hashed,) in _rows(database, "SELECT password FROM accounts_accountdb")}


def repeat_first_fight(database: Path, total: int) -> None:
    """Copy a stopped game's only fight, with its steps, seats and wounds, until the game holds this many."""
    with closing(sqlite3.connect(database)) as connection:
        copies = []
        for table, link in _BELONGING_TO_A_FIGHT.items():
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
            kept = ", ".join(f'"{name}"' for name in columns if name not in ("id", link))
            copies.append(f"INSERT INTO {table} ({link}, {kept}) SELECT ?, {kept} FROM {table} WHERE {link} = 1")
        for fight in range(2, total + 1):
            for copy in copies:
                connection.execute(copy, (fight,))
            if fight % 500 == 0:
                connection.commit()
        connection.commit()
