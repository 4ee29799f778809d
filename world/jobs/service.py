"""The only writer of jobs. All text here is plain, and each job is one that `queue` gave."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django.utils import timezone

from world.audit import service as audit
from world.core import signals
from world.core.errors import Refused
from world.core.matching import fold
from world.core.online import connected
from world.core.person import Person
from world.core.ranks import is_staff, require_staff
from world.core.rates import Rate
from world.core.saving import amend, saving
from world.jobs import queue
from world.jobs.models import Category, Comment, Job, Subject
from world.people import alts, finding
from world.present import notices
from world.present.speech import one_line, paragraphs, within

LONGEST_TITLE, LONGEST_TEXT = 80, 16_000
MOST_OPEN, MOST_COMMENTS, MOST_CATEGORIES = 20, 200, 20
ASKING = Rate(20, 10, "requests and comments")
Status, Turn = Job.Status, Job.Turn

SETTLERS: dict[str, Callable[[Person, Job, Any, str], None]] = {}
"""By kind of job: what a verdict on one is handed to. It does what the verdict means, and calls `close_for`."""


def _note(job: Job, by: Person, deed: str = "", text: str = "", *, staff_only: bool = False, **changes: Any) -> None:
    if not staff_only:
        changes |= {"changed": timezone.now(), "unread": by.id != job.author}
    amend(job, changes)
    with saving():
        job.save()
        Comment.objects.create(job=job, author_name=by.name, deed=deed, text=text, staff_only=staff_only)


def _tell_staff(by: Person, job: Job, news: str) -> None:
    """Once it is assigned, only its assignee is told. All of them are counted again."""
    for staff in filter(is_staff, connected()):
        if staff.id != by.id and job.assignee in (0, staff.id) and queue.find(Person.of(staff), job.pk):
            notices.tell(staff, f"{by.name} {news} request {job.pk}: {job.title} (+job {job.pk})")
        else:
            notices.recount([staff])


def _tell_author(by: Person, job: Job, news: str) -> None:
    for author in finding.by_ids([job.author]) if by.id != job.author else ():
        notices.tell(author, f"{by.name} {news} your request {job.pk}: {job.title} (+myjob {job.pk})")
    notices.recount(filter(is_staff, connected()))


def request(author: Person, title: str, text: str, category: str = queue.GENERAL) -> Job:
    title, text = _allowed(author, title, text, category)
    job = _opened(author, Job(title=title, category=category), text)
    _tell_staff(author, job, "opens")
    return job


def report(author: Person, title: str, why: str, subjects: Iterable[int], evidence: Iterable[str]) -> Job:
    """The evidence is for staff's eyes, since it may hold words that were changed before its sender saw them."""
    evidence = list(evidence)
    title, why = _allowed(author, title[:LONGEST_TITLE], why, queue.REPORTS, evidence)
    with saving():
        job = _opened(author, Job(title=title, category=queue.REPORTS), why)
        Subject.objects.bulk_create(Subject(job=job, character=each) for each in subjects)
        Comment.objects.bulk_create(
            Comment(job=job, author_name="The game", deed="attached these lines", text=text, staff_only=True)
            for text in evidence
        )
    _tell_staff(author, job, "opens")
    return job


def _allowed(author: Person, title: str, text: str, category: str, evidence: Sequence[str] = ()) -> tuple[str, str]:
    title, text = one_line(title, LONGEST_TITLE, "A title"), paragraphs(text, LONGEST_TEXT, "A request")
    waiting = Job.objects.filter(author=author.id, closed=False)
    for same in waiting.filter(title=title, category=category, comments__text=text):
        if set(evidence) <= set(same.comments.values_list("text", flat=True)):
            raise Refused(f"That is with staff already, as request {same.pk}. Type +myjob {same.pk} to see it.")
    if not author.staff and waiting.count() >= MOST_OPEN:
        raise Refused(f"You have {MOST_OPEN} open requests, which is the limit. Type +myjob/cancel <number> first.")
    ASKING.spend(author)
    return title, text


def _opened(author: Person, job: Job, text: str) -> Job:
    with saving():
        job.author, job.author_name = author.id, author.name
        _note(job, author, text=text, status=Status.OPEN, closed=False, turn=Turn.STAFF)
        signals.announce(signals.request_opened, request=job.pk, author=author.id, category=job.category)
    return job


def _latest(author_id: int, kind: str, about: str) -> Job | None:
    job: Job | None = Job.objects.filter(author=author_id, kind=kind, about=about).order_by("pk").last()
    return job


def open_for(author: Person, kind: str, about: str, title: str, text: str, category: str) -> Job:
    """For another feature, which does the telling. Asking again reopens the same job, with its history."""
    job = _latest(author.id, kind, about) or Job(title=title, category=category, kind=kind, about=about)
    return _opened(author, job, text)


def close_for(by: Person, author_id: int, kind: str, about: str, status: Any, text: str) -> None:
    if job := _latest(author_id, kind, about):
        _close(by, job, status, text)


def _close(by: Person, job: Job, status: Any, text: str) -> None:
    _note(job, by, f"marked it {status}", text, status=status, closed=True, turn=Turn.NOBODY)


def _require_open(job: Job, advice: str) -> None:
    if job.closed:
        raise Refused(f"Request {job.pk} is {job.status} already. {advice}")


def _require_own(author: Person, job: Job) -> None:
    if job.author != author.id:
        raise Refused(f"Request {job.pk} is {job.author_name}'s. Type +job/reply {job.pk}=<text> to answer it.")


def add(author: Person, job: Job, text: str) -> None:
    """By its author. A closed one opens again, unless the game opened it."""
    _require_own(author, job)
    if job.kind:
        _require_open(job, "Type +request <title>=<text> to ask something else.")
    elif job.closed and not author.staff and Job.objects.filter(author=author.id, closed=False).count() >= MOST_OPEN:
        _require_open(job, f"You have {MOST_OPEN} open ones, which is the limit.")
    text = paragraphs(text, LONGEST_TEXT, "A comment")
    if job.comments.filter(staff_only=False).count() >= MOST_COMMENTS:
        raise Refused(f"A request holds {MOST_COMMENTS} comments. Type +request <title>=<text> to go on in another.")
    ASKING.spend(author)
    _note(job, author, "reopened it" * job.closed, text, status=Status.OPEN, closed=False, turn=Turn.STAFF)
    _tell_staff(author, job, "adds to")


def withdraw(author: Person, job: Job, text: str = "") -> None:
    _require_own(author, job)
    _require_open(job, "Type +myjobs for the list.")
    SETTLERS.get(job.kind, _close)(author, job, Status.WITHDRAWN, within(text, LONGEST_TEXT, "A comment"))
    _tell_staff(author, job, "withdraws")


def mark_read(reader: Person, job: Job) -> None:
    if job.unread and job.author == reader.id:
        with saving():
            Job.objects.filter(pk=job.pk).update(unread=False)
        notices.recount(finding.by_ids([reader.id]))


def remark(by: Person, job: Job, text: str) -> None:
    """For staff's eyes."""
    require_staff(by.staff)
    _note(job, by, text=paragraphs(text, LONGEST_TEXT, "A comment"), staff_only=True)
    _tell_staff(by, job, "comments on")


def reply(by: Person, job: Job, text: str) -> None:
    require_staff(by.staff)
    turn = Turn.PLAYER if job.status == Status.OPEN else job.turn
    _note(job, by, text=paragraphs(text, LONGEST_TEXT, "A reply"), turn=turn)
    _tell_author(by, job, "replies to")


def assign(by: Person, job: Job, to: Person | None) -> None:
    require_staff(by.staff)
    if to and not to.staff:
        raise Refused(f"{to.name} is not on staff. Type +staff for the list.")
    if to and not queue.find(to, job.pk):
        raise Refused(f"Request {job.pk} concerns {to.name}, who cannot see it. Name someone else.")
    deed = f"assigned it to {to.name if to else 'nobody'}"
    _note(job, by, deed, staff_only=True, assignee=to.id if to else 0, assignee_name=to.name if to else "")
    _tell_staff(by, job, "gives you" if to else "frees")


def move(by: Person, job: Job, category: str) -> None:
    require_staff(by.staff)
    _note(job, by, f"moved it to {category}", staff_only=True, category=category)


def hold(by: Person, job: Job, text: str) -> None:
    require_staff(by.staff)
    _require_open(job, f"Type +job/reopen {job.pk} first.")
    _note(job, by, "put it on hold", within(text, LONGEST_TEXT, "A reply"), status=Status.HELD, turn=Turn.NOBODY)
    _tell_author(by, job, "puts on hold")


def close(by: Person, job: Job, status: Any, text: str) -> None:
    require_staff(by.staff)
    _require_open(job, f"Type +job/reply {job.pk}=<text> to say more.")
    text = within(text, LONGEST_TEXT, "A reply")
    if status == Status.APPROVED:
        alts.require_not_own(by, job.author, "approve it")
    if job.kind in SETTLERS:
        SETTLERS[job.kind](by, job, status, text)
    else:
        _close(by, job, status, text)
        _tell_author(by, job, f"has {status}")


def reopen(by: Person, job: Job, text: str = "") -> None:
    require_staff(by.staff)
    if job.status == Status.OPEN:
        raise Refused(f"Request {job.pk} is open already. Type +job {job.pk} to read it.")
    if job.kind:
        _require_open(job, f"It opens again when {job.author_name} submits the {job.kind} again.")
    _note(
        job, by, "reopened it", within(text, LONGEST_TEXT, "A reply"), status=Status.OPEN, closed=False, turn=Turn.STAFF
    )
    _tell_author(by, job, "reopens")


def add_category(by: Person, typed: str) -> str:
    require_staff(by.staff)
    name, known = one_line(typed, 20, "A category's name"), queue.categories()
    if not re.fullmatch(r"[^\W\d_]\w*", name) or fold(name) in map(fold, known):
        raise Refused("A category's name is one word that no other has. Type +buckets for the list.")
    if len(known) >= MOST_CATEGORIES:
        raise Refused(f"A game has at most {MOST_CATEGORIES} categories. Type +bucket/delete <name> first.")
    with saving():
        Category.objects.create(name=name)
    audit.record(by.name, f"made the category {name}")
    return name


def drop_category(by: Person, name: str) -> None:
    """Its jobs go to General."""
    require_staff(by.staff)
    if name in queue.BUILT_IN:
        raise Refused(f"Every game has {name}. Only a category that staff made can be deleted.")
    with saving():
        Category.objects.filter(name=name).delete()
        Job.objects.filter(category=name).update(category=queue.GENERAL)
    audit.record(by.name, f"deleted the category {name}")
