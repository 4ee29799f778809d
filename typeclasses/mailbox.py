"""Letters between accounts, stored as Evennia's mail contrib stores them: one tagged Msg for each recipient."""

from typing import Any

from evennia.comms.models import Msg
from evennia.utils.create import create_message

_CATEGORY = "mail"
_UNREAD = "new"
_READ = "-"


def letters(account: Any) -> list[Msg]:
    return list(_all(account).order_by("id"))


def count(account: Any) -> int:
    return int(_all(account).count())


def unread_ids(account: Any) -> set[int]:
    unread = Msg.objects.get_by_tag(_UNREAD, category=_CATEGORY).filter(db_receivers_accounts=account)
    return set(unread.values_list("id", flat=True))


def mark_read(letter: Msg) -> None:
    letter.tags.add(_READ, category=_CATEGORY)
    letter.tags.remove(_UNREAD, category=_CATEGORY)


def post(sender: Any, recipient: Any, subject: str, body: str) -> None:
    create_message(sender, body, receivers=recipient, header=subject, tags=[(_UNREAD, _CATEGORY)])


def _all(account: Any) -> Any:
    return Msg.objects.get_by_tag(category=_CATEGORY).filter(db_receivers_accounts=account).distinct()
