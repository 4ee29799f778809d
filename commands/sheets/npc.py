"""Saved NPCs."""

from commands.sheets.base import SheetCommand
from typeclasses.tracker import tracker_of
from world.core.errors import Refused
from world.core.matching import fold
from world.core.page import Page, Table, Text
from world.core.words import listed
from world.engine.fight import AnyFighter
from world.engine.trait_editing import field_meant
from world.fights import access, improvising
from world.present.inventions import traits_blocks
from world.present.speech import required
from world.scenes import speaking
from world.sheets import editing, grants, library, npcs
from world.sheets.examples import localized
from world.sheets.models import SavedNpc

_OLD_FIGURES = " A fight under way keeps the old figures."


class CmdNpc(SheetCommand):
    """Keep NPCs to use in many fights. It needs no building rights.

    Usage: +npc/create[/<ruleset>] <name>=<template>
           +npc/set <name>/<field>=<value>, ...
           +npc/power <name>=[<number>] <power>|none
           +npc/list
           +npc/view <name>
           +npc/pose <name>=<text>
           +npc/delete <name>

    /set takes what +sheet/set takes, with no budget, and also wield=<weapon>, wear=<armor>, health=<number>, and weak,
    resists and immune, each =<types of damage or weapons' tags>. Bring one into a fight with +combat/add <name>; it
    starts each fight unhurt. /pose, /power and those last four fields also reach the NPCs of a fight that you run, and
    the last two take a list such as Biker*. You can keep 100.

    Example: +npc/create Mordant=vampire
    Example: +npc/set Mordant/dex=8, wield=sword
    Example: +npc/set Mordant/health=200, weak=silver, resists=bullet, immune=poison
    Example: +npc/power Mordant=gaze
    Example: +npc/view Mordant
    Example: +npc/pose Mordant=bares his fangs.
    Example: +npc/list
    """

    key = "+npc"
    help_category = "running a fight"
    switches_allowed = ("create", "set", "list", "view", "pose", "delete", "power")
    later_switches = ("power",)

    def run(self) -> None:
        getattr(self, f"_{self.action or ('view' if self.args else 'list')}")()

    def _create(self) -> None:
        if not self.rhs:
            how = localized("+npc/create Mordant=vampire", self.ruleset)
            raise Refused(f"That needs a name, = and a template. Type it like {how}")
        ruleset = self.ruleset
        template, sheet = editing.template_named(ruleset, library.tables(ruleset), self.rhs)
        npc = npcs.create(self.person, self.lhs, ruleset, sheet, editing.template_traits(ruleset, template))
        self.reply(f"{npc.name} is saved, from the {template} template. Type +combat/add {npc.name} in a fight.")

    def _set(self) -> None:
        name, _, typed = self.args.partition("/")
        fields = editing.read_fields(typed, localized("+npc/set Mordant/dex=8, wield=sword", self.ruleset))
        npc, fighters = self._saved_and_fighting(name)
        if fighters and all(field_meant(field) for field, _ in fields):
            self.publish(improvising.set_traits(self.live, self.person, fighters, fields))
        elif fighters and not npc:
            raise Refused(f"{fighters[0].name} is not saved. In a fight, this sets health, weak, resists and immune.")
        else:
            fighters = []
        if npc:
            changes = npcs.edit(npc, fields)
            self.reply(f"{npc.name} now has {listed(changes)}.{'' if fighters else _OLD_FIGURES}")

    def _saved_and_fighting(self, typed: str) -> tuple[SavedNpc | None, list[AnyFighter]]:
        """The saved NPC that a name means and the fighter of that name here, if the caller may change it. Or either.

        A list, or a name with a star, means fighters only.
        """
        if "*" in typed or "," in typed:
            fighters = self.select(typed)
            if player := next((each for each in fighters if not each.npc), None):
                raise Refused(f"{player.name} is no NPC. For a player, staff have +sheet/set and +gear/grant.")
            return None, fighters
        try:
            npc = npcs.named(self.person, typed)
        except Refused:
            if fighter := self.npc_here(typed):
                return None, [fighter]
            raise
        tracker = tracker_of(self.place)
        if not tracker or tracker.live.ruleset.key != npc.ruleset:
            return npc, []
        namesakes = (
            f for f in tracker.live.fight.state.fighters if f.npc and f.name == npc.name and f.presence != "left"
        )
        return npc, [f for f in namesakes if improvising.may_change(tracker.live, self.person, [f])]

    def _power(self) -> None:
        if not (self.lhs and self.rhs):
            raise Refused("That needs a name, = and a power. Type +power/list, and then +npc/power <name>=<power>.")
        npc, fighters = self._saved_and_fighting(self.lhs)
        ruleset = library.stored_ruleset(npc.ruleset) if npc else self.live.ruleset
        goods = None if fold(self.rhs) == "none" else grants.power_on_offer(self.person, ruleset, self.rhs)
        if fighters:
            self.publish(improvising.grant(self.live, self.person, fighters, goods))
        if npc:
            npcs.keep(npc, npcs.sheet_of(npc), grants.endowed(npcs.traits_of(npc), goods))
            self.reply(f"{npc.name} now has {goods or 'no powers'}.{'' if fighters else _OLD_FIGURES}")

    def _list(self) -> None:
        rows = [(name, npc.ruleset, npc.owner.key) for name, npc in npcs.usable_by(self.person).items()]
        advice = "Type +npc/view <name> to see one." if rows else "You have none. Type +npc/create <name>=<template>."
        self.show(Page("Saved NPCs", [Table(("Name", "Rules", "Kept by"), rows), Text(advice)]))

    def _view(self) -> None:
        npc = npcs.named(self.person, self.args)
        ruleset = library.stored_ruleset(npc.ruleset)
        blocks = ruleset.sheets.describe(library.tables(ruleset), npcs.sheet_of(npc), ruleset.sheets.vitals_type())
        self.show(Page(f"{npc.name}: {npc.ruleset} NPC", [*blocks, *traits_blocks(npcs.traits_of(npc))]))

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
