"""What a newcomer has left to do before approval."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.conf import settings

from world.core.features import Notice
from world.core.words import listed
from world.engine.ruleset import AnyRuleset
from world.people import finding, profiles
from world.sheets import approval, budgets, library
from world.sheets.examples import ready_made, switch_for
from world.sheets.models import Sheet
from world.sheets.profiles import Profile, profile

_HANDED_IN = (Sheet.Status.SUBMITTED, Sheet.Status.APPROVED)


class Task(NamedTuple):
    name: str
    done: bool
    advice: str


def _sheet(own: Profile) -> Task:
    switch, wrong = switch_for(own.ruleset), budgets.outstanding(own)
    if own.row.status in _HANDED_IN:
        return Task("Sheet", True, "")
    if wrong:
        return Task("Sheet", False, f"{' '.join(wrong)} Type +sheet{switch}.")
    if own.sheet == own.ruleset.sheets.starting(own.tables):
        ways = f"+sheet{switch} to build your own, or +sheet/template{switch} {ready_made(own.ruleset)}"
        return Task("Sheet", False, f"You have the starting one. Type {ways}.")
    return Task("Sheet", True, budgets.account(own))


def _submission(own: Profile) -> Task:
    submit = f"+sheet/submit{switch_for(own.ruleset)}"
    advice = {
        Sheet.Status.APPROVED: "Staff have approved it.",
        Sheet.Status.SUBMITTED: "It is with staff. +myjobs shows their answer.",
        Sheet.Status.REJECTED: f"Staff sent it back: {own.row.note} Mend it, then type {submit}.",
    }.get(own.row.status, f"Type {submit} when the rest is as you want it.")
    return Task("Submit", own.row.status in _HANDED_IN, advice)


def tasks(character: Any, ruleset: AnyRuleset) -> list[Task]:
    person = finding.acting(character)
    own, described = profile(person, ruleset), bool(profiles.description(character))
    storied = bool(profiles.background(person, person.id))
    return [
        Task("Description", described, "" if described else "Type @desc me=<how you look>."),
        Task("Background", storied, "" if storied else "Type +bg <your history>. Only you and staff read it."),
        _sheet(own),
        _submission(own),
    ]


def next_steps(character: Any) -> Iterator[Notice]:
    """Only where real fights need approval. Elsewhere a newcomer has nothing that they must do."""
    if not settings.SKIRMUSH.require_approval or finding.acting(character).staff:
        return
    if approval.standings([character.id]).get(character.id) not in _HANDED_IN:
        left = [task.name.lower() for task in tasks(character, library.default_ruleset()) if not task.done]
        yield Notice(f"Left to do for approval: {listed(left)}. Type +app.", 0, "/build/")
