"""A character's own social settings, kept as JSON in one Attribute."""

from typing import Any

import msgspec

_ATTRIBUTE = "profile"


class Profile(msgspec.Struct, frozen=True, omit_defaults=True):
    doing: str = ""
    finger: dict[str, str] = {}
    nospoof: bool = False
    blocked: list[int] = []
    last_paged: list[int] = []
    channel_aliases: dict[str, int] = {}


def load(character: Any) -> Profile:
    return msgspec.json.decode(character.attributes.get(_ATTRIBUTE, strattr=True) or "{}", type=Profile)


def change(character: Any, **changes: Any) -> None:
    before = load(character)
    after = msgspec.structs.replace(before, **changes)
    if after != before:
        character.attributes.add(_ATTRIBUTE, msgspec.json.encode(after).decode(), strattr=True)


def blocks(listener: Any, speaker: Any) -> bool:
    return speaker.id in load(listener).blocked
