"""Health, and the changes that staff make to it."""

import re
from collections.abc import Callable

from commands.sheets.base import SheetCommand
from commands.sheets.ruling import RulingCommand
from world.core.errors import Refused
from world.core.matching import number, row_number
from world.core.words import listed
from world.engine import rulings
from world.engine.naming import checked_reason
from world.engine.part_reading import read_harm
from world.engine.parts import Harm
from world.fights import arranging, characters, seats
from world.present import sheets
from world.sheets import ledger, library
from world.sheets.profiles import Profile, profile

MOST = 9999
LONGEST_REASON = 200
ENTRIES_SHOWN = 20


class CmdHealth(SheetCommand):
    """See your wounds and the day that they will be healed, or how someone else looks.

    Usage: +health[/<ruleset>] [<name>]

    Example: +health
    """

    key = "+health"
    aliases = ("health",)

    def run(self) -> None:
        own, known = self.looked_at(self.args)
        if known and own.person.id:
            fight = seats.fight_of(own.person.id) if own.health_in_fight else None
            self.show(sheets.health_page(own, fight.pk if fight else None, mock=bool(fight and fight.mock)))
        else:
            figures = f": {own.health.current} of {own.health.maximum}" if known else ""
            self.reply(f"{own.person.name} is {own.health.words}{figures}.")
            if effects := [each.effect.name for each in own.effects if known or not each.hidden]:
                self.reply(f"Effects: {listed(effects)}.")
        if own.person.id and not self.names_ruleset:
            self._mention_other_wounds(own)

    def _mention_other_wounds(self, shown: Profile) -> None:
        """Each ruleset has its own wounds, and the fight that dealt them may have used any."""
        person = shown.person
        whose = "" if person.id == self.caller.id else f" {person.name}"
        for key, ruleset in library.rulesets().items():
            if ruleset is not shown.ruleset and (other := profile(person, ruleset)).wounded:
                self.reply(f"Under the {key} rules, {person.name} is {other.health.words}. Type +health/{key}{whose}.")


class _Ruling(RulingCommand):
    def parts(self, usage: str) -> tuple[str, str]:
        """The amount and the rest, as typed."""
        if not self.lhs or not self.rhs:
            raise Refused(f"That needs a name, = and an amount. Type it like {usage}")
        amount, _, rest = self.rhs.partition("/")
        return amount, rest

    def make_ruling(self, make: Callable[[list[int]], rulings.Amount]) -> None:
        subjects = self.subjects(self.lhs)
        ruling = make(subjects.ids)
        self.carry_out(
            subjects, ruling, ruling.reason, lambda live: arranging.rule(live, self.person, ruling, "do that")
        )
        self.mention_mock(subjects)


class CmdDamage(_Ruling):
    """Wound someone, past any armor. For staff, and for the referee in a fight.

    Usage: +damage <names>=<amount or dice>[/<type>[/<reason>]]

    Dice are rolled once for all. The type is any word; whoever is weak to it takes double, and whoever resists it half.

    Example: +damage Ann,Bob=1d6/fire/the curtains catch
    Example: +damage Bob=8/bash/fell off the roof
    """

    key = "+damage"

    def run(self) -> None:
        typed, rest = self.parts("+damage Bob=8/bash/fell")
        kind, _, reason = rest.partition("/")
        is_dice = re.match(r"\s*[0-9]*d[0-9]|\s*[0-9]+ +[^\W\d]", typed, re.IGNORECASE)
        harm = read_harm(typed) if is_dice else Harm(str(number(typed, "Damage", 1, MOST)))
        kind, reason = (harm.type, rest) if harm.type else (checked_reason(kind), reason)
        amount, dice = (int(harm.dice), "") if harm.dice.isdigit() else (0, harm.dice)
        reason = checked_reason(reason, LONGEST_REASON)
        self.make_ruling(lambda fighters: rulings.Hurt(fighters, self.caller.key, amount, reason, kind, dice))


class CmdHeal(_Ruling):
    """Heal someone. For staff; a fight's referee can also heal the wounds taken in it.

    Usage: +heal <names>=<amount>|all[/<reason>]

    Example: +heal Bob=4/rest
    """

    key = "+heal"

    def run(self) -> None:
        typed, reason = self.parts("+heal Bob=4/rest")
        amount = rulings.FULLY if typed.strip().lower() == "all" else number(typed, "Healing", 1, MOST)
        self.make_ruling(
            lambda fighters: rulings.Heal(fighters, self.caller.key, amount, checked_reason(reason, LONGEST_REASON))
        )


class CmdDrama(_Ruling):
    """See your Drama Points and their ledger; staff award them.

    Usage: +drama [<name>]
           +drama <name>=<amount>[/<reason>]

    Type news drama points for how to spend them.

    Example: +drama
    Example: +drama Bob=2/a fine speech
    """

    key = "+drama"
    aliases = ("drama",)
    help_category = "sheets"

    def run(self) -> None:
        if not self.ruleset.points:
            raise Refused(f"The {self.ruleset.key} rules have no points to award. Type +sheet to see what they have.")
        if self.rhs is not None:
            typed, reason = self.parts("+drama Bob=2/a fine speech")
            amount, reason = number(typed, "An award", -99, 99), checked_reason(reason, LONGEST_REASON)
            self.make_ruling(lambda fighters: rulings.Award(fighters, self.caller.key, amount, reason))
            return
        own, known = self.looked_at(self.args)
        if not known:
            raise Refused(f"{own.person.name}'s points are private. Type +drama to see your own.")
        entries, points = ledger.entries(own.person.id, ENTRIES_SHOWN, points_only=True), own.ruleset.points
        self.show(sheets.ledger_page(f"{own.person.name}: {points}", entries, f"{points} left: {own.points}."))


class CmdLedger(SheetCommand):
    """See every lasting wound, healing, award and purchase, with its reason; staff can reverse any.

    Usage: +ledger [<name>][=<page>]
           +ledger/reverse <entry>

    A page has 20 entries, and page 1 has the newest.

    Example: +ledger
    """

    key = "+ledger"
    switches_allowed = ("reverse",)
    takes_ruleset = False

    def run(self) -> None:
        if self.switch:
            self._reverse()
            return
        character = self.character(self.lhs)
        characters.require_own(self.person, character.id)
        page = number(self.rhs or "1", "A page", 1, MOST)
        entries = ledger.entries(character.id, ENTRIES_SHOWN, skip=(page - 1) * ENTRIES_SHOWN)
        if page > 1 and not entries:
            raise Refused(f"The ledger has no page {page}. Type +ledger {character.key} for the newest entries.")
        advice = "Type +ledger/reverse <entry> to take one back." if self.is_staff else "Staff can reverse any entry."
        if ledger.entries(character.id, 1, skip=page * ENTRIES_SHOWN):
            advice += f" Type +ledger {character.key}={page + 1} for older ones."
        self.show(sheets.ledger_page(f"{character.key}: ledger", entries, advice))

    def _reverse(self) -> None:
        entry = characters.reverse(self.person, row_number(self.args, "An entry's number"))
        where = "+xp" if entry.experience else f"+health/{entry.ruleset}"
        self.reply(f"Entry {entry.pk} is reversed. Type {where} {entry.character.key} to see the result.")
        self.tell_changed(entry.character, f"reverses entry {entry.pk} of your ledger. Type +ledger to see it.")
