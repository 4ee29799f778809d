"""Damage, healing, falls and death saves, as they happen to a fighter."""

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.words import counted
from world.engine.events import Gist, Roll, Term
from world.rulesets.horizon import conditions, wounds
from world.rulesets.horizon.rolls import roll_amount
from world.rulesets.horizon.state import Fight, Fighter
from world.rulesets.horizon.tables import Sheet

FALL_STEP = 10
MOST_FALL_DICE = 20


def scaled(roll: Roll, term: Term) -> Roll:
    amount = roll.total // term.value if term.op == "/" else roll.total * term.value
    return replace(roll, total=amount, terms=(*roll.terms, term))


def by_type(sheet: Sheet, roll: Roll, kind: str, *tags: str) -> tuple[Roll, str]:
    """The damage after immunity, resistance and vulnerability, and that in words: '6 fire (resistant)'."""
    types = {kind, *tags}
    resists, is_weak = not types.isdisjoint(sheet.resist), not types.isdisjoint(sheet.vulnerable)
    if not types.isdisjoint(sheet.immune):
        term = Term("immune", 0, "damage", "x")
    elif resists == is_weak:
        return roll, f"{roll.total} {kind or 'damage'}"
    else:
        term = Term("resistant", 2, "damage", "/") if resists else Term("vulnerable", 2, "damage", "x")
    roll = scaled(roll, term)
    return roll, f"{roll.total} {kind} ({term.name})"


def set_vitals(fight: Fight, fighter: Fighter, vitals: wounds.Vitals) -> None:
    body = fighter.body
    body.vitals = wounds.stabilized(vitals) if vitals.dead and fight.spares(fighter) else vitals
    if vitals.down:
        conditions.inflict(fight, fighter, conditions.PRONE)


def state_words(fight: Fight, fighter: Fighter) -> str:
    return f"{fighter.name} is {conditions.health(fight, fighter).words}."


def _condition_words(fight: Fight, fighter: Fighter) -> str:
    """After damage. The states whose names do not explain themselves say what they mean."""
    vitals, words = fighter.body.vitals, conditions.health(fight, fighter).words
    meaning = {
        "bloodied": ": still fighting at 0 HP, but any more damage wounds",
        "wounded": f", at {-vitals.points} on rolls",
        "dying": "" if fighter.npc else f". Any healing ends that: type treat {fighter.name}",
    }
    return f"{fighter.name} is {words}{meaning.get(words, '')}."


def _is_lower(before: wounds.Vitals, after: wounds.Vitals) -> bool:
    return (after.down, after.dying, after.dead) != (before.down, before.dying, before.dead)


def deal(
    fight: Fight, fighter: Fighter, amount: int, kind: str, text: str, actor: Fighter, rolls: list[Roll], hit: str = ""
) -> None:
    """Apply damage and tell `text` with what came of it. A fall is an event of its own. `hit` is for a gist."""
    before, most = fighter.body.vitals, fight.sheet(fighter).max_hp
    set_vitals(fight, fighter, wounds.damaged(before, most, amount))
    if fight.quiet:
        return
    if amount and before.lost >= most:
        text += f" It is a {wounds.severity(amount).name} wound."
    fell = _is_lower(before, fighter.body.vitals) or conditions.is_defeated(fight, fighter)
    state = _condition_words(fight, fighter) if amount and not fell else ""
    if text := f"{text} {state}".strip():
        fight.tell(
            kind, text, actor=actor, rolls=rolls, gist=Gist(actor.name, fighter.name, hit, state) if hit else None
        )
    if fell:
        fight.tell("down", _condition_words(fight, fighter), actor=fighter)


def expect_hurtable(fight: Fight, fighter: Fighter) -> None:
    if conditions.is_finished(fight, fighter):
        words = conditions.health(fight, fighter).words
        raise Refused(f"{fighter.name} is already {words}. Name someone else.")


def suffer(fight: Fight, fighter: Fighter, roll: Roll, kind: str, how: str = "") -> None:
    """Damage from no attack."""
    roll, words = by_type(fight.sheet(fighter), roll, kind)
    deal(fight, fighter, roll.total, "damage", f"{fighter.name} {how}takes {words}.", fighter, [roll])


def fall(fight: Fight, fighter: Fighter, feet: int) -> None:
    count = min(MOST_FALL_DICE, feet // FALL_STEP)
    if not count:
        fight.tell("damage", f"{fighter.name} falls {feet} ft, too short a drop to hurt.", actor=fighter)
        return
    roll = roll_amount(fight, "Falling damage", f"{count}d6")
    suffer(fight, fighter, roll, "bludgeoning", f"falls {feet} ft ({count}d6) and ")


def heal(fight: Fight, fighter: Fighter, amount: int) -> str:
    """Gives the outcome in words."""
    before = fighter.body.vitals
    after = fighter.body.vitals = wounds.healed(before, fight.sheet(fighter).max_hp, amount)
    if before.dying and not after.dying:
        return f"{fighter.name} is no longer dying, but still unconscious."
    if before.down and not after.down:
        return f"{fighter.name} wakes, wounded and prone."
    return state_words(fight, fighter)


def death_save(fight: Fight, fighter: Fighter) -> None:
    face = fight.roll(20, (1, wounds.DEATH_SAVE - 1, 19))
    set_vitals(fight, fighter, wounds.after_death_save(fighter.body.vitals, fight.sheet(fighter).max_hp, face))
    vitals = fighter.body.vitals
    outcome = {20: "a natural 20", 1: "two failures"}.get(face, "a pass" if face >= wounds.DEATH_SAVE else "a failure")
    if vitals.dying:
        then = f"So far {counted(vitals.passes, 'pass', 'passes')} and {counted(vitals.failures, 'failure')}."
    else:
        then = state_words(fight, fighter) if vitals.down else f"{fighter.name} wakes, wounded and prone."
    roll = Roll(f"{fighter.name}'s death save", face, 20, (face,), outcome=outcome)
    text = f"{fighter.name} rolls a death save: {face} against {wounds.DEATH_SAVE}, {outcome}. {then}"
    fight.tell("down" if vitals.dead else "save", text, actor=fighter, rolls=[roll])
