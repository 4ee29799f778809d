"""A fight's NPCs and scenery, lifted out of one fight to be set up in another."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from world.core.matching import fold
from world.core.words import counted, listed
from world.engine import effects, inventions, naming, roster, rulings, stored
from world.engine.arrivals import known_team, make_way, names_taken, played_by
from world.engine.fight import AnyFight, AnyFighter
from world.engine.intents import Intent
from world.engine.parts import Landmark, Power, Track, Traits
from world.engine.state import NO_TRAITS, Borne, Mod, Tactics


class Cast(Struct, frozen=True, omit_defaults=True):
    """One NPC, unhurt. Those whom its tactics name go by their names."""

    name: str
    sheet: str
    team: str = ""
    position: int = 0
    hidden: bool = False
    enters: int = 0
    follows: tuple[Literal["place", "tactics"], ...] = ()
    auto: bool = False
    target: str = ""
    guard: str = ""
    flee: int = 0
    orders: dict[str, str] = {}
    traits: Traits = NO_TRAITS
    guises: dict[str, str] = {}
    effects: tuple[Borne, ...] = ()
    mods: tuple[Mod, ...] = ()


class Encounter(Struct, frozen=True, omit_defaults=True):
    version: int
    """Of the ruleset, for the sheets."""
    cast: tuple[Cast, ...] = ()
    powers: tuple[Power, ...] = ()
    marks: tuple[Landmark, ...] = ()
    """Here a mark's `last_round` is how many rounds it lasts."""
    tracks: tuple[Track, ...] = ()
    note: str = ""
    options: dict[str, str] = {}

    @property
    def has_secrets(self) -> bool:
        return any(each.hidden or each.enters for each in self.cast)

    @property
    def summary(self) -> str:
        waves = len({each.enters for each in self.cast})
        npcs = counted(len(self.cast), "NPC") + (f" in {waves} waves" if waves > 1 else "")
        counts = [counted(len(each), what) for what, each in (("mark", self.marks), ("track", self.tracks)) if each]
        options = [f"{name}={value}" for name, value in self.options.items()]
        return listed([npcs, *counts, *["a note"] * bool(self.note), *options])


def _cast(fight: AnyFight, npc: AnyFighter, *, secrets: bool) -> Cast:
    def name_of(fighter_id: int | None) -> str:
        return "" if fighter_id is None else fight.fighter(fighter_id).name

    # What is counted in rounds was for that night alone.
    lasting = (each for each in npc.effects if not (each.mark or each.last_round) and (secrets or not each.hidden))
    return Cast(
        npc.name,
        stored.encode(fight.sheet(npc)),
        npc.team,
        npc.position,
        npc.presence == "hidden",
        npc.enters,
        npc.follows,
        npc.auto,
        name_of(npc.tactics.target),
        name_of(npc.tactics.guard if secrets or npc.tactics.guard in [f.id for f in fight.present] else None),
        npc.tactics.flee,
        npc.orders,
        npc.traits,
        npc.guises,
        tuple(lasting),
        tuple(mod for mod in npc.mods if not mod.last_round),
    )


def of(fight: AnyFight, npcs: Sequence[AnyFighter], options: dict[str, str], *, secrets: bool) -> Encounter:
    state, keys = fight.state, {key for npc in npcs for key in npc.traits.all_powers}
    return Encounter(
        fight.ruleset.state_version,
        tuple(_cast(fight, npc, secrets=secrets) for npc in npcs),
        tuple(power for key, power in state.powers.items() if key in keys),
        tuple(replace(mark, last_round=fight.rounds_left(mark.last_round)) for mark in state.marks),
        tuple(state.tracks),
        state.note,
        options | ({"pace": state.pace} if state.pace else {}),
    )


class Stage(Intent):
    """In a fight that has begun, the waves' rounds are counted from this one."""

    name: str
    encounter: Encounter
    keeper: int
    by: str

    def _enlist(self, fight: AnyFight, cast: Cast, taken: set[str]) -> AnyFighter:
        ruleset, name = fight.ruleset, cast.name
        if fold(name) in taken:
            name = naming.numbered(name.rstrip("0123456789"), 2, taken)[0]
        taken.add(fold(name))
        make_way(fight, [name])
        sheet = stored.decode(ruleset, "sheet", cast.sheet, self.encounter.version)
        npc = roster.enlist(fight, name, sheet, ruleset.sheets.vitals_type())
        npc.team, npc.keeper = known_team(fight, cast.team), self.keeper
        npc.position, npc.follows, npc.auto = cast.position, cast.follows, cast.auto
        npc.enters = fight.last_of(cast.enters) or 0
        npc.orders, npc.traits, npc.guises, npc.mods = dict(cast.orders), cast.traits, dict(cast.guises), [*cast.mods]
        for borne in cast.effects:
            effects.bear(fight, npc, borne.effect, hidden=borne.hidden)
        return npc

    def _cast_all(self, fight: AnyFight) -> list[AnyFighter]:
        taken = names_taken(fight, hidden=False)
        npcs = [self._enlist(fight, cast, taken) for cast in self.encounter.cast]
        named = {fighter.name: fighter.id for fighter in fight.present}
        named |= {cast.name: npc.id for cast, npc in zip(self.encounter.cast, npcs, strict=True)}
        own = played_by(fight, self.keeper)
        for cast, npc in zip(self.encounter.cast, npcs, strict=True):
            npc.tactics = Tactics(named.get(cast.target), named.get(cast.guard), cast.flee)
            npc.auto = npc.auto or bool(own)
        text = f"{self.by} loads {self.name}: {self.encounter.summary}."
        if missing := {name for cast in self.encounter.cast for name in (cast.target, cast.guard)} - {"", *named}:
            text += f" Tactics that named {listed(sorted(missing), limit=4)} are dropped: nobody here has that name."
        fight.tell("ruling", f"{self.by} sets the scene.", private=dict.fromkeys(own, text), referee=text)
        fight.count_present()
        return npcs

    def apply(self, fight: AnyFight) -> None:
        encounter = self.encounter
        fight.state.powers |= {power.key: power for power in encounter.powers}
        npcs = zip(encounter.cast, self._cast_all(fight), strict=True)
        fight.reveal(*(npc for cast, npc in npcs if (npc.enters <= fight.round if npc.enters else not cast.hidden)))
        scenery: list[Intent] = [inventions.SetMark(mark, self.by, mark.last_round or 0) for mark in encounter.marks]
        scenery += [inventions.SetTrack(each.name, self.by, each.value, each.of) for each in encounter.tracks]
        scenery += [inventions.SetNote(encounter.note, self.by)] * bool(encounter.note)
        scenery += [rulings.SetPace(pace, self.by)] if (pace := encounter.options.get("pace")) else []
        for intent in scenery:
            intent.apply(fight)
