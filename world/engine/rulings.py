"""Intents by which someone who runs a fight changes it. Each is announced."""

from world.core.errors import Refused
from world.core.matching import fold
from world.core.words import counted, listed
from world.engine import harm, tactic_words
from world.engine.arrivals import known_team
from world.engine.fight import AnyFight, AnyFighter
from world.engine.intents import Intent
from world.engine.part_reading import require_counted
from world.engine.parts import Kind
from world.engine.state import Mod

MOST_MODS = 10
MOST_RIGGED = 50
FARTHEST = 10_000
FULLY = 100_000
"""An amount of healing that is enough for anyone."""


class Ruling(Intent):
    """Something done to each of several fighters, and announced once for all who are not hidden."""

    fighters: list[int]
    by: str

    def change(self, fight: AnyFight, fighter: AnyFighter) -> None:
        raise NotImplementedError

    def change_all(self, fight: AnyFight, group: list[AnyFighter]) -> None:
        for fighter in group:
            self.change(fight, fighter)

    def wording(self, fight: AnyFight, names: str) -> str:
        """What follows the name of whoever made it."""
        raise NotImplementedError

    def announce(self, fight: AnyFight, group: list[AnyFighter], text: str) -> None:
        fight.tell("ruling", text)

    def apply(self, fight: AnyFight) -> None:
        fighters = [fight.fighter(fighter_id) for fighter_id in self.fighters]
        for presence in ("in", "hidden"):
            if group := [fighter for fighter in fighters if fighter.presence == presence]:
                text = f"{self.by} {self.wording(fight, listed((fighter.name for fighter in group), limit=8))}"
                with fight.concerning(group[0]):
                    self.announce(fight, group, text if text.endswith((".", "!", "?")) else f"{text}.")
                    self.change_all(fight, group)


class Team(Ruling):
    team: str = ""

    def change(self, fight: AnyFight, fighter: AnyFighter) -> None:
        fighter.team = known_team(fight, self.team)

    def wording(self, fight: AnyFight, names: str) -> str:
        return f"puts {names} on {f'team {known_team(fight, self.team)}' if self.team else 'no team'}"


class Place(Ruling):
    position: int
    relative: bool = False

    def change(self, fight: AnyFight, fighter: AnyFighter) -> None:
        fighter.position = self.position + fighter.position * self.relative
        fighter.follows = tuple(what for what in fighter.follows if what != "place")
        if self.relative and abs(fighter.position) > FARTHEST:
            raise Refused(f"That would put {fighter.name} past {FARTHEST}, where the line ends. Give a shorter way.")

    def announce(self, fight: AnyFight, group: list[AnyFighter], text: str) -> None:
        ends = listed(dict.fromkeys(str(fighter.position + self.position) for fighter in group), limit=8)
        fight.tell("ruling", f"{text[:-1]}, to {ends}." if self.relative else text)

    def wording(self, fight: AnyFight, names: str) -> str:
        if self.relative:
            return f"moves {names} by {self.position} {fight.ruleset.unit}"
        return f"places {names} at {self.position} {fight.ruleset.unit}"


class Auto(Ruling):
    on: bool
    tactics: dict[str, int | None] = {}
    """The fields of Tactics that change. Only the referee and whoever gave them are told."""

    def change(self, fight: AnyFight, fighter: AnyFighter) -> None:
        fighter.auto, fighter.tactics = self.on, tactic_words.changed(fighter.tactics, self.tactics)
        if self.tactics or not self.on:
            fighter.follows = tuple(what for what in fighter.follows if what != "tactics")
        tactic_words.require_sensible(fight, fighter, self.tactics)

    def announce(self, fight: AnyFight, group: list[AnyFighter], text: str) -> None:
        if not self.tactics:
            fight.tell("ruling", text)
            return
        asked = tactic_words.in_words(fight, tactic_words.changed(group[0].tactics, self.tactics)) or "no orders"
        own = f"{text[:-1]}: {asked}."
        fight.tell("ruling", text, private={f.id: own for f in fight.present if f.name == self.by}, referee=own)

    def wording(self, fight: AnyFight, names: str) -> str:
        return f"hands {names} to automatic tactics" if self.on else f"takes {names} off automatic tactics"


class Away(Ruling):
    role = "note"
    on: bool

    def change(self, fight: AnyFight, fighter: AnyFighter) -> None:
        fighter.away = self.on

    def wording(self, fight: AnyFight, names: str) -> str:
        state = "away: turns pass and defenses choose themselves until +combat/back" if self.on else "back"
        return f"is {state}" if names == self.by else f"marks {names} as {state}"


class Modify(Ruling):
    """A value of 0 lifts the modifiers with this reason, or with no reason all of them; given a kind, only of that."""

    value: int
    reason: str = ""
    rounds: int | None = None
    on: Kind = "rolls"

    def _replaces(self, mod: Mod, reason: str) -> bool:
        of_its_kind = mod.on == self.on or (self.on == "rolls" and not self.value)
        return of_its_kind and (not reason or fold(mod.reason) == fold(reason))

    def change(self, fight: AnyFight, fighter: AnyFighter) -> None:
        reason = self.reason or ("ruling" if self.value else "")
        require_counted(fight.ruleset, self.on)
        fighter.mods = [mod for mod in fighter.mods if not self._replaces(mod, reason)]
        if self.value:
            if len(fighter.mods) >= MOST_MODS:
                raise Refused(f"A fighter carries at most {MOST_MODS} modifiers. +combat/mod Name=0 lifts them.")
            last_round = fight.last_of(self.rounds)
            fighter.mods.append(Mod(self.value, reason, last_round, self.on, turn=None if last_round else ""))

    def wording(self, fight: AnyFight, names: str) -> str:
        reason = f" ({self.reason})" if self.reason else ""
        if not self.value:
            return f"lifts the modifiers{reason} on {names}"
        lasting = f"for {counted(self.rounds, 'round')}, counting this one" if self.rounds else "until it is lifted"
        return f"gives {names} {self.value:+} on {self.on}{reason} {lasting}"


class Amount(Ruling):
    amount: int
    reason: str

    def because(self) -> str:
        return f": {self.reason}" if self.reason else ""


class Hurt(Amount):
    kind: str = ""
    dice: str = ""
    """In place of the amount. They are rolled once for all."""

    def change_all(self, fight: AnyFight, group: list[AnyFighter]) -> None:
        roll, kind = harm.rolled(fight, "Damage", self.dice or str(self.amount)), fold(self.kind)
        for fighter in group:
            if not (self.dice or harm.scaling(fighter.traits, [kind])):
                fight.ruleset.hurt(fight, fighter, self.amount, self.kind)
                continue
            taken = harm.as_taken(fight, fighter, roll, kind)
            fight.tell("effect", f"{fighter.name} takes {harm.in_words(taken, kind)}.", rolls=[taken])
            if taken.total:
                fight.ruleset.take_wound(fight, fighter, taken.total, self.kind)

    def wording(self, fight: AnyFight, names: str) -> str:
        return (
            f"deals {self.dice or self.amount} damage to {names}{f' ({self.kind})' * bool(self.kind)}{self.because()}"
        )


class Heal(Amount):
    def change(self, fight: AnyFight, fighter: AnyFighter) -> None:
        ruleset = fight.ruleset
        if self.amount == FULLY and fight.between_fights:
            # Death and some wounds are not counted in the points that `heal` gives back.
            whole = ruleset.sheets.healed(ruleset.vitals_of(fight, fighter))
            fighter.body = ruleset.embody(fight, fight.sheet(fighter), whole, None)
        else:
            ruleset.heal(fight, fighter, self.amount)

    def wording(self, fight: AnyFight, names: str) -> str:
        return f"heals {names} {'fully' if self.amount == FULLY else f'by {self.amount}'}{self.because()}"


class Award(Amount):
    def change(self, fight: AnyFight, fighter: AnyFighter) -> None:
        fight.ruleset.award(fight, fighter, self.amount)

    def wording(self, fight: AnyFight, names: str) -> str:
        return f"awards {names} {self.amount:+} in {fight.ruleset.points}{self.because()}"


class Adjust(Intent):
    fighters: list[int]
    by: str
    fields: list[tuple[str, str]]

    def apply(self, fight: AnyFight) -> None:
        for fighter in map(fight.fighter, self.fighters):
            with fight.concerning(fighter):
                told = len(fight.events)
                changes = [fight.ruleset.adjust(fight, fighter, field, value) for field, value in self.fields]
                fight.tell("ruling", f"{self.by} sets {fighter.name}: {'; '.join(c.rstrip('.') for c in changes)}.")
                fight.events[told:] = fight.events[told:][-1:] + fight.events[told:-1]


class SetPace(Intent):
    pace: str
    by: str

    def apply(self, fight: AnyFight) -> None:
        fight.state.pace, fight.state.released = self.pace, ""
        waits = "act at once" if self.pace == "off" else f"wait for +combat/next before each {self.pace}"
        fight.tell("ruling", f"{self.by} sets the pace: automatic NPCs {waits}.")


class Rig(Intent):
    role = "note"
    faces: list[int]
    by: str

    def apply(self, fight: AnyFight) -> None:
        fight.state.rigged = list(self.faces)
        faces = " ".join(map(str, self.faces))
        fight.tell("ruling", f"{self.by} sets the next dice: {faces}." if faces else f"{self.by} clears the set dice.")
