"""Who is visiting."""

from typing import Any

from django.http import HttpRequest

from world.core.pacing import ask_game
from world.core.person import Person
from world.logins import gate
from world.people.finding import with_rank_of


def address_of(request: HttpRequest) -> str:
    """Django listens on loopback only, and the portal always replaces this header."""
    return str(request.headers.get("X-Forwarded-For") or request.META["REMOTE_ADDR"])


def visitor_of(request: HttpRequest) -> Person | None:
    """The character that is signed in. Someone banned since then is a stranger again."""
    if not hasattr(request, "visitor"):
        account = request.user if request.user.is_authenticated else None
        request.visitor = account and ask_game(_person, account, address_of(request))
    person: Person | None = request.visitor
    return person


def _person(account: Any, address: str) -> Person | None:
    character = account.own_character
    if character is None or gate.is_banned(account.key, address):
        return None
    return with_rank_of(account, character)
