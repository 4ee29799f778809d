"""Who counts as staff."""

from typing import Any

from evennia.locks.lockfuncs import perm

STAFF_RANK = "Builder"


def is_staff(who: Any) -> bool:
    """Whether a character or an account has Builder rank or higher. Rank belongs to the account; quelling hides it."""
    if not hasattr(who, "permissions"):
        return False
    return bool(who.is_superuser or perm(who, None, STAFF_RANK))
