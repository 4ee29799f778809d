"""Staff's side of the queue."""

from typing import Any

from django.utils import timezone
from twisted.internet.defer import Deferred

from commands.jobs.asking import JobCommand
from world.core.errors import Refused
from world.core.leaves import Leaf, page_number
from world.core.matching import fold
from world.core.pacing import slow_reading
from world.core.page import Page, Table, Text
from world.core.words import duration, listed
from world.jobs import queue, service
from world.jobs.models import Job
from world.people import finding
from world.present.speech import as_plain

_VERDICTS = {"approve": Job.Status.APPROVED, "deny": Job.Status.DENIED, "complete": Job.Status.COMPLETED}


class _StaffJobs(JobCommand):
    help_category = "staff tools"
    staff_only = True

    def require_staff(self) -> None:
        if not self.is_staff:
            raise Refused("That is staff's queue. Type +myjobs for your own requests, or +request <title>=<text>.")


class CmdJobs(_StaffJobs):
    """List the requests, and who each waits on.

    Usage: +jobs[/new|/mine|/closed|/all] [<page>]
           +jobs/list <category>[=<page>]
           +jobs/who <name>[=<page>]
           +jobs/search <words>[=<page>]

    Alone, it lists the open ones, oldest first. /new has those that wait on staff, and /mine those assigned to you.

    Example: +jobs
    Example: +jobs/list General
    Example: +jobs/search rope
    """

    key = "+jobs"
    switches_allowed = (*queue.VIEWS, "all", "list", "who", "search")
    holds_input = True

    def run(self) -> Deferred[None] | None:
        self.require_staff()
        if self.switch == "search":
            return slow_reading(queue.search, self.person, self.lhs, page_number(self.rhs)).addCallback(self._list)
        if self.switch == "list":
            leaf = queue.for_staff(self.person, "open", page_number(self.rhs), category=queue.category_named(self.lhs))
        elif self.switch == "who":
            author = finding.player(self.caller, self.lhs)
            leaf = queue.for_staff(self.person, "all", page_number(self.rhs), author=author.id)
        else:
            leaf = queue.for_staff(self.person, self.switch or "open", page_number(self.args))
        self._list(leaf)
        return None

    def _list(self, leaf: Leaf) -> None:
        now = timezone.now()
        rows = [
            (
                *(str(job.pk), job.category, job.title, job.author_name),
                job.waits_on or f"nobody: {job.status}",
                duration((now - job.changed).total_seconds()) or "a moment",
            )
            for job in leaf.rows
        ]
        mine = [at for at, job in enumerate(leaf.rows) if job.turn == Job.Turn.STAFF and job.assignee == self.caller.id]
        again = f"+jobs{'/' * bool(self.switch)}{self.switch} "
        again += f"{self.lhs}={{}}" if self.switch in ("list", "who", "search") else "{}"
        advice = ("Type +job <number> to read one." if rows else "There are none.") + leaf.onward(again)
        table = Table(("Request", "Category", "Title", "From", "Waits on", "For"), rows, mine, "yours")
        self.show(Page("Requests", [table, Text(advice)]))


class CmdJob(_StaffJobs):
    """Read a request and answer it.

    Usage: +job <number>[=<page>]
           +job/add <number>=<text>
           +job/reply <number>=<text>
           +job/approve|deny|complete|hold|reopen <number>[=<text>]
           +job/assign <number>=<name>|none
           +job/claim <number>
           +job/trans <number>=<category>

    /add is for staff's eyes; all other text reaches the player. Approving or denying a sheet's request approves the
    sheet or sends it back. Nobody approves their own request, or an alt's.

    Example: +job 1
    Example: +job/claim 1
    Example: +job/add 1=The docks have room.
    Example: +job/reply 1=What is it called?
    Example: +job/approve 1=It is yours.
    """

    key = "+job"
    switches_allowed = ("add", "reply", *_VERDICTS, "hold", "reopen", "assign", "claim", "trans", "mail", "comment")

    def run(self) -> None:
        self.require_staff()
        if not self.args:
            raise Refused("Which request? Type +jobs for the list, or +job <number>.")
        job = self.job
        if self.switch:
            done = self._change(job, as_plain(self.rhs))
            job.refresh_from_db()
            self.reply(done or f"Request {job.pk} is {job.status}, and {job.author_name} is told.")
        else:
            advice = f"Type +job/reply {job.pk}=<text> for {job.author_name}, /add for staff, /approve or /deny."
            self.read(self.person, job, advice)

    def _change(self, job: Job, text: str) -> str:
        match self.switch:
            case "add" | "comment":
                service.remark(self.person, job, text)
                return f"That is added for staff's eyes. To reach {job.author_name}, type +job/reply {job.pk}=<text>."
            case "reply" | "mail":
                service.reply(self.person, job, text)
                return f"Your reply has gone to {job.author_name}."
            case "assign" | "claim":
                service.assign(self.person, job, self._assignee())
                return f"Request {job.pk} is assigned to {job.assignee_name or 'nobody'}."
            case "trans":
                service.move(self.person, job, queue.category_named(text))
                return f"Request {job.pk} is now in {job.category}."
            case "hold":
                service.hold(self.person, job, text)
            case "reopen":
                service.reopen(self.person, job, text)
            case _:
                service.close(self.person, job, _VERDICTS[self.switch], text)
        return ""

    def _assignee(self) -> Any:
        name = "me" if self.switch == "claim" else self.rhs or ""
        return None if fold(name) == "none" else finding.acting(finding.player(self.caller, name))


class CmdBucket(JobCommand):
    """List the categories of requests. Staff add and delete them.

    Usage: +buckets
           +bucket/create <name>
           +bucket/delete <name>

    The requests in a deleted one go to General.

    Example: +buckets
    """

    key = "+buckets"
    aliases = ("+bucket",)
    switches_allowed = ("create", "delete")

    def run(self) -> None:
        if self.switch == "create":
            service.add_category(self.person, self.args)
        elif self.switch:
            service.drop_category(self.person, queue.category_named(self.args))
        self.reply(f"The categories are {listed(queue.categories())}. Type +request/<category> <title>=<text>.")
