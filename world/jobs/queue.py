"""Who may read which job. Nothing here writes, so a page may call it."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from world.core.errors import Refused
from world.core.features import Notice
from world.core.leaves import MOST_COUNTED, Leaf, count_of, leaf_of
from world.core.matching import match, row_number
from world.core.person import Person
from world.core.ranks import require_staff
from world.core.searching import words_in
from world.core.words import counted_up_to
from world.jobs.models import WORDS, Category, Comment, Job, Subject
from world.people import alts, finding

GENERAL, SHEETS, REPORTS = "General", "Sheets", "Reports"
BUILT_IN = (GENERAL, SHEETS, REPORTS, "Bugs", "Plots")
VIEWS = ("open", "new", "mine", "closed")
"""Of the queue: all that are open, those that wait on staff, those assigned to oneself, and the rest."""


def categories() -> list[str]:
    return [*BUILT_IN, *Category.objects.order_by("pk").values_list("name", flat=True)]


def category_named(typed: str) -> str:
    return match(typed, categories(), "category")


def visible_to(person: Person) -> Any:
    if not person.staff:
        return Job.objects.filter(author=person.id)
    return Job.objects.exclude(pk__in=Subject.objects.filter(character__in=alts.one_player(person.id)).values("job_id"))


def find(person: Person, number: int) -> Job | None:
    job: Job | None = visible_to(person).filter(pk=number).first()
    return job


def numbered(person: Person, typed: str) -> Job:
    if (job := find(person, row_number(typed, "A request's number"))) is None:
        raise Refused(
            f"You have no request of that number. Type {'+jobs' if person.staff else '+myjobs'} for the list."
        )
    return job


def own(person: Person, page: int = 1) -> Leaf:
    """The newest first."""
    return leaf_of(Job.objects.filter(author=person.id).order_by("-pk"), page)


def for_staff(person: Person, view: str, page: int = 1, **only: Any) -> Leaf:
    """Open ones come oldest first, since they have waited longest."""
    require_staff(person.staff)
    narrowed = {"new": Q(turn=Job.Turn.STAFF), "mine": Q(assignee=person.id)}.get(view, Q())
    jobs = visible_to(person).filter(narrowed, Q() if view in ("all", "new") else Q(closed=view == "closed"), **only)
    return leaf_of(jobs.order_by("-pk" if view in ("closed", "all") else "pk"), page)


def search(person: Person, words: str, page: int = 1) -> Leaf:
    """It may be slow."""
    require_staff(person.staff)
    said = Q(pk__in=Comment.objects.filter(WORDS.matching(words)).values("job_id"))
    titled = Q(*(Q(title__icontains=word) for word in words_in(words)))
    return leaf_of(visible_to(person).filter(said | titled).order_by("-pk"), page)


def _comments(person: Person, job: Job) -> Any:
    return job.comments.filter(**({} if person.staff else {"staff_only": False})).order_by("pk")


def comments(person: Person, job: Job, page: int = 1) -> Leaf:
    return leaf_of(_comments(person, job), page)


def comment_count(person: Person, job: Job) -> int:
    return int(_comments(person, job).count())


def news(character: Any) -> Iterator[Notice]:
    if answered := count_of("skirmush_jobs_job WHERE author = %s AND unread", [character.id]):
        text = f"Staff have answered {counted_up_to(MOST_COUNTED, answered, 'request')} of yours. Type +myjobs."
        yield Notice(text, answered, "/requests/", "+myjobs")
    if not finding.acting(character).staff:
        return
    own = alts.one_player(character.id)
    about_them = f'SELECT job_id FROM skirmush_jobs_subject WHERE "character" IN ({", ".join(["%s"] * len(own))})'
    theirs = f"skirmush_jobs_job WHERE turn = 'staff' AND assignee IN (0, %s) AND id NOT IN ({about_them})"
    if waiting := count_of(theirs, [character.id, *own]):
        text = f"Waiting on staff: {counted_up_to(MOST_COUNTED, waiting, 'request')}. Type +jobs."
        yield Notice(text, waiting, "/requests/", "+jobs")
