"""Friends' arrivals, being away from the keyboard, and the hour on one's own clock."""

import time
from collections.abc import Iterator
from typing import Any

from world.core import zones
from world.core.errors import Refused
from world.core.features import Notice
from world.core.online import connected
from world.people import finding, personas
from world.present import markup
from world.present.speech import within

MOST_FRIENDS = 100
LONGEST_AFK = 200
QUIET_SECONDS = 600
"""A link that keeps dropping is not announced each time."""


def friends_of(character: Any) -> list[Any]:
    return finding.by_ids(personas.load(character).friends)


def befriend(character: Any, other: Any) -> None:
    others = [each.id for each in friends_of(character) if each != other]
    if other == character:
        raise Refused("You know when you arrive. Type +friend <name> with someone else's name.")
    if len(others) >= MOST_FRIENDS:
        raise Refused(f"You have {MOST_FRIENDS} friends listed, which is the limit. Type +unfriend <name> first.")
    personas.change(character, friends=[*others, other.id])


def unfriend(character: Any, other: Any) -> None:
    if other not in (friends := friends_of(character)):
        raise Refused(f"{other.key} is not on your list. Type +friends to see it.")
    personas.change(character, friends=[each.id for each in friends if each != other])


def announce_arrival(character: int, **_: object) -> None:
    for comer in finding.by_ids([character]):
        if comer.sessions.count() != 1 or time.time() - (comer.ndb.announced or 0) < QUIET_SECONDS:
            continue
        comer.ndb.announced = time.time()
        for each in connected():
            if character in personas.load(each).friends and not finding.why_unreachable(each, comer):
                each.msg(markup.literal(f"Your friend {comer.key} has connected."))


def afk(character: Any) -> str:
    return str(personas.load(character).afk)


def set_afk(character: Any, text: str) -> None:
    """With no text, they are back."""
    personas.change(character, afk=within(" ".join(text.split()), LONGEST_AFK, "An AFK message"))


def end_afk(character: int, **_: object) -> None:
    for poser in finding.by_ids([character]) if personas.of_id(character).afk else ():
        set_afk(poser, "")
        poser.msg("You are no longer AFK.")


def still_afk(character: Any) -> Iterator[Notice]:
    if afk(character):
        yield Notice("You are marked AFK. Type +afk to end that.", 0)


def set_zone(character: Any, typed: str) -> str:
    personas.change(character, zone=zones.zone_named(typed))
    return personas.zone_of(character)
