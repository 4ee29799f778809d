"""What players say of themselves, and whom they shut out."""

import re
from typing import Any

from world.core.errors import Refused
from world.core.matching import fold, plain_signs
from world.core.words import capitalized, listed
from world.people import alts, finding, meeting, personas
from world.present import markup
from world.present.speech import as_plain, within

LONGEST_DOING = 60
MOST_FIELDS = 20
LONGEST_VALUE = 2000
MOST_BLOCKED = 200
HOW_TO_SET = "Name a field of up to 24 letters, then its text, as in: +finger/set Pronouns=she/her"
_FIELD = re.compile(r"\w[\w '-]{0,23}")


def doing(character: Any) -> str:
    return str(personas.load(character).doing)


def set_doing(character: Any, typed: str) -> str:
    text = " ".join(as_plain(typed).split())
    if len(text) > LONGEST_DOING:
        raise Refused(f"That is {len(text)} characters, and @doing holds {LONGEST_DOING}. Type a shorter line.")
    personas.change(character, doing=text)
    return text


def fields(character: Any) -> dict[str, str]:
    return dict(personas.load(character).finger)


def field_key(field: str) -> str:
    return f"field:{fold(field)}"


def tidy_field(field: str, text: str) -> tuple[str, str]:
    field = capitalized(" ".join(field.split()))
    if not _FIELD.fullmatch(plain_signs(field)):
        raise Refused(HOW_TO_SET)
    return field, within(text, LONGEST_VALUE, "A field")


def checked_field(character: Any, field: str, text: str) -> tuple[str, str]:
    """The field's name as the character has it, and its text."""
    (field, text), kept = tidy_field(field, text), fields(character)
    field = next((known for known in kept if fold(known) == fold(field)), field)
    if not text and field not in kept:
        raise Refused(f"{character.key} has no field called {field}. Type +finger {character.key} to see them.")
    _require_room(len(kept) + (field not in kept))
    return field, text


def _require_room(count: int) -> None:
    if count > MOST_FIELDS:
        raise Refused(f"A profile has {MOST_FIELDS} fields, which is the limit. Remove one with +finger/set <field>=")


def store_fields(character: Any, wanted: dict[str, str]) -> None:
    """Those without text go, and a later field of the same name starts out private."""
    kept = [[field, text] for field, text in wanted.items() if text]
    _require_room(len(kept))
    keys = {field_key(field) for field, _ in kept}
    public = [key for key in personas.load(character).public if key in keys or ":" not in key]
    personas.change(character, finger=kept, public=public)


def set_field(character: Any, field: str, typed: str) -> tuple[str, str]:
    """Gives the field's name and its text. With no text it is removed."""
    field, text = checked_field(character, field, as_plain(typed))
    store_fields(character, fields(character) | {field: text})
    return field, text


def set_nospoof(character: Any, wanted: bool | None) -> bool:
    """None switches it over."""
    wanted = not personas.load(character).nospoof if wanted is None else wanted
    personas.change(character, nospoof=wanted)
    return wanted


def signed(listener: Any, author: str, marked: str) -> str:
    """A line that does not name its author, with the name added for those who set nospoof."""
    if author == listener.key or not personas.load(listener).nospoof:
        return marked
    return f"{markup.escape(f'(From {author})')} {marked}"


def has_blocked(listener: Any, speaker_id: int) -> bool:
    return speaker_id in personas.load(listener).blocked


def blocked_by(character: Any) -> list[Any]:
    return finding.by_ids(personas.load(character).blocked)


def block(character: Any, other: Any) -> None:
    others = [each.id for each in blocked_by(character) if each != other]
    if other in alts.with_own(character):
        raise Refused("You cannot block yourself. Type +block <name> with someone else's name.")
    if len(others) >= MOST_BLOCKED:
        raise Refused(f"You have blocked {MOST_BLOCKED} people, which is the limit. Type +unblock <name> first.")
    personas.change_all({each: {"blocked": [*others, other.id]} for each in alts.with_own(character)})
    meeting.forget(character, other)


def unblock(character: Any, other: Any) -> None:
    blocked = blocked_by(character)
    if other not in blocked:
        raise Refused(f"{other.key} is not blocked. You have blocked {listed(b.key for b in blocked) or 'nobody'}.")
    rest = [each.id for each in blocked if each != other]
    personas.change_all({each: {"blocked": rest} for each in alts.with_own(character)})
