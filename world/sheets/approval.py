"""Putting a sheet before staff, and their answer. Each submission is a request in their queue."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.conf import settings

from world.audit import service as audit
from world.core import signals
from world.core.errors import Refused
from world.core.features import Notice
from world.core.online import connected
from world.core.person import Person
from world.core.ranks import is_staff, require_staff
from world.core.saving import saving
from world.jobs import service as jobs
from world.jobs.queue import SHEETS
from world.people import alts
from world.people.finding import by_ids
from world.present import markup, notices
from world.sheets import editing, library
from world.sheets.models import Sheet
from world.sheets.profiles import Profile, profile

_VERDICTS = {Sheet.Status.APPROVED: jobs.Status.APPROVED, Sheet.Status.REJECTED: jobs.Status.DENIED}


def submit(own: Profile) -> int:
    """Gives the number of its request."""
    name, key = own.person.name, own.ruleset.key
    with saving():
        editing.submit(own)
        jobs.ASKING.spend(own.person)
        text = f"Please approve my sheet. Type +sheet/{key} {name} and +bg {name} to read it."
        job = jobs.open_for(own.person, editing.JOB_KIND, key, f"{name}'s {key} sheet", text, SHEETS)
        signals.announce(signals.sheet_submitted, character=own.person.id, ruleset=key)
    for staff in filter(is_staff, connected()):
        notices.tell(staff, f"{name} has submitted a {key} sheet. Type +job {job.pk}, or +sheet/pending.")
    return int(job.pk)


def queue(asker: Person) -> list[tuple[Person, str]]:
    require_staff(asker.staff)
    return editing.pending()


def judge(by: Person, own: Profile, status: Any, note: str = "") -> None:
    """The note of a rejection stays on the sheet."""
    require_staff(by.staff)
    alts.require_not_alt(by, own.person.id, "judge its sheet")
    rejected, key = status == Sheet.Status.REJECTED, own.ruleset.key
    with saving():
        editing.judge(own, status, note if rejected else "")
        jobs.close_for(by, own.person.id, editing.JOB_KIND, key, _VERDICTS[status], note)
        signals.announce(signals.sheet_judged, character=own.person.id, ruleset=key, status=str(status))
    audit.record(by.name, f"{status} {own.person.name}'s {key} sheet")
    why = f": {note} (Mend it, then type +sheet/submit.)" if rejected else f": {note}" if note else "."
    for owner in by_ids([own.person.id]) if own.person.id != by.id else ():
        owner.msg(markup.literal(f"{by.name} has {status} your {key} sheet{why}"))
        notices.recount([owner])
    notices.recount(filter(is_staff, connected()))


def _settle(by: Person, job: Any, verdict: Any, text: str) -> None:
    if not (owners := by_ids([job.author])) or job.about not in library.installed():
        jobs.close_for(by, job.author, job.kind, job.about, verdict, text)
        return
    own = profile(Person.of(owners[0]), library.stored_ruleset(job.about))
    if verdict == jobs.Status.WITHDRAWN:
        with saving():
            editing.withdraw(own, text)
            own.save()
    elif verdict == jobs.Status.APPROVED:
        judge(by, own, Sheet.Status.APPROVED, text)
    elif verdict == jobs.Status.DENIED and text:
        judge(by, own, Sheet.Status.REJECTED, text)
    else:
        raise Refused(
            f"A sheet is approved, or sent back with a reason. Type +job/approve {job.pk} or +job/deny {job.pk}=<why>."
        )


jobs.SETTLERS[editing.JOB_KIND] = _settle


def is_approved(character_id: int) -> bool:
    """Under any ruleset."""
    return bool(Sheet.objects.filter(character_id=character_id, status=Sheet.Status.APPROVED).exists())


def standings(characters: Iterable[int]) -> dict[int, str]:
    """Of each one's sheets, the status of that which has come furthest."""
    order = [Sheet.Status.REJECTED, Sheet.Status.SUBMITTED, Sheet.Status.APPROVED]
    found = Sheet.objects.filter(character_id__in=characters, status__in=order).values_list("character_id", "status")
    return dict(sorted(found, key=lambda pair: order.index(pair[1])))


def work_for_staff(character: Any) -> Iterator[Notice]:
    if not is_staff(character):
        return
    if settings.SKIRMUSH_CODE_MISTAKE:
        yield Notice(f"The game is running its last good code. {settings.SKIRMUSH_CODE_MISTAKE}")
    if library.mistakes():
        yield Notice("The game's own tables or news have mistakes. Type +tables to see them.")
