"""Who may read a board, and who may write on it. Staff always may."""

from world.boards.models import Forum
from world.core.person import Person
from world.core.words import listed
from world.people.finding import names_of
from world.sheets.approval import is_approved

PUBLIC = "public"
LEVELS = {PUBLIC: "anyone, on the open web", "players": "players", "approved": "approved players", "staff": "staff"}
MOST_NAMED = 200
Lock = str | list[int]


def _passes(person: Person | None, lock: Lock) -> bool:
    if person is None:
        return lock == PUBLIC
    if person.staff or lock in (PUBLIC, "players"):
        return True
    return person.id in lock if isinstance(lock, list) else lock == "approved" and is_approved(person.id)


def may_read(person: Person | None, forum: Forum) -> bool:
    return _passes(person, forum.readers)


def may_write(person: Person | None, forum: Forum) -> bool:
    return person is not None and may_read(person, forum) and _passes(person, forum.writers)


def in_words(lock: Lock) -> str:
    return listed([*names_of(lock), "staff"]) if isinstance(lock, list) else LEVELS[lock]
