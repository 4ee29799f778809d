"""Making the players of a roster."""

import secrets

from django.conf import settings
from django.contrib.auth import hashers
from evennia.comms.models import ChannelDB
from evennia.utils.create import create_channel

from world.audit import service as audit
from world.core.matching import fold
from world.core.person import Person
from world.core.saving import saving
from world.core.words import counted
from world.logins import players
from world.people import personas, profiles, service
from world.present.speech import as_plain
from world.sheets import editing
from world.sheets.profiles import profile
from world.staff.roster_file import Newcomer, Roster

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_ROUNDS = 1000
"""Sixteen random letters cannot be guessed however quickly they hash, and a full cost would take minutes for all."""


def _password() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))


def _make(roster: Roster, comer: Newcomer, password: str) -> None:
    hasher = hashers.get_hasher()
    cost = {"iterations": _ROUNDS} if isinstance(hasher, hashers.PBKDF2PasswordHasher) else {}
    account = players.make_player(comer.name, hasher.encode(password, hasher.salt(), **cost))
    account.attributes.add(players.ONE_TIME, "unused")
    character, alias = account.own_character, comer.own.get("alias", "")
    character.db.desc = comer.own.get("description", "")
    profiles.set_background(character, as_plain(comer.own.get("background")))
    service.store_fields(character, comer.fields)
    personas.change(character, alias=alias, alias_key=fold(alias))
    own = profile(Person(character.id, character.key), roster.ruleset)
    editing.begin_with(own, comer.sheet, comer.traits, approved=comer.approved)


def move_in(roster: Roster) -> dict[str, str]:
    """All of a roster that has no mistakes, or none. Gives each one-time password by name."""
    passwords = {comer.name: _password() for comer in roster.newcomers}
    with saving():
        for channel in settings.DEFAULT_CHANNELS:  # Evennia makes them only at the first start.
            if not ChannelDB.objects.get_channel(channel["key"]):
                create_channel(**channel)
        for comer in roster.newcomers:
            _make(roster, comer, passwords[comer.name])
    audit.record("The host", f"imported {counted(len(passwords), 'player')} from {roster.file}")
    return passwords
