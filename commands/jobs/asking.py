"""A player's side of the queue."""

from collections.abc import Sequence

from commands.base import Command
from world.core import zones
from world.core.errors import Refused
from world.core.leaves import page_number
from world.core.page import Block, Fields, Heading, Page, Table, Text
from world.core.person import Person
from world.jobs import queue, service
from world.jobs.models import Job
from world.present.speech import as_plain


class JobCommand(Command):
    help_category = "requests"

    @property
    def job(self) -> Job:
        return queue.numbered(self.person, self.lhs)

    def read(self, reader: Person, job: Job, advice: str) -> None:
        leaf = queue.comments(reader, job, page_number(self.rhs))
        facts = [("From", job.author_name), ("Category", job.category), ("Status", job.status)]
        facts += [("Assigned to", job.assignee_name), ("Waits on", job.waits_on)]
        blocks: list[Block] = [Fields([fact for fact in facts if fact[1]])]
        for each in leaf.rows:
            who = f"{each.author_name} {each.deed}".strip() + " (staff only)" * each.staff_only
            blocks += [Heading(f"{who}, {zones.on_clock(each.made, self.zone)}"), *[Text(each.text)] * bool(each.text)]
        advice += leaf.onward(f"{self.cmdstring} {job.pk}={{}}")
        self.show(Page(f"Request {job.pk}: {job.title}", [*blocks, Text(f"\n{advice}")]))
        service.mark_read(self.person, job)


class CmdRequest(JobCommand):
    """Ask staff for something. Only you and they can read it.

    Usage: +request[/<category>] <title>=<text>
           +bug <title>=<text>

    +buckets lists the categories. You can have 20 requests open, of 16,000 characters each.

    Example: +request A shop=May Ann run a chandlery by the docks?
    Example: +request/plots Heist=I would like to run one on Friday.
    """

    key = "+request"
    aliases = ("+req", "+bug", "+typo")

    def switch_names(self) -> Sequence[str]:
        return [name.lower() for name in queue.categories()]

    def run(self) -> None:
        if self.rhs is None:
            raise Refused(f"Type {self.cmdstring} <title>=<text>, or +myjobs to see those that you have made.")
        usual = "Bugs" if self.cmdstring in ("+bug", "+typo") else queue.GENERAL
        job = service.request(self.person, self.lhs, as_plain(self.rhs), queue.category_named(self.switch or usual))
        self.reply(
            f"That is request {job.pk}. You will be told when staff answer; +myjob/add {job.pk}=<text> adds to it."
        )


class CmdMyJob(JobCommand):
    """Read your requests, add to one, or withdraw it.

    Usage: +myjobs [<page>]
           +myjob <number>[=<page>]
           +myjob/add <number>=<text>
           +myjob/cancel <number>

    Adding to a request that is closed opens it again.

    Example: +myjobs
    Example: +myjob 1
    Example: +myjob/add 1=It would sell rope, mostly.
    Example: +myjob/cancel 2
    """

    key = "+myjob"
    aliases = ("+myjobs", "+requests")
    switches_allowed = ("add", "cancel")

    def run(self) -> None:
        if self.switch == "add":
            service.add(self.person, job := self.job, as_plain(self.rhs))
            self.reply(f"That is added to request {job.pk}, which now waits on staff.")
        elif self.switch:
            service.withdraw(self.person, job := self.job, as_plain(self.rhs))
            self.reply(f"Request {job.pk} is withdrawn.")
        elif self.args and self.cmdstring == "+myjob":
            job = queue.numbered(as_player := self.person._replace(staff=False), self.lhs)
            self.read(as_player, job, f"Type +myjob/add {job.pk}=<text> to add to it.")
        else:
            self._list()

    def _list(self) -> None:
        leaf = queue.own(self.person, page_number(self.args))
        rows = [
            (str(job.pk), job.title, job.status, "you" if job.turn == Job.Turn.PLAYER else job.waits_on)
            for job in leaf.rows
        ]
        unread = [index for index, job in enumerate(leaf.rows) if job.unread]
        advice = "Type +myjob <number> to read one." if rows else "You have none."
        advice += f" To make one, type +request <title>=<text>.{leaf.onward('+myjobs {}')}"
        table = Table(("Request", "Title", "Status", "Waits on"), rows, unread, "answered")
        self.show(Page("Your requests", [table, Text(advice)]))
