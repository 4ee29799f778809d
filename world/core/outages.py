"""What to tell a player when the database fails."""

from django.db import InterfaceError, OperationalError

APOLOGY = "Sorry, something went wrong with that command. It has been logged. If it happens again, please tell staff."
FAILURES = (OperationalError, InterfaceError)
"""Those that are no fault of the code."""
_CAUSES = {
    "disk is full": "the disk is full",
    "no space": "the disk is full",
    "i/o error": "the disk is full or failing",
    "locked": "the database is locked",
    "lock timeout": "the database is locked",
}


def not_saved(error: BaseException, assurance: str = "") -> str:
    said = str(error).lower()
    cause = next((cause for sign, cause in _CAUSES.items() if sign in said), "the database is not answering")
    sentences = (f"That could not be saved, because {cause}.", assurance, "Try again soon, or tell staff.")
    return " ".join(filter(None, sentences))
