"""Putting a sheet before staff, and their answer."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings

from world.core import signals
from world.core.features import Notice
from world.core.online import connected
from world.core.person import Person
from world.core.ranks import is_staff, require_staff
from world.core.words import counted
from world.people.finding import by_ids
from world.present import markup, notices
from world.sheets import editing, library
from world.sheets.models import Sheet
from world.sheets.profiles import Profile


def submit(own: Profile) -> None:
    editing.submit(own)
    signals.announce(signals.sheet_submitted, character=own.person.id, ruleset=own.ruleset.key)
    for staff in filter(is_staff, connected()):
        notices.tell(staff, f"{own.person.name} has submitted a {own.ruleset.key} sheet. Type +sheet/pending.")


def queue(asker: Person) -> list[tuple[Person, str]]:
    require_staff(asker.staff)
    return editing.pending()


def judge(by: Person, own: Profile, status: Any, note: str = "") -> None:
    require_staff(by.staff)
    editing.judge(own, status, note)
    signals.announce(signals.sheet_judged, character=own.person.id, ruleset=own.ruleset.key, status=str(status))
    why = f": {note} (Mend it, then type +sheet/submit.)" if status == Sheet.Status.REJECTED else "."
    for owner in by_ids([own.person.id]) if own.person.id != by.id else ():
        owner.msg(markup.literal(f"{by.name} has {status} your {own.ruleset.key} sheet{why}"))
    notices.recount(filter(is_staff, connected()))


def work_for_staff(character: Any) -> Iterator[Notice]:
    if not is_staff(character):
        return
    if waiting := Sheet.objects.filter(status=Sheet.Status.SUBMITTED).count():
        yield Notice(f"Waiting for approval: {counted(waiting, 'sheet')}. Type +sheet/pending.", waiting)
    if settings.SKIRMUSH_CODE_MISTAKE:
        yield Notice(f"The game is running its last good code. {settings.SKIRMUSH_CODE_MISTAKE}")
    if library.mistakes():
        yield Notice("The game's own tables or news have mistakes. Type +tables to see them.")
