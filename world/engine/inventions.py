"""Intents by which a referee brings in what the rules have no entry for."""

from typing import Any

import msgspec
from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import fold, match
from world.core.words import counted, listed
from world.engine import effects, marks, trials
from world.engine.fight import AnyFight, AnyFighter
from world.engine.intents import Intent
from world.engine.part_reading import timeless
from world.engine.part_words import effect_in_words, effect_parts
from world.engine.parts import Effect, Landmark, Power, Track, Traits
from world.engine.rulings import Ruling
from world.engine.state import Borne

MOST_TRACKS = 10
LARGEST_TRACK = 9999
LONGEST_NOTE = 200


def _require_lasting(fight: AnyFight, effect: Effect | None) -> None:
    if effect and fight.between_fights and not effect.hours:
        raise Refused(f"Outside a fight an effect needs hours or days. Type it like {effect.name}/2 days.")


class Afflict(Ruling):
    effect: Effect
    hidden: bool = False

    def change(self, fight: AnyFight, fighter: AnyFighter) -> None:
        _require_lasting(fight, self.effect)
        effects.bear(fight, fighter, self.effect, hidden=self.hidden)

    def wording(self, fight: AnyFight, names: str) -> str:
        label = "" if effect_parts(timeless(self.effect)) else ", as a label only"
        return f"gives {names} the effect {effect_in_words(self.effect)}{label}"

    def announce(self, fight: AnyFight, group: list[AnyFighter], text: str) -> None:
        if not self.hidden:
            fight.tell("ruling", text)
            return
        own = {fighter.id: f"(Hidden) {self.by} {self.wording(fight, fighter.name)}." for fighter in group}
        fight.tell("ruling", private=own, referee=text if group[0].presence == "hidden" else f"(Hidden) {text}")


class Lift(Intent):
    """With no name, all that the fighters bear. `open_only` is for someone who may not know of hidden ones."""

    fighters: list[int]
    by: str
    name: str = ""
    open_only: bool = False
    unofficial: bool = False

    def apply(self, fight: AnyFight) -> None:
        fighters = [fight.fighter(fighter_id) for fighter_id in self.fighters]
        known = [(f, borne) for f in fighters for borne in f.effects if not (borne.hidden and self.open_only)]
        if not known:
            raise Refused("There is no effect there to end. Type +effect to see who has one.")
        names = {fold(borne.effect.name): borne.effect.name for _, borne in known}
        wanted = fold(match(self.name, names.values(), "effect")) if self.name else ""
        meant = [(fighter, borne) for fighter, borne in known if wanted in ("", fold(borne.effect.name))]
        if all(borne.mark for _, borne in meant):
            name, mark = meant[0][1].effect.name, meant[0][1].mark
            raise Refused(f"{name} comes from standing at {mark}. Move them, or type +combat/unmark {mark}.")
        for fighter, borne in meant:
            if not borne.mark:
                self._end(fight, fighter, borne)

    def _end(self, fight: AnyFight, fighter: AnyFighter, borne: Borne) -> None:
        if borne.brought and self.unofficial:
            raise Refused(effects.for_staff_alone(fighter, borne))
        fighter.effects.remove(borne)
        with fight.concerning(fighter):
            text = f"{self.by} ends the effect {borne.effect.name} on {fighter.name}."
            effects.tell_those_who_know(fight, fighter, text, hidden=borne.hidden)


class Trial(Ruling):
    power: Power
    reason: str = ""

    def change_all(self, fight: AnyFight, group: list[AnyFighter]) -> None:
        _require_lasting(fight, self.power.effect)
        for fighter in group:
            effects.require_room(fighter, self.power.effect)
        trials.bring_down(fight, self.power, group)

    def wording(self, fight: AnyFight, names: str) -> str:
        return f"calls on {names} for a test of {self.power.test}{f', for {self.reason}' * bool(self.reason)}"


class Endow(Intent):
    """New traits for some fighters, and for an NPC perhaps a new sheet. Only they and the referee are told."""

    traits: dict[int, Traits]
    text: str
    powers: list[Power] = []
    sheets: dict[int, dict[str, Any]] = {}

    def apply(self, fight: AnyFight) -> None:
        ruleset, rules = fight.ruleset, fight.ruleset.sheets
        fight.state.powers |= {power.key: power for power in self.powers}
        for fighter_id, traits in self.traits.items():
            fight.fighter(fighter_id).traits = traits
        for fighter_id, given in self.sheets.items():
            fighter, sheet = fight.fighter(fighter_id), msgspec.convert(given, rules.sheet_type)
            vitals, fighter.sheet = ruleset.vitals_of(fight, fighter), fight.keep_sheet(sheet)
            if ruleset.health(fight, fighter).maximum != rules.health(fight.tables, sheet, vitals).maximum:
                fighter.body = ruleset.embody(fight, sheet, vitals, fighter.body)
        in_play = [each for each in self.traits if fight.fighter(each).presence == "in"]
        fight.tell("ruling", private=dict.fromkeys(in_play, self.text), referee=self.text)


class SetMark(Intent):
    """`rounds` is how long the mark itself lasts."""

    mark: Landmark
    by: str
    rounds: int = 0

    def apply(self, fight: AnyFight) -> None:
        mark = replace(self.mark, last_round=fight.last_of(self.rounds))
        others = [each for each in fight.state.marks if fold(each.name) != fold(mark.name)]
        if len(others) >= marks.MOST_MARKS:
            raise Refused(f"A fight has at most {marks.MOST_MARKS} marks. +combat/unmark makes room.")
        fight.state.marks = [*others, mark]
        lasting = f", for {counted(self.rounds, 'round')}" if self.rounds else ""
        effect = f" Whoever stands there has the effect {effect_in_words(mark.effect)}." if mark.effect else ""
        fight.tell("ruling", f"{self.by} marks {mark.name} at {marks.stretch(fight, mark)}{lasting}.{effect}")


class Unmark(Intent):
    names: list[str]
    by: str

    def apply(self, fight: AnyFight) -> None:
        fight.state.marks = [mark for mark in fight.state.marks if mark.name not in self.names]
        fight.tell("ruling", f"{self.by} takes away the {'marks' if self.names[1:] else 'mark'} {listed(self.names)}.")
        marks.follow(fight, always=True)


class SetNote(Intent):
    text: str
    by: str

    def apply(self, fight: AnyFight) -> None:
        fight.state.note = self.text
        fight.tell("ruling", f"{self.by} notes: {self.text}" if self.text else f"{self.by} clears the note.")


class SetTrack(Intent):
    """With no value, the track is taken away. With `relative`, the value is added."""

    name: str
    by: str
    value: int | None = None
    of: int | None = None
    relative: bool = False

    def apply(self, fight: AnyFight) -> None:
        tracks = {track.name: track for track in fight.state.tracks}
        name = next((name for name in tracks if fold(name) == fold(self.name)), self.name)
        if self.relative or self.value is None:
            name = match(name, tracks, "track", "" if tracks else "Type +combat/track Gap=3/10 to make one.")
        if self.value is None:
            del tracks[name]
            fight.tell("ruling", f"{self.by} takes away the track {name}.")
        else:
            tracks[name] = track = self._moved(tracks.get(name, Track(name, 0)), self.value)
            end = ": it is full" if track.value == track.of else ""
            fight.tell("ruling", f"{self.by} sets the track {name} to {track.words}{end}.")
        if len(tracks) > MOST_TRACKS:
            raise Refused(f"A fight has at most {MOST_TRACKS} tracks. +combat/track Name= takes one away.")
        fight.state.tracks = list(tracks.values())

    def _moved(self, track: Track, value: int) -> Track:
        of = self.of or track.of
        if not self.relative and value > (of or LARGEST_TRACK):
            raise Refused(
                f"{track.name} runs from 0 to {of}. Type +combat/track {track.name}={value}/{value} for more."
            )
        return Track(track.name, max(0, min(value + track.value * self.relative, of or LARGEST_TRACK)), of)
