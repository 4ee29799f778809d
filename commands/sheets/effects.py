"""Effects and tests."""

import re

from commands.sheets.ruling import RulingCommand, Subjects
from typeclasses.tracker import tracker_of
from world.core.errors import Refused
from world.core.matching import fold
from world.core.words import listed
from world.engine import inventions
from world.engine.intents import Intent
from world.engine.naming import checked_reason
from world.engine.part_reading import PartReader, split_parts
from world.engine.part_words import effect_in_words
from world.fights import access, characters, improvising
from world.present import inventions as pages
from world.sheets import library, powers

_REASON = re.compile(r"for\s+(?![0-9]+\s*(?:rounds?|hours?|days?)$)(.+)", re.IGNORECASE)


class _Improvising(RulingCommand):
    def reader(self, subjects: Subjects) -> PartReader:
        return powers.part_reader(self.person, subjects.ruleset, subjects.live and subjects.live.fight.tables)

    def befall(self, subjects: Subjects, intent: Intent, reason: str, asking: str) -> None:
        """`asking` has {} where the names go."""
        asking = asking.replace("{}", listed((fighter.name for fighter in subjects.fighters), limit=8), 1)
        self.carry_out(
            subjects,
            intent,
            reason,
            lambda live: improvising.befall(live, self.person, subjects.fighters, intent, asking),
        )


class CmdEffect(_Improvising):
    """Put an effect on fighters: fire, poison, a ward, a curse, or just a label.

    Usage: +effect[/hidden] <names>=<effect>[/<part>]...
           +effect/end <names>=<effect>|all
           +effect [<name>]
           +effect/list

    The parts, in any order:
      hurts 1d6 fire, heals 2      At the end of each round, past armor
      rolls -1                     On all rolls; or attack, defense, damage or armor, in the ruleset's own units
      stunned, held                Loses turns; cannot move
      3 rounds                     Counting this one, and never less than one turn of its bearer's
      6 hours, 2 days              Outlasts the fight, and hurts nobody between fights
      until <test> vs 12           The bearer tests at the end of each round

    With no duration it lasts until it is ended or the fight is. The same name again replaces it. A name from
    +effect/list needs no parts, and takes a new duration. /hidden names it only to the referee and the bearer's player.

    It is for the referee, for staff between fights too, and for anyone on NPCs that they added. With no referee it
    takes the players' agreement. A fighter bears up to 10.

    Example: +effect Bob=Burning/hurts 1d6 fire/3 rounds
    Example: +effect/hidden Bob=Ward/defense +2
    Example: +effect/end Bob=Burning
    Example: +effect
    """

    key = "+effect"
    aliases = ("+effects",)
    switches_allowed = ("hidden", "end", "list")

    def run(self) -> None:
        if self.action == "list":
            self.show(pages.effects_table(self.ruleset, library.lore(self.ruleset)))
        elif not self.action and self.rhs is None:
            self._show()
        elif not (self.lhs and self.rhs):
            how = "+effect/end Bob=burning" if self.action == "end" else "+effect Bob=Burning/hurts 1d6 fire/3 rounds"
            raise Refused(f"That needs a name, = and an effect. Type it like {how}")
        elif self.action == "end":
            self._end(self.subjects(self.lhs), "" if fold(self.rhs) == "all" else self.rhs)
        else:
            self._give(self.subjects(self.lhs), self.rhs)

    def _give(self, subjects: Subjects, typed: str) -> None:
        effect, hidden = self.reader(subjects).effect(split_parts(typed)), self.action == "hidden"
        intent = inventions.Afflict(subjects.ids, self.caller.key, effect, hidden)
        self.befall(subjects, intent, "effect", f"give {{}} the effect {effect_in_words(effect)}")
        if hidden and subjects.live and not access.viewer(subjects.live, self.person).knows(subjects.ids[0]):
            self.reply(f"The hidden effect {effect_in_words(effect)} is in force.")
        if effect.hours:
            self.mention_mock(subjects)

    def _end(self, subjects: Subjects, name: str) -> None:
        intent = inventions.Lift(subjects.ids, self.caller.key, name, unofficial=not self.is_staff)
        self.befall(subjects, intent, "effect", f"end {name or 'all effects'} on {{}}")

    def _show(self) -> None:
        subjects = self.subjects(self.args) if self.args or not tracker_of(self.place) else None
        live = subjects.live if subjects else self.live
        if live:
            viewer = access.viewer(live, self.person)
            everyone = [
                f
                for f in live.fight.state.fighters
                if f.presence == "in" or (f.presence == "hidden" and viewer.referee)
            ]
            self.show(pages.fight_effects(live.fight, subjects.fighters if subjects else everyone, viewer))
        elif subjects:
            self.show(
                pages.lasting_effects([characters.seen_by(self.person, each, self.ruleset) for each in subjects.people])
            )


class CmdTest(_Improvising):
    """Have several fighters roll at once, and deal what befalls those who fail.

    Usage: +test <names>=<figures> vs <number>[/fail <dice> [<type>]][/half][/effect <effect>][/for <reason>]

    Each rolls the ruleset's own check. Those who fail take the damage, past armor, and the effect; with /half, the rest
    take half, rounded down. Parts that follow /effect belong to it: /effect venom/rolls -1/2 days. Under d100 rules the
    number makes the check that much harder. It is one step, and one +combat/undo.
    Whoever may give an +effect may call for one.

    Example: +test Ann,Bob=dex+acrobatics vs 12/fail 2d6 fire/half/effect burning/for the molotov
    """

    key = "+test"

    def run(self) -> None:
        if not (self.lhs and self.rhs):
            raise Refused("That needs names, = and a test. Type it like +test Ann,Bob=<figures> vs 12/fail 2d6 fire")
        subjects, parts = self.subjects(self.lhs), split_parts(self.rhs)
        reasons = [found for found in map(_REASON.fullmatch, parts) if found][:1]
        reason = checked_reason(reasons[0][1]) if reasons else ""
        power = self.reader(subjects).test([part for part in parts if not (reasons and part == reasons[0][0])])
        intent = inventions.Trial(subjects.ids, self.caller.key, power, reason)
        self.befall(subjects, intent, reason or "a test", f"test {{}}: {'/'.join(parts)}")
