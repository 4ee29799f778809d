"""Finding the player or the thing that a typed name means."""

import re
from collections.abc import Iterable
from typing import Any

from evennia.accounts.models import AccountDB
from evennia.objects.objects import DefaultCharacter

from world.core.errors import Refused
from world.core.matching import QUOTES, candidates, fold, match, same_name, unquoted
from world.core.online import company, connected, place_of
from world.core.person import Person
from world.core.ranks import is_staff
from world.logins.players import find_account
from world.people import personas

MOST_NAMED = 20
_NAME = re.compile(rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}]|\S+")
_WHO_HINT = "Type +who to see who is on."


def account_of(character: Any) -> Any:
    account = character.account or AccountDB.objects.filter(id=character.db.creator_id).first()
    if account is None:
        raise Refused(f"Nobody plays {character.key}. {_WHO_HINT}")
    return account


def is_newcomer(account: Any) -> bool:
    """Whether it has never connected."""
    return bool(account.db.FIRST_LOGIN or not account.last_login)


def acting(character: Any) -> Person:
    """With the rank of its account, which Evennia gives a character only while it is connected."""
    if character.account or not character.db.creator_id:
        return Person.of(character)
    return with_rank_of(account_of(character), character)


def with_rank_of(account: Any, character: Any) -> Person:
    return Person(character.id, character.key, is_staff(account) and not account.attributes.get("_quell"))


def by_ids(ids: list[int]) -> list[Any]:
    found = {character.id: character for character in DefaultCharacter.objects.filter_family(id__in=ids)}
    return [found[each] for each in ids if each in found]


def names_of(ids: list[int]) -> list[str]:
    """It makes no live object, so a page may call it."""
    return list(DefaultCharacter.objects.filter_family(id__in=ids).order_by("db_key").values_list("db_key", flat=True))


def ids_called(name: str) -> set[int]:
    """As `names_of`, the other way."""
    return set(DefaultCharacter.objects.filter_family(db_key__iexact=name).values_list("id", flat=True))


def called(name: str) -> Any:
    """The character of this whole name, or None."""
    # The database knows only the case of ASCII letters, which find_account makes up for.
    found = DefaultCharacter.objects.filter_family(db_key__iexact=name).first()
    return found or getattr(find_account(name), "own_character", None)


def _named_exactly(caller: Any, name: str, *, by_alias: bool = True) -> Any:
    name = unquoted(name.strip()).removeprefix("*")
    if fold(name) == "me":
        return caller
    if (found := called(name)) or not by_alias:
        return found
    holder = personas.alias_holder(name)
    return by_ids([holder])[0] if holder else None


def player(caller: Any, name: str, prefer: Iterable[Any] = ()) -> Any:
    """A character anywhere, by whole name, else by the start of a preferred, a connected or any character's name."""
    if exact := _named_exactly(caller, name):
        return exact
    names = [each.key for each in prefer if isinstance(each, DefaultCharacter)]
    if not candidates(name, names):
        names = [character.key for character in connected()]
    if not candidates(name, names):
        names = list(DefaultCharacter.objects.all_family().values_list("db_key", flat=True))
    return DefaultCharacter.objects.filter_family(db_key=match(name, names, "player", _WHO_HINT)).first()


def player_in_full(caller: Any, name: str) -> Any:
    """For deeds that must not fall on the wrong person."""
    if exact := _named_exactly(caller, name, by_alias=False):
        return exact
    raise Refused(f"This takes a whole name. Did you mean {player(caller, name).key}?")


def players(caller: Any, text: str, prefer: Iterable[Any] = (), most: int = MOST_NAMED) -> list[Any]:
    """Characters named with commas or spaces between them. A name with spaces can be put in quotes."""
    if exact := _named_exactly(caller, text):
        return [exact]
    parts = text.split(",") if "," in text else _NAME.findall(text)
    names = [name for part in parts if (name := part.strip().strip(QUOTES).removeprefix("*"))] or [""]
    if len(names) > most:
        raise Refused(f"Name at most {most} people at once.")
    return list(dict.fromkeys(player(caller, name, prefer) for name in names))


def why_unreachable(sender: Any, listener: Any, *, at_hand: bool = False) -> str:
    """The reason that a private word cannot get through, or nothing. Someone `at_hand` needs no connection."""
    if personas.blocks(listener, sender):
        return f"{listener.key} is not taking messages from you."
    if personas.blocks(sender, listener):
        return f"You have blocked {listener.key}. Type +unblock {listener.key} first."
    if not (at_hand or listener.sessions.count()):
        return f"{listener.key} is not connected. Type @mail {listener.key}=subject/text to leave a letter."
    return ""


def room_of(caller: Any) -> Any:
    """As `place_of`, for a command that needs a room."""
    if not hasattr(room := place_of(caller), "announce"):
        raise Refused("You are nowhere. Type home.")
    return room


def where(person: Any, looker: Any) -> str:
    """The name of their room, or nothing if the looker may not know it."""
    return str(person.location.name_in_lists(looker)) if hasattr(person.location, "name_in_lists") else ""


def among(caller: Any, name: str, things: list[Any], what: str, hint: str) -> Any:
    """One of the things that the caller can see, by alias or by name. Of two with one name, the first."""
    visible = caller.filter_visible(things, caller)
    by_name = {thing.key: thing for thing in reversed(visible)}
    if fold(name) not in map(fold, by_name):
        for thing in visible:
            if fold(name) in map(fold, thing.aliases.all()):
                return thing
    return by_name[match(name, by_name, what, hint)]


def _around(room: Any) -> list[Any]:
    return list(dict.fromkeys([*room.contents, *company(room)]))


def means_oneself(caller: Any, name: str) -> bool:
    if fold(name) in ("me", "self"):
        return True
    here = [each.key for each in _around(room)] if (room := place_of(caller)) else []
    return caller.key in same_name(unquoted(name), [caller.key, *here])


def nearby(caller: Any, name: str) -> Any:
    """The caller, the room, or something in the room or carried."""
    name = name.removeprefix("*")
    if means_oneself(caller, name):
        return caller
    room = room_of(caller)
    if fold(name) in ("here", fold(room.key)):
        return room
    return among(caller, name, [*_around(room), *caller.contents], "person or thing here", "Type look to see the room.")
