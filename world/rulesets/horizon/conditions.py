"""Conditions: who has them, what they allow, and when they end."""

from collections.abc import Callable

from msgspec.structs import replace

from world.engine.cards import Health
from world.rulesets.horizon.state import Affliction, Fight, Fighter
from world.rulesets.horizon.tables import REACH, Condition
from world.rulesets.horizon.wounds import CRITICAL, UNCONSCIOUS, health_of

PRONE, GRAPPLED, HIDING, DODGING = "prone", "grappled", "hiding", "dodging"


def is_defeated(fight: Fight, fighter: Fighter) -> bool:
    """An ordinary NPC is finished at 0 HP."""
    if fighter.character is not None:
        return False
    sheet = fight.sheets[fighter.sheet]
    return not sheet.wounds and fighter.body.vitals.lost >= sheet.max_hp


def is_finished(fight: Fight, fighter: Fighter) -> bool:
    """Past being hurt any further."""
    return fighter.body.vitals.dead or is_defeated(fight, fighter)


def _taken_out_by(fight: Fight, fighter: Fighter) -> str:
    table = fight.tables.conditions
    return next((case.name for case in fighter.body.conditions if case.ends is None and table[case.name].out), "")


def is_standing(fight: Fight, fighter: Fighter) -> bool:
    body = fighter.body
    if body.vitals.points >= UNCONSCIOUS or (body.vitals.lost and is_defeated(fight, fighter)):
        return False
    return not (body.conditions and _taken_out_by(fight, fighter))


def health(fight: Fight, fighter: Fighter) -> Health:
    vitals = fighter.body.vitals
    found = health_of(vitals, fight.sheet(fighter).max_hp)
    if vitals.down or is_standing(fight, fighter):
        return found
    words = "defeated" if is_defeated(fight, fighter) else _taken_out_by(fight, fighter)
    return Health(words, 0, found.current, found.maximum)


def effects(fight: Fight, fighter: Fighter) -> dict[str, Condition]:
    """Every condition that the fighter has, by name."""
    body, table = fighter.body, fight.tables.conditions
    found = {case.name: table[case.name] for case in body.conditions} if body.conditions else {}
    if body.vitals.points >= UNCONSCIOUS:
        found |= {name: table[name] for name in ("unconscious", PRONE)}
    return found


def cause(fight: Fight, fighter: Fighter, test: Callable[[Condition], object]) -> str:
    """The name of a condition of theirs that passes the test, if there is one."""
    for name, condition in effects(fight, fighter).items():
        if test(condition):
            return name
    return ""


def has(fighter: Fighter, name: str) -> bool:
    return any(case.name == name for case in fighter.body.conditions)


def sources(fight: Fight, fighter: Fighter, name: str) -> list[Fighter]:
    cases = fighter.body.conditions
    return [fight.fighter(case.source) for case in cases if case.name == name and case.source is not None]


def has_total_cover(fighter: Fighter) -> bool:
    return fighter.body.cover is not None and fighter.body.cover.grade == "total"


def sees(fight: Fight, viewer: Fighter, other: Fighter) -> bool:
    blind = cause(fight, viewer, lambda condition: "sight" in condition.loses)
    return not (blind or has_total_cover(other) or cause(fight, other, lambda condition: condition.unseen))


def felt(fight: Fight, fighter: Fighter) -> dict[str, Condition]:
    """The conditions that bear on the fighter's own rolls: a fear does only while its source is in sight."""
    found = effects(fight, fighter)
    for name in [name for name, condition in found.items() if condition.fear]:
        feared = sources(fight, fighter, name)
        if feared and not any(sees(fight, fighter, source) for source in feared):
            del found[name]
    return found


def stops_acting(fight: Fight, fighter: Fighter) -> str:
    return cause(fight, fighter, lambda condition: condition.no_act)


def can_react(fight: Fight, fighter: Fighter) -> bool:
    if fighter.body.reacted or not is_standing(fight, fighter):
        return False
    return not cause(fight, fighter, lambda condition: condition.no_react)


def speed(fight: Fight, fighter: Fighter) -> int:
    limits = [condition.speed for condition in effects(fight, fighter).values()]
    if "none" in limits or fighter.held:
        return 0
    full = fight.sheet(fighter).speed
    return full // 2 if "half" in limits or fighter.body.vitals.worst >= CRITICAL.points else full


def can_take_turn(fight: Fight, fighter: Fighter) -> bool:
    return is_standing(fight, fighter) and (not stops_acting(fight, fighter) or speed(fight, fighter) > 0)


def inflict(fight: Fight, fighter: Fighter, name: str, source: Fighter | None = None, rounds: int = 0) -> None:
    """A timed condition runs from this point in the turn order. It never cuts short one from the same source."""
    condition = fight.tables.conditions[name]
    source_id = source.id if source and (condition.fear or name == GRAPPLED) else None
    ends = max(fight.round, 1) + rounds if rounds else None
    cases = fighter.body.conditions
    earlier = next((case for case in cases if (case.name, case.source) == (name, source_id)), None)
    if earlier:
        if earlier.ends is None or (ends is not None and earlier.ends > ends):
            return
        cases.remove(earlier)
    clock = fight.rules.turns.current if rounds else None
    cases.append(Affliction(name, source_id, ends, clock, rounds - (clock == fighter.id) if rounds else None))
    if condition.falls:
        inflict(fight, fighter, PRONE)


def lift(fighter: Fighter, name: str) -> None:
    fighter.body.conditions = [case for case in fighter.body.conditions if case.name != name]


def use_up(fight: Fight, fighter: Fighter) -> None:
    """After an attack or a check."""
    if cases := fighter.body.conditions:
        fighter.body.conditions = [case for case in cases if not fight.tables.conditions[case.name].once]


def _end(fight: Fight, fighter: Fighter, over: list[Affliction]) -> None:
    fighter.body.conditions = [case for case in fighter.body.conditions if case not in over]
    for name in dict.fromkeys(case.name for case in over):
        if name != DODGING and not has(fighter, name) and is_standing(fight, fighter):
            fight.tell("condition", f"{fighter.name} is no longer {name}.", actor=fighter)


def _has_run_out(fight: Fight, fighter: Fighter, case: Affliction, starting: int | None) -> bool:
    if case.ends is None or case.owed:
        return False
    if case.owed == 0 and starting == fighter.id:
        return True
    clock_is_past = case.clock in (starting, None) or case.clock in fight.rules.turns.gone
    return case.ends < fight.round or (case.ends == fight.round and clock_is_past)


def expire(fight: Fight, starting: int | None) -> None:
    """End what has run out as this fighter's turn starts, or with None as the round does."""
    for fighter in fight.present:
        if cases := fighter.body.conditions:
            if over := [case for case in cases if _has_run_out(fight, fighter, case, starting)]:
                _end(fight, fighter, over)
            if fighter.id == starting:
                count_turn(fighter)


def count_turn(fighter: Fighter) -> None:
    cases = fighter.body.conditions
    fighter.body.conditions = [replace(case, owed=case.owed - 1) if case.owed else case for case in cases]


def can_hold(fight: Fight, holder: Fighter, held: Fighter) -> bool:
    return fight.distance(holder, held) <= REACH and is_standing(fight, holder) and not stops_acting(fight, holder)


def _has_lapsed(fight: Fight, fighter: Fighter, case: Affliction) -> bool:
    if case.source is None:
        return case.name == HIDING and fighter.body.cover is None
    source = fight.fighter(case.source)
    if source.presence != "in" or is_finished(fight, source):
        return True
    return case.name == GRAPPLED and not can_hold(fight, source, fighter)


def settle(fight: Fight) -> None:
    """Drop the cover, hiding, holds and fears that no longer have anything to rest on."""
    for fighter in fight.present:
        body = fighter.body
        if body.cover and body.cover.position != fighter.position:
            body.cover = None
            fight.tell("condition", f"{fighter.name} is out of cover.", actor=fighter)
        if body.conditions and (over := [case for case in body.conditions if _has_lapsed(fight, fighter, case)]):
            _end(fight, fighter, over)
