"""What someone who came in by a one-time password is told until they choose their own."""

from collections.abc import Iterator
from typing import Any

from world.core.features import Notice
from world.logins import players
from world.people.finding import account_of

CHOOSE_ONE = "Your one-time password will not work again. Choose your own now: type @password <new password>."


def password_wanted(character: Any) -> Iterator[Notice]:
    if character.db.creator_id and players.has_spent_password(account_of(character)):
        yield Notice(CHOOSE_ONE)
