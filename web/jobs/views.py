"""A player's requests, and staff's queue."""

from functools import partial

from django.http import HttpRequest, HttpResponse

from web.site.blocks import Typesetter
from web.site.forms import Form, found, leaf, signed_in, with_form
from web.site.layout import show
from world.core.errors import Refused
from world.core.leaves import last_page
from world.core.pacing import ask_game
from world.core.page import Heading, Text
from world.core.person import Person
from world.jobs import queue, service
from world.jobs.models import Job
from world.people import finding, profiles
from world.present import sheets
from world.sheets import library
from world.sheets.editing import JOB_KIND
from world.sheets.profiles import profile

_TABS = {"open": "Open", "new": "Waiting on staff", "mine": "Assigned to you", "closed": "Closed", "own": "Your own"}


def _ask(form: Form) -> str:
    category = queue.category_named(form["category"] or queue.GENERAL)
    return str(service.request(form.person, form["title"], form["text"], category).path)


@with_form(_ask)
@signed_in
def index(request: HttpRequest, visitor: Person) -> HttpResponse:
    view = request.GET.get("show") if request.GET.get("show") in _TABS else "open"
    is_queue = visitor.staff and view != "own"
    jobs = leaf(request, partial(queue.for_staff, visitor, view) if is_queue else partial(queue.own, visitor))
    context = {"leaf": jobs, "tabs": _TABS.items() if visitor.staff else (), "view": view}
    return show(request, "jobs/index.html", context | {"categories": queue.categories()})


def _answer(form: Form, number: int) -> str:
    by, job, text = form.person, found(queue.find(form.person, number)), form["text"]
    match form["do"]:
        case "add":
            service.add(by, job, text)
        case "withdraw":
            service.withdraw(by, job, text)
        case "reply":
            service.reply(by, job, text)
        case "remark":
            service.remark(by, job, text)
        case Job.Status.APPROVED | Job.Status.DENIED | Job.Status.COMPLETED:
            service.close(by, job, form["do"], text)
        case "hold":
            service.hold(by, job, text)
        case "reopen":
            service.reopen(by, job, text)
        case "file":
            _file(form, job)
        case _:
            raise Refused("Choose one of the buttons under your text.")
    page = last_page(queue.comment_count(by, job))
    return f"{job.path}?page={page}" if page > 1 else str(job.path)


def _file(form: Form, job: Job) -> None:
    """A comment that is half written goes along as one for staff, rather than being lost."""
    category = queue.category_named(form["category"])
    if form["assignee"].strip() != job.assignee_name:
        to = finding.acting(finding.player(form.character, form["assignee"])) if form["assignee"].strip() else None
        service.assign(form.person, job, to)
    if category != job.category:
        service.move(form.person, job, category)
    if form["text"].strip():
        service.remark(form.person, job, form["text"])


@with_form(_answer)
@signed_in
def read(request: HttpRequest, visitor: Person, number: int) -> HttpResponse:
    job = found(queue.find(visitor, number))
    if job.unread:
        ask_game(service.mark_read, visitor, job)
    comments = leaf(request, partial(queue.comments, visitor, job))
    context = {"job": job, "leaf": comments, "own": job.author == visitor.id, "categories": queue.categories()}
    return show(request, "jobs/job.html", context | {"dossier": _to_approve(visitor, job)})


def _to_approve(visitor: Person, job: Job) -> str:
    """So that staff need not leave the page to judge a sheet."""
    if not visitor.staff or job.kind != JOB_KIND or job.closed or job.about not in library.installed():
        return ""
    own = profile(Person(job.author, job.author_name), library.stored_ruleset(job.about))
    story = Text(profiles.background(visitor, job.author) or "None is written.")
    return Typesetter().html([*sheets.sheet_page(own).blocks, Heading("Background"), story])
