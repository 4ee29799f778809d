"""Saved NPCs."""

from commands.sheets.base import SheetCommand
from world.core.errors import Refused
from world.core.matching import fold
from world.core.page import Page, Table, Text
from world.core.words import listed
from world.fights import access
from world.present.speech import required
from world.scenes import speaking
from world.sheets import editing, library, npcs
from world.sheets.examples import localized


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
    switches_allowed = ("create", "set", "list", "view", "pose", "delete")

    def run(self) -> None:
        getattr(self, f"_{self.action or ('view' if self.args else 'list')}")()

    def _create(self) -> None:
        if not self.rhs:
            how = localized("+npc/create Mordant=vampire", self.ruleset)
            raise Refused(f"That needs a name, = and a template. Type it like {how}")
        ruleset = self.ruleset
        template, sheet = editing.template_named(ruleset, library.tables(ruleset), self.rhs)
        npc = npcs.create(self.person, self.lhs, ruleset, sheet)
        self.reply(f"{npc.name} is saved, from the {template} template. Type +combat/add {npc.name} in a fight.")

    def _set(self) -> None:
        name, _, typed = self.args.partition("/")
        fields = editing.read_fields(typed, localized("+npc/set Mordant/dex=8, wield=sword", self.ruleset))
        npc = npcs.named(self.person, name)
        changes = npcs.edit(npc, fields)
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
            access.require_control(self.live, self.person, [fighter], "pose for")
        name = fighter.name if fighter else npcs.named(self.person, self.lhs).name
        speaking.pose_as(self.caller, name, typed)
