"""Sending, reading and deleting letters. A letter's number is its place in its reader's list."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Count

from world.core import signals
from world.core.errors import Refused
from world.core.features import Notice
from world.core.matching import number
from world.core.saving import saving
from world.core.words import counted
from world.mail.models import Letter
from world.people.drafts import Desk
from world.people.finding import account_of, by_ids
from world.people.service import has_blocked
from world.present import markup, notices
from world.present.speech import required

MOST_LETTERS = 200
LONGEST_SUBJECT = 80
LONGEST_LETTER = 32_000
HOW_TO_SEND = "@mail <name>=<subject>/<text>"
DESK = Desk("letter", LONGEST_LETTER, "@mail/start <name>=<subject>", "-<text>", "@mail/proof", "--", "@mail/abort")


def _held_by(reader: Any) -> Any:
    return Letter.objects.filter(recipient_id=account_of(reader).id).order_by("pk")


def letters(reader: Any) -> list[Letter]:
    """Each body is fetched only when it is asked for."""
    return list(_held_by(reader).defer("body").prefetch_related("sender"))


def numbered(reader: Any, *typed: str) -> list[Letter]:
    held = letters(reader)
    if not held:
        raise Refused(f"You have no letters. To send one, type {HOW_TO_SEND}.")
    return list(dict.fromkeys(held[number(each, "A letter's number", 1, len(held)) - 1] for each in typed))


def with_id(reader: Any, letter_id: int) -> Letter | None:
    """For a page, whose address must not come to mean another letter."""
    found: Letter | None = _held_by(reader).filter(pk=letter_id).first()
    return found


def unread(reader: Any) -> Iterator[Notice]:
    if waiting := _held_by(reader).filter(read=False).count():
        yield Notice(
            f"You have {counted(waiting, 'unread letter')}. Type @mail for the list.", waiting, "/mail/", "@mail"
        )


def mark_read(reader: Any, letter: Letter) -> None:
    if not letter.read:
        with saving():
            _held_by(reader).filter(pk=letter.pk).update(read=True)
        notices.recount([reader])


def delete(reader: Any, doomed: Sequence[Letter]) -> None:
    with saving():
        _held_by(reader).filter(pk__in=[letter.pk for letter in doomed]).delete()
    notices.recount([reader])


def _checked_subject(typed: str) -> str:
    subject = " ".join(markup.clean(typed).split()) or "No subject"
    if len(subject) > LONGEST_SUBJECT:
        raise Refused(f"A subject, before the first /, holds {LONGEST_SUBJECT} characters. Type {HOW_TO_SEND}.")
    return subject


def start_draft(author: Any, people: Sequence[Any], subject: str) -> bool:
    return DESK.start(author, [person.id for person in people], _checked_subject(subject))


def send_draft(author: Any) -> list[Any]:
    draft = DESK.open(author)
    if not (people := by_ids(draft.to)):
        raise Refused(f"Whoever that letter was for has left the game. Type {DESK.to_start} to send it elsewhere.")
    send(author, people, draft.subject, required(draft.text, DESK.to_add))
    DESK.drop(author)
    return people


def send(author: Any, people: Sequence[Any], subject: str, body: str) -> None:
    """To all of them, or to none."""
    subject, body = _checked_subject(subject), required(body, HOW_TO_SEND)
    if len(body) > LONGEST_LETTER:
        raise Refused(f"A letter holds {LONGEST_LETTER:,} characters. Send it in parts.")
    accounts = {person: account_of(person).id for person in people}
    held = dict(Letter.objects.filter(recipient__in=accounts.values()).values_list("recipient").annotate(Count("pk")))
    for person, account in accounts.items():
        if has_blocked(person, author.id):
            raise Refused(f"{person.key} is not taking messages from you. Nothing was sent.")
        if held.get(account, 0) >= MOST_LETTERS:
            raise Refused(f"{person.key}'s mailbox is full. Nothing was sent. Try page {person.key}=<text>.")
    content = {"sender_id": account_of(author).id, "subject": subject, "body": body}
    with saving():
        Letter.objects.bulk_create(Letter(recipient_id=account, **content) for account in accounts.values())
        signals.announce(signals.letter_sent, author=author.id, recipients=[person.id for person in accounts])
    for person, account in accounts.items():
        notices.tell(person, f"New mail from {author.key}. Type @mail {held.get(account, 0) + 1} to read it.")


def _tagged(tag: str, subject: str) -> str:
    return (tag + subject.removeprefix(tag))[:LONGEST_SUBJECT]


def reply(author: Any, letter: Letter, body: str) -> Any:
    """Gives the character to whom it went."""
    other = letter.sender.own_character if letter.sender_id else None
    if other is None:
        raise Refused("Whoever sent that letter has left the game. Type @mail for the list.")
    send(author, [other], _tagged("Re: ", letter.subject), required(body, "@mail/reply 1=Thank you."))
    return other


def forward(author: Any, letter: Letter, people: Sequence[Any]) -> None:
    body = f"{letter.sender_name.replace('%', '%%')} wrote:%r{letter.body}"
    send(author, people, _tagged("Fwd: ", letter.subject), body)
