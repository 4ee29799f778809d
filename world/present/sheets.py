"""Sheets, health and the ledger as pages."""

import time
from collections.abc import Sequence

from django.conf import settings

from world.core.page import Block, Page, Table, Text
from world.core.words import counted, listed
from world.present.inventions import effect_lines, traits_blocks
from world.sheets import budgets, owning
from world.sheets.examples import switch_for
from world.sheets.models import LedgerEntry
from world.sheets.profiles import Profile, day_seconds

_STATUS = {
    "submitted": "Submitted, and waiting for staff.",
    "approved": "Approved. Only staff can change it now.",
    "rejected": "Sent back by staff:",
}


def moment(at: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(at))


def budget_text(own: Profile) -> str:
    return budgets.account(own)


def _next_step(own: Profile) -> str:
    switch = switch_for(own.ruleset)
    text = f"Type +sheet/set{switch} <field>=<value> to change it, or news{switch} templates for ready sheets."
    if settings.SKIRMUSH.require_approval and own.row.status != "submitted":
        text += f" Real fights need approval: type +sheet/submit{switch} when it is ready."
    return text


def _described(own: Profile) -> list[Block]:
    return [*own.ruleset.sheets.describe(own.tables, own.sheet, own.vitals), *traits_blocks(own.carried.traits)]


def sheet_page(own: Profile, *, advise: bool = False) -> Page:
    blocks = _described(own)
    notes = [f"{_STATUS[own.row.status]} {own.row.note}".strip()] if own.row.status in _STATUS else []
    if own.row.status != "approved":
        notes.append(budget_text(own))
        if wrong := budgets.outstanding(own):
            notes += ["Still to mend:", *(f"- {line}" for line in wrong)]
        if advise:
            notes.append(_next_step(own))
    return Page(f"{own.person.name}: {own.ruleset.key} sheet", [*blocks, Text("\n".join(notes))])


def npc_page(own: Profile) -> Page:
    return Page(f"{own.person.name}: {own.ruleset.key} NPC", _described(own))


def gear_page(own: Profile) -> Page:
    switch = switch_for(own.ruleset)
    charts = f"news{switch} weapons and news{switch} armor list them."
    advice = Text(f"Type +wield{switch} <weapon> or +wear{switch} <armor> to change. {charts}")
    held = own.ruleset.sheets.describe_gear(own.tables, own.sheet)
    had = traits_blocks(own.carried.traits, owning.in_words(own) if own.person.id else ())
    return Page(f"{own.person.name}: gear", [*held, *had, advice])


def _span(seconds: float) -> str:
    minutes = max(1, round(seconds / 60))
    if minutes < 120:
        return counted(minutes, "minute")
    days, hours = divmod(round(minutes / 60), 24)
    return listed(counted(amount, unit) for amount, unit in ((days, "day"), (hours, "hour")) if amount)


def health_page(own: Profile, fight_id: int | None, *, mock: bool = False) -> Page:
    health, days = own.health, own.days_to_heal
    lines = [f"{own.person.name} is {health.words}: {health.current} of {health.maximum}."]
    lines += own.ruleset.sheets.describe_wounds(own.tables, own.sheet, own.vitals)
    lines += effect_lines(own)
    if mock:
        lines.append(f"Fight {fight_id} is a mock fight, so no wound from it lasts.")
    elif days is None:
        lines.append("Rest will not mend this. Ask staff; +staff lists them.")
    elif days and fight_id:
        lines.append(f"Healing is paused in fight {fight_id}. Afterwards it will take {_span(days * day_seconds())}.")
    elif days:
        seconds = days * day_seconds()
        lines.append(f"Full recovery in {_span(seconds)}, on {moment(own.at + seconds)}, connected or not.")
    return Page(f"{own.person.name}: {own.ruleset.key} health", [Text("\n".join(lines))])


def ledger_page(title: str, entries: Sequence[LedgerEntry], footer: str) -> Page:
    rows = [
        (
            str(entry.pk),
            moment(entry.at)[:10],
            f"{entry.health:+}" if entry.health else "",
            f"{entry.points:+}" if entry.points else "",
            f"{entry.experience:+}" if entry.experience else "",
            ": ".join(filter(None, (entry.ruleset, entry.reason or "no reason given")))
            + (f" ({entry.by})" if entry.by else "")
            + (f"; reversed by {entry.reversed_by}" if entry.reversed_by else ""),
        )
        for entry in entries
    ]
    listing = (
        Table(("Entry", "Date", "Health", "Points", "XP", "Reason"), rows)
        if rows
        else Text("There are no entries yet.")
    )
    return Page(title, [listing, Text(footer)])
