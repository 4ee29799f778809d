"""Making a character and getting it approved."""

from typing import Any

from commands.sheets.base import SheetCommand
from world.core.errors import Refused
from world.core.page import Page, Table, Text
from world.core.person import Person
from world.core.words import listed
from world.engine.naming import checked_reason
from world.present import sheets
from world.sheets import approval, editing, library
from world.sheets.examples import localized
from world.sheets.models import Sheet
from world.sheets.profiles import Profile, profile

LONGEST_NOTE = 1000


class CmdSheet(SheetCommand):
    """See or change your character's abilities.

    Usage: +sheet[/<ruleset>] [<name>]
           +sheet/set [<name>/]<field>=<value>, <field>=<value> ...
           +sheet/template [<name>=]<template>
           +sheet/submit
           +sheet/pending
           +sheet/approve <name>
           +sheet/reject <name>=<why>

    You have a sheet for each ruleset, ready to fight with. Without a switch it is that of the fight in this room, else
    the game's default. Players build within a budget, between fights, and no change eases a wound. Staff have no
    budget, set figures up to 99, and clear wounds when they give a template. An approved sheet is locked to its player;
    /reject unlocks it. Of other players you see only their health, in words. Type news templates for the templates.

    Example: +sheet
    Example: +sheet/set dex=5, kung fu=3
    Example: +sheet/template hero
    """

    key = "+sheet"
    aliases = ("sheet",)
    switches_allowed = ("set", "template", "submit", "pending", "approve", "reject")

    def run(self) -> None:
        getattr(self, f"_{self.action or 'show'}")()

    def _show(self) -> None:
        own, known = self.looked_at(self.args)
        if known:
            mine = own.person.id == self.caller.id
            self.show_rules(sheets.sheet_page(own, advise=mine) if own.person.id else sheets.npc_page(own), own.ruleset)
        else:
            self.reply(f"{own.person.name} is {own.health.words}. The rest of their sheet is private.")

    def _report_change(self, own: Profile, earlier_status: str, change: str) -> None:
        withdrawn = " That withdraws the sheet from staff: type +sheet/submit again when it is ready."
        self.reply(f"{own.person.name} now has {change}{withdrawn if own.row.status != earlier_status else ''}")

    def _set(self) -> None:
        name, _, fields = self.args.partition("/") if "/" in self.lhs else ("", "", self.args)
        pairs = editing.read_fields(fields, localized("+sheet/set dex=5, kung fu=3", self.ruleset))
        character, own = self.to_change(name, "change the sheet")
        status = own.row.status
        changes = listed(editing.set_fields(own, pairs, self.person))
        self._report_change(own, status, f"{changes}. {sheets.budget_text(own)}")
        self.tell_changed(character, f"sets your {own.ruleset.key} sheet: {changes}.")

    def _template(self) -> None:
        name, typed = ("", self.args) if self.rhs is None else (self.lhs, self.rhs)
        character, own = self.to_change(name, "change the sheet")
        status = own.row.status
        template = editing.take_template(own, typed, self.person)
        command = "+sheet" if own.ruleset is self.caller.ruleset_here() else f"+sheet/{own.ruleset.key}"
        command += "" if character == self.caller else f" {character.key}"
        self._report_change(own, status, f"the sheet and gear of the {template} template. Type {command} to see it.")
        self.tell_changed(character, f"gives you the {template} template. Type +sheet/{own.ruleset.key} to see it.")

    def _submit(self) -> None:
        self.require_no_args()
        own = profile(self.person, self.ruleset)
        job = approval.submit(own)
        self.reply(f"Your {own.ruleset.key} sheet is with staff, as request {job}. Changing it now withdraws it.")

    def _pending(self) -> None:
        rows = [(person.name, key, f"+sheet/{key} {person.name}") for person, key in approval.queue(self.person)]
        advice = "Type +sheet/approve <name>, or +sheet/reject <name>=<why>." if rows else "No sheet is waiting."
        self.show(Page("Sheets waiting for approval", [Table(("Name", "Rules", "To see it"), rows), Text(advice)]))

    def _judge(self, status: Any, note: str) -> None:
        if not self.lhs or (status == Sheet.Status.REJECTED and not note):
            raise Refused("Type +sheet/approve <name>, or +sheet/reject <name>=<why>.")
        character = self.character(self.lhs)
        waiting = [key for each, key in approval.queue(self.person) if each.id == character.id]
        if len(waiting) > 1 and not self.names_ruleset:
            raise Refused(
                f"{character.key} has sheets waiting in {listed(waiting)}. "
                f"Name one, as in +sheet/{self.action}/{waiting[0]} {self.args}"
            )
        # With no ruleset named, the sheet that is waiting is the one meant.
        ruleset = library.stored_ruleset(waiting[0]) if waiting and not self.names_ruleset else self.ruleset
        own = profile(Person.of(character), ruleset)
        unasked = status == Sheet.Status.APPROVED and own.row.status in (Sheet.Status.DRAFT, Sheet.Status.REJECTED)
        approval.judge(self.person, own, status, note)
        check = f" It was not waiting for approval; +sheet/{ruleset.key} {character.key} shows it as it stands."
        self.reply(f"{character.key}'s {ruleset.key} sheet is {status}.{check if unasked else ''}")

    def _approve(self) -> None:
        self._judge(Sheet.Status.APPROVED, "")

    def _reject(self) -> None:
        self._judge(Sheet.Status.REJECTED, checked_reason(self.rhs or "", LONGEST_NOTE))
