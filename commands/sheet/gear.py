"""Weapons and armor."""

from commands.fight import acting
from commands.sheet.base import SheetCommand
from world.engine.errors import Refused
from world.engine.sheet_rules import Slot
from world.present import sheets
from world.sheets import editing


class _Equip(SheetCommand):
    slot: Slot

    def run(self) -> None:
        name, item = ("", self.args) if self.rhs is None else (self.lhs, self.rhs)
        if not item:
            chart = "weapons" if self.slot == "wield" else "armor"
            raise Refused(f"Type {self.key} <name>, or {self.key} none. news {chart} lists them; +gear shows yours.")
        npc = self.npc_here(name)
        seat = None if npc else self.character(name).seated()
        if npc or (seat and seat.live.active and seat.live.record.room == self.room):
            fighters = [npc or seat.fighter]  # type: ignore[union-attr]
            acting.give(self, fighters, f"{self.slot} {item}", ruling=self.require_control(fighters, "act for"))
            return
        character, own = self.to_change(name, "change gear")
        taken = editing.equip(own, self.slot, item) or ("no weapon" if self.slot == "wield" else "no armor")
        self.reply(f"{character.key} now {self.slot}s: {taken}.")
        self.tell_changed(character, f"changes what you {self.slot}: {taken}.")


class CmdWield(_Equip):
    """Take up a weapon.

    Usage: +wield [<name>=]<weapon>|none

    It is free until a fight begins, and then costs what the rules say. Type news weapons for the list.

    Example: +wield sword
    """

    key = "+wield"
    aliases = ("wield",)
    slot = "wield"


class CmdWear(_Equip):
    """Put on armor.

    Usage: +wear [<name>=]<armor>|none

    It is free until a fight begins. Type news armor for the list.

    Example: +wear chain mail
    """

    key = "+wear"
    aliases = ("wear",)
    slot = "wear"


class CmdGear(SheetCommand):
    """See the weapon and armor that you bring to a fight, and what they do.

    Usage: +gear[/<ruleset>] [<name>]

    In a fight, +combat/actions shows what is in your hand.

    Example: +gear
    """

    key = "+gear"
    aliases = ("gear",)

    def run(self) -> None:
        own, known = self.looked_at(self.args)
        if not known:
            raise Refused(f"{own.person.name}'s gear is private. Type +gear to see your own.")
        self.show(sheets.gear_page(own))
