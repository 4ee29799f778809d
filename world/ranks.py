"""Who counts as staff."""

from typing import Any

from evennia.locks.lockfuncs import perm

STAFF_RANK = "Builder"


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
    return bool(perm(who, None, STAFF_RANK))
