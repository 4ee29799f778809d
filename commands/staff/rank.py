"""Who outranks whom. Rank belongs to the account."""

from typing import Any

from evennia.locks.lockfuncs import perm

from world.engine.errors import Refused

PLAYER = "Player"
OWNER = "Owner"
GRANTED = ("Builder", "Admin", "Developer")
_ORDER = (PLAYER, *GRANTED, OWNER)


def rank_of(account: Any) -> str:
    if account.is_superuser:
        return OWNER
    held = {permission.capitalize().removesuffix("s") for permission in account.permissions.all()}
    return next((rank for rank in reversed(GRANTED) if rank in held), PLAYER)


def outranks(account: Any, rank: str) -> bool:
    return _ORDER.index(rank_of(account)) > _ORDER.index(rank)


def has(character: Any, rank: str) -> bool:
    """Whether a character acts with this rank or a higher one. Quelling hides it."""
    return bool(character.is_superuser or perm(character, None, rank))


def is_admin(character: Any) -> bool:
    return has(character, "Admin")


def require_admin(character: Any) -> None:
    if not is_admin(character):
        raise Refused("Only staff of Admin rank or higher can do that. Type +staff to see who can help.")


def require_above(account: Any, other: Any) -> None:
    if not outranks(account, rank_of(other)):
        raise Refused(f"That takes a higher rank than {other.key}'s, which is {rank_of(other)}. Type +staff for ranks.")
