"""Health, and the changes that staff make to it."""

from collections.abc import Callable

from commands.sheets.base import SheetCommand
from typeclasses.tracker import publish
from world.core.errors import Refused
from world.core.matching import number
from world.engine import rulings
from world.engine.naming import checked_reason
from world.fights import arranging, characters, seats
from world.fights.live import ids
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
        if own.person.id and not self.names_ruleset:
            self._mention_other_wounds(own)

    def _mention_other_wounds(self, shown: Profile) -> None:
        """Each ruleset has its own wounds, and the fight that dealt them may have used any."""
        person = shown.person
        whose = "" if person.id == self.caller.id else f" {person.name}"
        for key, ruleset in library.rulesets().items():
            if ruleset is not shown.ruleset and (other := profile(person, ruleset)).wounded:
                self.reply(f"Under the {key} rules, {person.name} is {other.health.words}. Type +health/{key}{whose}.")


class _Ruling(SheetCommand):
    help_category = "running a fight"

    def parts(self, usage: str) -> tuple[str, str]:
        """The amount and the rest, as typed."""
        if not self.lhs or not self.rhs:
            raise Refused(f"That needs a name, = and an amount. Type it like {usage}")
        amount, _, rest = self.rhs.partition("/")
        return amount, rest

    def make_ruling(self, make: Callable[[list[int]], rulings.Amount]) -> None:
        """In a fight it is a step, which the referee may also make. Outside one it is an entry in the ledger."""
        if self.npc_here(self.lhs) or "*" in self.lhs:
            self.rule(make(ids(self.select(self.lhs))), "do that")
            return
        character, ruleset = self.character(self.lhs), self.ruleset
        seat = character.seated()
        if seat and (seat.live.ruleset is ruleset or not self.names_ruleset):
            publish(seat.live, arranging.rule(seat.live, self.person, make([seat.fighter.id]), "do that"), self.caller)
            if seat.live.record.mock:
                self.reply(f"{character.key} is in a mock fight, so that lasts only until they leave it.")
        else:
            characters.rule(self.caller, character, ruleset, make([0]))


class CmdDamage(_Ruling):
    """Wound someone, past any armor. For staff, and for the referee in a fight.

    Usage: +damage <name>=<amount>[/<type>[/<reason>]]

    Example: +damage Bob=8/bash/fell off the roof
    """

    key = "+damage"

    def run(self) -> None:
        typed, rest = self.parts("+damage Bob=8/bash/fell")
        kind, _, reason = rest.partition("/")
        amount, reason = number(typed, "Damage", 1, MOST), checked_reason(reason, LONGEST_REASON)
        self.make_ruling(lambda fighters: rulings.Hurt(fighters, self.caller.key, amount, reason, kind.strip()))


class CmdHeal(_Ruling):
    """Heal someone. For staff; a fight's referee can also heal the wounds taken in it.

    Usage: +heal <name>=<amount>|all[/<reason>]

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
    """See every lasting wound, healing and award, with its reason; staff can reverse any.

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
        entry = characters.reverse(self.person, number(self.args, "An entry's number", 1, 999_999_999))
        self.reply(
            f"Entry {entry.pk} is reversed. Type +health/{entry.ruleset} {entry.character.key} to see the result."
        )
        self.tell_changed(entry.character, f"reverses entry {entry.pk} of your ledger. Type +ledger to see it.")
