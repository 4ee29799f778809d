"""Making a character and getting it approved."""

from commands.sheet.base import RULESETS, SheetCommand
from typeclasses.objects import literal
from typeclasses.online import connected
from world.engine.errors import Refused
from world.engine.naming import checked_reason
from world.engine.page import Page, Table, Text
from world.engine.words import listed
from world.present import sheets
from world.ranks import is_staff
from world.sheets import editing, library
from world.sheets.models import Sheet
from world.sheets.profiles import Person, Profile, profile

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
    switches_allowed = ("set", "template", "submit", "pending", "approve", "reject", *RULESETS)

    def run(self) -> None:
        getattr(self, f"_{self.action or 'show'}")()

    def _show(self) -> None:
        own, known = self.looked_at(self.args)
        if known:
            mine = own.person.id == self.caller.id
            self.show(sheets.sheet_page(own, advise=mine) if own.person.id else sheets.npc_page(own))
        else:
            self.reply(f"{own.person.name} is {own.health.words}. The rest of their sheet is private.")

    def _report_change(self, own: Profile, earlier_status: str, change: str) -> None:
        withdrawn = " That withdraws the sheet from staff: type +sheet/submit again when it is ready."
        self.reply(f"{own.person.name} now has {change}{withdrawn if own.row.status != earlier_status else ''}")

    def _set(self) -> None:
        name, _, fields = self.args.partition("/") if "/" in self.lhs else ("", "", self.args)
        pairs = editing.read_fields(fields, "+sheet/set dex=5, kung fu=3")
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
        editing.submit(own)
        self.reply(f"Your {own.ruleset.key} sheet is with staff. Changing it now withdraws it.")
        for staff in filter(is_staff, connected()):
            staff.msg(literal(f"{own.person.name} has submitted a {own.ruleset.key} sheet. Type +sheet/pending."))

    def _pending(self) -> None:
        self.require_staff()
        rows = [(person.name, key, f"+sheet/{key} {person.name}") for person, key in editing.pending()]
        advice = "Type +sheet/approve <name>, or +sheet/reject <name>=<why>." if rows else "No sheet is waiting."
        self.show(Page("Sheets waiting for approval", [Table(("Name", "Rules", "To see it"), rows), Text(advice)]))

    def _judged(self, person: Person) -> Profile:
        """With no ruleset named, the sheet that is waiting is the one meant."""
        waiting = [key for each, key in editing.pending() if each.id == person.id]
        if self.names_ruleset or not waiting:
            return profile(person, self.ruleset)
        if len(waiting) > 1:
            raise Refused(
                f"{person.name} has sheets waiting in {listed(waiting)}. "
                f"Name one, as in +sheet/{self.action}/{waiting[0]} {self.args}"
            )
        return profile(person, library.stored_ruleset(waiting[0]))

    def _judge(self, status: str, note: str, news: str) -> None:
        self.require_staff()
        if not self.lhs or (status == Sheet.Status.REJECTED and not note):
            raise Refused("Type +sheet/approve <name>, or +sheet/reject <name>=<why>.")
        character = self.character(self.lhs)
        own = self._judged(Person.of(character))
        unasked = status == Sheet.Status.APPROVED and own.row.status in (Sheet.Status.DRAFT, Sheet.Status.REJECTED)
        editing.judge(own, status, note)
        check = f" It was not waiting for approval; +sheet/{own.ruleset.key} {character.key} shows it as it stands."
        self.reply(f"{character.key}'s {own.ruleset.key} sheet is {status}.{check if unasked else ''}")
        self.tell_changed(character, f"has {status} your {own.ruleset.key} sheet{news}")

    def _approve(self) -> None:
        self._judge(str(Sheet.Status.APPROVED), "", ".")

    def _reject(self) -> None:
        why = checked_reason(self.rhs or "", LONGEST_NOTE)
        self._judge(str(Sheet.Status.REJECTED), why, f": {why} (Mend it, then type +sheet/submit.)")
