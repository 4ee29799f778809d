"""Who counts as staff, and who outranks whom. Rank belongs to the account."""

from typing import Any

from evennia.locks.lockfuncs import perm

from world.core.errors import Refused

STAFF_RANK = "Builder"
PLAYER = "Player"
OWNER = "Owner"
GRANTED = ("Builder", "Admin", "Developer")
_ORDER = (PLAYER, *GRANTED, OWNER)


def is_staff(who: Any) -> bool:
    """Whether a character or an account has Builder rank or higher. Rank belongs to the account; quelling hides it."""
    if not hasattr(who, "permissions"):
        return False
    if who.is_superuser:
        return True
    # Asked of everyone in the room at each step of a fight, and Evennia takes long to say no to a mere player.
    account = getattr(who, "account", None)
    if account and account.permissions.all() == ["player"]:
        return False
    if account is None and (visit := who.ndb.visit):  # A page acts for a character who has no connection.
        return bool(visit.staff)
    return bool(perm(who, None, STAFF_RANK))


def require_staff(is_one: bool) -> None:
    if not is_one:
        raise Refused("Only staff can do that. Type +staff to see who can help.")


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
