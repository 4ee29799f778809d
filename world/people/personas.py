"""Reading and writing a character's persona. It is kept in memory, since each listener's is asked about each line."""

import threading
from collections.abc import Mapping
from copy import copy
from typing import Any

from evennia.objects.models import ObjectDB

from world.core.matching import fold
from world.core.saving import amend, saving
from world.people.models import Persona

Profile = Persona
"""Its released name."""


def load(character: Any) -> Persona:
    """Only for reading."""
    if character.ndb.persona is None:
        character.ndb.persona = Persona.objects.filter(pk=character.id).first() or Persona(pk=character.id)
    persona: Persona = character.ndb.persona
    return persona


def of_id(character_id: int) -> Persona:
    """As `load`. A page may call it too: its thread keeps nothing, lest that overwrite a change."""
    character = ObjectDB.get_cached_instance(character_id)
    if character and threading.current_thread() is threading.main_thread():
        return load(character)
    kept: Persona | None = character.ndb.persona if character else None
    return kept or Persona.objects.filter(pk=character_id).first() or Persona(pk=character_id)


def change(character: Any, **changes: Any) -> None:
    change_all({character: changes})


def change_all(changes: Mapping[Any, Mapping[str, Any]]) -> None:
    """By character. All are stored, or none."""
    changed = {}
    for character, values in changes.items():
        if any(getattr(load(character), name) != value for name, value in values.items()):
            changed[character] = copy(load(character))
            amend(changed[character], values)
    if changed:
        with saving():
            for persona in changed.values():
                persona.save()
    for character, persona in changed.items():
        character.ndb.persona = persona


def alias_holder(typed: str) -> int | None:
    """The character who goes by this alias."""
    key = fold(typed)
    return Persona.objects.filter(alias_key=key).values_list("pk", flat=True).first() if key else None


def zone_of(character: Any) -> str:
    return str(load(character).zone)


def blocks(listener: Any, speaker: Any) -> bool:
    return speaker.id in load(listener).blocked
