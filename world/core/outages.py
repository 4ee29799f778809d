"""What to tell a player when the database fails."""

from django.db import InterfaceError, OperationalError

APOLOGY = "Sorry, something went wrong with that command. It has been logged. If it happens again, please tell staff."
FAILURES = (OperationalError, InterfaceError)
"""Those that are no fault of the code."""
IN_DOUBT = "no answer to the commit"
"""In the error of a transaction that may have been stored all the same."""
_AWAY = "the database is not answering"
_CAUSES = {
    "disk is full": "the disk is full",
    "no space": "the disk is full",
    "i/o error": "the disk is full or failing",
    "locked": "the database is locked",
    "lock timeout": "the database is locked",
}


def cause_of(error: BaseException) -> str:
    """Of a database's error, or of the refusal that was raised from one."""
    said = str(error.__cause__ or error).lower()
    return next((cause for sign, cause in _CAUSES.items() if sign in said), _AWAY)


def _is_in_doubt(error: BaseException | None) -> bool:
    """Tidying up after the commit fails too, with an error of its own."""
    return error is not None and (IN_DOUBT in str(error) or _is_in_doubt(error.__context__))


def not_saved(error: BaseException, assurance: str = "") -> str:
    if _is_in_doubt(error):
        return "The database stopped answering as that was saved. Check whether it took effect before you try again."
    cause = cause_of(error)
    failed = "done" if cause == _AWAY and not assurance else "saved"  # It may only have been reading.
    sentences = (f"That could not be {failed}, because {cause}.", assurance, "Try again soon, or tell staff.")
    return " ".join(filter(None, sentences))
