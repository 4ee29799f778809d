"""Letters between accounts, stored as Evennia's mail contrib stores them: one tagged Msg for each recipient.

Its helpers make several queries a letter, so whatever concerns many letters goes to their tables in bulk.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef
from evennia.comms.models import Msg

_CATEGORY = "mail"
_UNREAD = "new"
_READ = "-"


class Envelope(NamedTuple):
    id: int
    sender: str | None
    sent: datetime
    subject: str


def envelopes(account: Any) -> list[Envelope]:
    rows = _letters(account).values_list("id", "db_sender_accounts__username", "db_date_created", "db_header")
    return sorted({row[0]: Envelope(*row) for row in rows}.values())


def opened(envelope: Envelope) -> Msg:
    return Msg.objects.get(id=envelope.id)


def counts(accounts: Sequence[Any]) -> dict[int, int]:
    """By the account's id."""
    is_mail = Exists(Msg.db_tags.through.objects.filter(msg_id=OuterRef("msg_id"), tag__db_category=_CATEGORY))
    received = Msg.db_receivers_accounts.through.objects.filter(is_mail, accountdb__in=accounts)
    held = received.values_list("accountdb_id").annotate(Count("msg_id"))
    return {account.id: 0 for account in accounts} | dict(held)


def unread_ids(account: Any) -> set[int]:
    return set(_letters(account, db_tags__db_key=_UNREAD).values_list("id", flat=True))


def mark_read(letter: Msg) -> None:
    letter.tags.add(_READ, category=_CATEGORY)
    letter.tags.remove(_UNREAD, category=_CATEGORY)


def post(sender: Any, recipients: Sequence[Any], subject: str, body: str) -> None:
    letters = Msg.objects.bulk_create(Msg(db_header=subject, db_message=body) for _ in recipients)
    unread = Msg.objects.create_tag(_UNREAD, _CATEGORY)
    for relation, column, others in (
        (Msg.db_sender_accounts, "accountdb_id", [sender] * len(letters)),
        (Msg.db_receivers_accounts, "accountdb_id", recipients),
        (Msg.db_tags, "tag_id", [unread] * len(letters)),
    ):
        pairs = zip(letters, others, strict=True)
        relation.through.objects.bulk_create(relation.through(msg=msg, **{column: other.id}) for msg, other in pairs)


def delete(doomed: Sequence[Envelope]) -> None:
    Msg.objects.filter(id__in=[envelope.id for envelope in doomed]).delete()


def _letters(account: Any, **more: str) -> Any:
    return Msg.objects.filter(db_receivers_accounts=account, db_tags__db_category=_CATEGORY, **more)
