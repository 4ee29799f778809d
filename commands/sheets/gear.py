"""Weapons and armor."""

from contextlib import suppress

from commands.fights import acting
from commands.sheets.base import SheetCommand
from world.core.errors import Refused
from world.engine.fight import AnyFighter
from world.engine.sheet_rules import Slot
from world.present import sheets
from world.sheets import editing
from world.sheets.profiles import profile


class _Equip(SheetCommand):
    slot: Slot

    def _in_fight(self, fighter: AnyFighter, item: str) -> None:
        ruleset = self.live.ruleset
        acting.give(self, [fighter], f"{self.slot} {item}")
        if fighter.character == self.caller.id:
            # The choice outlasts the fight, unless only the fight's own tables or grammar know the item.
            with suppress(Refused):
                editing.equip(profile(self.person, ruleset), self.slot, item)

    def run(self) -> None:
        name, item = ("", self.args) if self.rhs is None else (self.lhs, self.rhs)
        if not item:
            chart = "weapons" if self.slot == "wield" else "armor"
            raise Refused(f"Type {self.key} <name>, or {self.key} none. news {chart} lists them; +gear shows yours.")
        npc = self.npc_here(name)
        if npc:
            self._in_fight(npc, item)
            return
        seat = self.character(name).seated()
        if seat and seat.live.active and seat.live.record.room == self.room and seat.live.ruleset is self.ruleset:
            self._in_fight(seat.fighter, item)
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
