"""Fills a stopped scratch game with rooms of players: seed.py skirmush|stock PASSWORD ROOM=NAME,NAME ...

It runs under either game's settings, so it imports nothing of Skirmush until it knows that it may.
"""

import sys
from typing import Any

import django
import evennia
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction


def _set_up_stock(password: str) -> None:
    """Evennia's first start, without the restart in its middle."""
    from evennia.server import initial_setup

    evennia.AccountDB.objects.create_superuser("Wizard", "", password)
    initial_setup.create_objects()
    evennia.ServerConfig.objects.conf("last_initial_setup_step", "done")


def _toughen(game: str, character: Any) -> None:
    """Nobody may fall during a run."""
    if game == "stock":
        character.db.hp = character.db.max_hp = 1_000_000
        return
    from world.core.person import Person
    from world.sheets import editing, library
    from world.sheets.profiles import profile

    person, ruleset = Person.of(character), library.default_ruleset()
    editing.set_fields(profile(person, ruleset), [("con", "99"), ("hard to kill", "99")], Person(0, "", staff=True))
    editing.keep_orders(person, ruleset, {"defense": "best"})


def main(game: str, password: str, *rooms: str) -> None:
    django.setup()
    evennia._init()
    hashed = make_password(password)
    with transaction.atomic():
        if game == "stock":
            _set_up_stock(password)
        for title, _, names in (room.partition("=") for room in rooms):
            room = evennia.create_object(settings.BASE_ROOM_TYPECLASS, title, nohome=True)
            for name in names.split(","):
                account = evennia.create_account(name, None, None)
                account.password = hashed
                account.save(update_fields=["password"])
                character, errors = account.create_character(location=room)
                if errors:
                    sys.exit(f"{name} could not be made: {errors}")
                _toughen(game, character)
                character.db.prelogout_location, character.location = room, None


if __name__ == "__main__":
    main(*sys.argv[1:])
