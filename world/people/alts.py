"""One player's characters. Each stays its own login, and only that player and staff know of the link."""

from collections.abc import Iterator
from typing import Any

from world.audit import service as audit
from world.core.errors import Refused
from world.core.features import Notice
from world.core.person import Person
from world.core.ranks import require_staff
from world.core.words import counted, listed
from world.logins import gate
from world.people import finding, personas
from world.present import markup, notices

MOST_LINKED = 10


def ids_of(character_id: int) -> list[int]:
    """The others of the same player."""
    return list(personas.of_id(character_id).alts)


def one_player(character_id: int) -> list[int]:
    return [character_id, *ids_of(character_id)]


def of(character: Any) -> list[Any]:
    return finding.by_ids(personas.load(character).alts)


def with_own(character: Any) -> list[Any]:
    return [character, *of(character)]


def seen_by(asker: Any, character: Any) -> list[Any]:
    if character.id not in one_player(asker.id):
        require_staff(Person.of(asker).staff)
        audit.record(asker.key, f"looked up {character.key}'s alts")
    return of(character)


def require_not_alt(by: Person, character_id: int, doing: str) -> None:
    """`doing` completes 'someone else must ...'."""
    if character_id in ids_of(by.id):
        raise Refused(f"That is one of your own characters, so other staff must {doing}. Type +staff to see who can.")


def require_not_own(by: Person, character_id: int, doing: str) -> None:
    if character_id == by.id:
        raise Refused(f"That is for yourself, so other staff must {doing}. Type +staff to see who can.")
    require_not_alt(by, character_id, doing)


async def link(character: Any, name: str, password: str, address: str) -> Any:
    """The password goes through the same gate as a login's. Gives the other character."""
    account = await gate.authenticate(name, password, address, "type LOGOUT, then create Name password")
    other = account.own_character
    if other is None or other.id in one_player(character.id):
        raise Refused(f"{account.key} is yours already. Type +alts to see your characters.")
    group = list(dict.fromkeys(with_own(character) + with_own(other)))
    if len(group) > MOST_LINKED:
        raise Refused(f"A player links at most {MOST_LINKED} characters. Type +alt/unlink <name> first.")
    ids = [each.id for each in group]
    shut_out = dict.fromkeys(one for each in group for one in personas.load(each).blocked if one not in ids)
    personas.change_all(
        {each: {"alts": [one for one in ids if one != each.id], "blocked": list(shut_out)} for each in group}
    )
    audit.record(character.key, f"linked the alt {other.key}")
    other.msg(markup.literal(f"{character.key} is now linked to you as an alt. Type +alts to see."))
    return other


def unlink(character: Any, leaving: Any) -> None:
    """It keeps a copy of the block list."""
    group = with_own(character)
    if leaving not in group or len(group) == 1:
        raise Refused(f"{leaving.key} is not one of your alts. Type +alts to see them.")
    if fighting := next((each for each in group if each.seated()), None):
        raise Refused(f"{fighting.key} is in a fight. Unlink when it is over.")
    staying = [each for each in group if each != leaving]
    changes = {each: {"alts": [one.id for one in staying if one != each]} for each in staying}
    personas.change_all(changes | {leaving: {"alts": []}})
    audit.record(character.key, f"unlinked {leaving.key} from {listed(each.key for each in staying)}")


def waiting(character: Any) -> int:
    return notices.count(notices.waiting_for(character, but=news_of_others))


def news_of_others(character: Any) -> Iterator[Notice]:
    counts = [f"{counted(things, 'thing')} for {alt.key}" for alt in of(character) if (things := waiting(alt))]
    if counts:
        yield Notice(f"Waiting for your alts: {listed(counts)}.", 0)
