"""Saved NPCs."""

from commands.sheet.base import RULESETS, SheetCommand
from commands.speech.lines import posed, required, signed
from world.engine.errors import Refused
from world.engine.matching import fold
from world.engine.page import Page, Table, Text
from world.engine.sheet_rules import Slot
from world.engine.words import listed
from world.present import markup
from world.scenes import service as scenes
from world.sheets import editing, library, npcs

_SLOTS: dict[str, Slot] = {"wield": "wield", "wear": "wear"}


class CmdNpc(SheetCommand):
    """Keep NPCs to use in many fights. It needs no building rights.

    Usage: +npc/create[/<ruleset>] <name>=<template>
           +npc/set <name>/<field>=<value>, ...
           +npc/list
           +npc/view <name>
           +npc/pose <name>=<text>
           +npc/delete <name>

    /set takes what +sheet/set takes, with no budget, and also wield=<weapon> and wear=<armor>. Bring one into a fight
    with +combat/add <name>; it starts each fight unhurt. /pose also works for the NPCs of a fight that you run. You can
    keep 100.

    Example: +npc/create Mordant=vampire
    Example: +npc/set Mordant/dex=8, wield=sword
    Example: +npc/view Mordant
    Example: +npc/pose Mordant=bares his fangs.
    Example: +npc/list
    """

    key = "+npc"
    help_category = "running a fight"
    switches_allowed = ("create", "set", "list", "view", "pose", "delete", *RULESETS)

    def run(self) -> None:
        getattr(self, f"_{self.action or ('view' if self.args else 'list')}")()

    def _create(self) -> None:
        if not self.rhs:
            raise Refused("That needs a name, = and a template. Type it like +npc/create Mordant=vampire")
        ruleset = self.ruleset
        template, sheet = editing.template_named(ruleset, library.tables(ruleset), self.rhs)
        npc = npcs.create(self.person, self.lhs, ruleset, sheet)
        self.reply(f"{npc.name} is saved, from the {template} template. Type +combat/add {npc.name} in a fight.")

    def _set(self) -> None:
        name, _, typed = self.args.partition("/")
        fields = editing.read_fields(typed, "+npc/set Mordant/dex=8, wield=sword")
        npc = npcs.named(self.person, name)
        ruleset = library.stored_ruleset(npc.ruleset)
        figures = [(field, value) for field, value in fields if field.lower() not in _SLOTS]
        sheet, changes = editing.edited(ruleset, npcs.sheet_of(npc), figures, staff=True)
        for field, value in fields:
            if slot := _SLOTS.get(field.lower()):
                sheet, item = ruleset.sheets.equip(library.tables(ruleset), sheet, slot, value)
                changes.append(item or f"nothing to {slot}")
        npcs.keep(npc, sheet)
        self.reply(f"{npc.name} now has {listed(changes)}. A fight under way keeps the old figures.")

    def _list(self) -> None:
        rows = [(name, npc.ruleset, npc.owner.key) for name, npc in npcs.usable_by(self.person).items()]
        advice = "Type +npc/view <name> to see one." if rows else "You have none. Type +npc/create <name>=<template>."
        self.show(Page("Saved NPCs", [Table(("Name", "Rules", "Kept by"), rows), Text(advice)]))

    def _view(self) -> None:
        npc = npcs.named(self.person, self.args)
        ruleset = library.stored_ruleset(npc.ruleset)
        blocks = ruleset.sheets.describe(library.tables(ruleset), npcs.sheet_of(npc), ruleset.sheets.vitals_type())
        self.show(Page(f"{npc.name}: {npc.ruleset} NPC", blocks))

    def _delete(self) -> None:
        npc = npcs.named(self.person, self.args)
        if fold(npc.name) != fold(self.args):
            raise Refused(f"Deleting takes the whole name. Type +npc/delete {npc.name}")
        npcs.delete(npc)
        self.reply(f"{npc.name} is deleted.")

    def _pose(self) -> None:
        typed = required(self.rhs, "+npc/pose Mordant=bares his fangs.")
        fighter = self.npc_here(self.lhs)
        if fighter and fighter.presence == "hidden":
            raise Refused(f"{fighter.name} is hidden. Type +combat/reveal {fighter.name} first, or use @emit.")
        if fighter:
            self.require_control([fighter], "pose for")
        name = fighter.name if fighter else npcs.named(self.person, self.lhs).name
        marked = posed("", name, typed if typed.startswith((":", ";")) else f":{typed}")
        scenes.record_pose(self.room, self.caller, markup.plain(marked), emit=True)
        for listener in scenes.present(self.room):
            listener.msg(signed(listener, self.caller.key, marked))
