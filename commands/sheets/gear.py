"""Weapons and armor."""

from contextlib import suppress

from commands.fights import acting
from commands.sheets.base import SheetCommand
from commands.sheets.ruling import RulingCommand
from typeclasses.tracker import publish
from world.core.errors import Refused
from world.core.person import Person
from world.core.ranks import require_staff
from world.core.words import listed
from world.engine.fight import AnyFighter
from world.engine.phrasing import AS
from world.engine.sheet_rules import Slot
from world.fights import characters, improvising
from world.present import sheets
from world.sheets import editing, grants, library
from world.sheets.profiles import profile


class _Equip(SheetCommand):
    slot: Slot

    def _in_fight(self, fighter: AnyFighter, item: str) -> None:
        ruleset = self.live.ruleset
        acting.give(self, [fighter], f"{self.slot} {item}")
        if fighter.character == self.caller.id and not AS.search(item):
            # The choice outlasts the fight, unless it was improvised, or only the fight's tables or grammar know it.
            with suppress(Refused):
                editing.equip(profile(self.person, ruleset), self.slot, item)

    def means_own_fight(self) -> bool:
        return self.rhs is None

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
        taken = editing.equip(own, self.slot, item, staff=self.is_staff) or (
            "no weapon" if self.slot == "wield" else "no armor"
        )
        self.reply(f"{character.key} now {self.slot}s: {taken}.")
        self.tell_changed(character, f"changes what you {self.slot}: {taken}.")


class CmdWield(_Equip):
    """Take up a weapon.

    Usage: +wield [<name>=]<weapon>[ as <what it is called>]|none

    It is free until a fight begins, and then costs what the rules say. Type news weapons for the list. With as, it has
    that weapon's figures under another name.

    Example: +wield baseball bat as bar stool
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


class CmdGear(RulingCommand):
    """See the weapon, armor and powers that you bring to a fight; hand things over; staff grant and take them.

    Usage: +gear[/<ruleset>] [<name>]
           +gear/give <name>=[<number>] <thing>
           +gear/grant <names>=[<number>] <thing>
           +gear/take <name>=[<number>] <thing>

    A thing is a weapon, an armor or a power. A power with a number is a stock, and what a real fight uses of it stays
    used. Gear that the game restricts can be taken up only by those who own it. Every change is in the +ledger. A
    referee may grant to NPCs. In a fight, +combat/actions shows what is in your hand.

    Example: +gear
    Example: +gear/grant Bob=3 molotov
    """

    key = "+gear"
    aliases = ("gear",)
    help_category = "sheets"
    switches_allowed = later_switches = ("give", "grant", "take")

    def run(self) -> None:
        if self.action and not (self.lhs and self.rhs):
            raise Refused(f"That needs a name, = and a thing. Type it like +gear/{self.action} Bob=2 molotov")
        getattr(self, f"_{self.action or 'show'}")()

    def _grant(self) -> None:
        subjects = self.subjects(self.lhs)
        ruleset, live = subjects.ruleset, subjects.live
        goods = grants.on_offer(
            self.person, ruleset, live.fight.tables if live else library.tables(ruleset), self.rhs or ""
        )
        if live:
            publish(live, improvising.grant(live, self.person, subjects.fighters, goods), self.caller)
            self.mention_mock(subjects)
            return
        characters.grant(self.person, list(map(Person.of, subjects.people)), ruleset, goods)
        self.reply(
            f"Granted to {listed(each.key for each in subjects.people)}: {goods}. +ledger/reverse takes it back."
        )
        for each in subjects.people:
            self.tell_changed(each, f"grants you: {goods}. Type +gear to see it.")

    def _take(self) -> None:
        subjects = self.subjects(self.lhs)
        if len(subjects.ids) > 1:
            raise Refused("Take from one at a time. Type +gear/take <name>=<thing>.")
        own, known = self.looked_at(self.lhs)
        require_staff(known)
        goods = grants.among(own, self.rhs or "")
        if live := subjects.live:
            publish(live, improvising.take(live, self.person, subjects.fighters[0], goods), self.caller)
            return
        characters.take(self.person, own, goods)
        self.reply(f"Taken from {own.person.name}: {goods}. +ledger/reverse gives it back.")
        self.tell_changed(subjects.people[0], f"takes from you: {goods}. Type +gear to see what is left.")

    def _give(self) -> None:
        taker = self.character(self.lhs)
        goods = characters.give(self.caller, taker, self.ruleset, self.rhs or "")
        self.reply(f"You give {taker.key}: {goods}.")
        self.tell_changed(taker, f"gives you: {goods}. Type +gear to see it.")

    def _show(self) -> None:
        own, known = self.looked_at(self.args)
        if not known:
            raise Refused(f"{own.person.name}'s gear is private. Type +gear to see your own.")
        self.show_rules(sheets.gear_page(own), own.ruleset)
