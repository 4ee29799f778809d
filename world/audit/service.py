"""Staff read it in the game, and the host in the server's log. Nothing removes an entry."""

from evennia.utils import logger

from world.audit.models import Entry
from world.core.leaves import Leaf, leaf_of
from world.core.person import Person
from world.core.ranks import require_staff
from world.core.saving import NotSaved, saving


def record(name: str, deed: str) -> None:
    """`deed` follows the name: "cleared Bob's @doing". A full disk must not keep staff from booting someone."""
    logger.log_sec(text := f"{name} {' '.join(deed.split())}.")
    try:
        with saving():
            Entry.objects.create(text=text)
    except NotSaved:
        logger.log_warn("That is in this log alone.")


def entries(reader: Person, page: int) -> Leaf:
    require_staff(reader.staff)
    return leaf_of(Entry.objects.order_by("-pk"), page)
