"""Reading and writing a character's persona. It is kept in memory, since each listener's is asked about each line."""

from copy import copy
from typing import Any

from world.core.saving import saving
from world.people.models import Persona

Profile = Persona
"""Its released name."""


def load(character: Any) -> Persona:
    """Only for reading."""
    if character.ndb.persona is None:
        character.ndb.persona = Persona.objects.filter(pk=character.id).first() or Persona(pk=character.id)
    persona: Persona = character.ndb.persona
    return persona


def change(character: Any, **changes: Any) -> None:
    persona = copy(load(character))
    if any(getattr(persona, name) != value for name, value in changes.items()):
        for name, value in changes.items():
            setattr(persona, name, value)
        with saving():
            persona.save()
        character.ndb.persona = persona


def blocks(listener: Any, speaker: Any) -> bool:
    return speaker.id in load(listener).blocked
