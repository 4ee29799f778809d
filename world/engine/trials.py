"""Bringing a test or a power down on several fighters: who resists, and what the rest suffer."""

from collections.abc import Sequence
from typing import NamedTuple

from world.core.words import listed
from world.engine import checks, effects, harm
from world.engine.events import Roll, Term, total
from world.engine.fight import AnyFight, AnyFighter
from world.engine.part_words import effect_in_words
from world.engine.parts import Power
from world.engine.rolling import standing_of, succeeded, without_figure


class Fate(NamedTuple):
    fighter: AnyFighter
    caught: bool
    words: str = ""
    rolls: tuple[Roll, ...] = ()
    damage: int = 0


def _tested(fight: AnyFight, power: Power, target: AnyFighter, penalty: int) -> Fate:
    eased = [Term("its user's penalty", -penalty)] * bool(penalty)
    roll = checks.check(fight, target, power.test, [*target.mod_terms(), *eased])
    return Fate(target, not succeeded(roll), f"{'passes' if succeeded(roll) else 'fails'}{checks.shown(roll)}", (roll,))


def _attacked(fight: AnyFight, power: Power, user: AnyFighter, target: AnyFighter, penalty: Sequence[Term]) -> Fate:
    terms = [*penalty, *user.mod_terms("attack")]
    if without_figure(power.attack)[1] is not None:
        terms += harm.unrolled_defense(target)
        blow = checks.check(fight, user, power.attack, terms)
        return Fate(
            target, succeeded(blow), f"is {'hit' if succeeded(blow) else 'missed'}{checks.shown(blow)}", (blow,)
        )
    blow = checks.check(fight, user, power.attack, terms)
    guard = fight.ruleset.defense_roll(fight, target)
    if blow.needs is not None:
        hit = succeeded(blow) and not succeeded(guard)
    else:
        hit = standing_of(blow) > standing_of(guard) - fight.ruleset.hits_on_a_tie
    figures = "" if blow.owner is not None or blow.needs is not None else f" ({blow.total} against {guard.total})"
    return Fate(target, hit, f"is {'hit' if hit else 'missed'}{figures}", (blow, guard))


def _blow_terms(fight: AnyFight, power: Power, user: AnyFighter | None, fate: Fate) -> list[Term]:
    terms = []
    if user and power.attack and power.damage:
        own = fight.ruleset.armor_against(fight, fate.fighter, power.damage.type)
        armor = [Term("armor", own)] * bool(own) + harm.armor_terms(fate.fighter, own)
        terms = [*user.mod_terms("damage"), *harm.against(armor)]
    return terms if fate.caught else [*terms, Term("half", 2, op="/")]


def _suffer(fight: AnyFight, power: Power, user: AnyFighter | None, fate: Fate, amounts: dict[str, Roll]) -> Fate:
    target, words, rolls, taken = fate.fighter, [fate.words] * bool(fate.words), list(fate.rolls), None
    if power.damage and (fate.caught or power.half):
        taken = harm.as_taken(
            fight, target, amounts["Damage"], power.damage.type, _blow_terms(fight, power, user, fate)
        )
        words.append(f"takes {harm.in_words(taken, power.damage.type)}")
        rolls.append(taken)
    healed = 0
    if power.heal and fate.caught:
        healed = harm.mendable(fight, target, amounts["Healing"].total, unofficial=bool(power.owner))
        words.append(f"is healed {healed}")
        rolls.append(amounts["Healing"])
    if power.effect and fate.caught and not effects.why_not(target, power.effect):
        effects.bear(fight, target, power.effect)
        words.append(f"has the effect {effect_in_words(power.effect)}")
    roller = user if power.attack else target
    kind = "attack" if fate.rolls else "effect"
    fight.tell(kind, f"{target.name} {listed(words or ['is not affected'])}.", actor=roller, rolls=rolls)
    if taken and power.damage:
        harm.inflict(fight, target, taken.total, power.damage.type)
    harm.mend(fight, target, healed)
    return fate._replace(damage=taken.total if taken else 0)


def bring_down(
    fight: AnyFight,
    power: Power,
    targets: Sequence[AnyFighter],
    user: AnyFighter | None = None,
    penalty: Sequence[Term] = (),
) -> list[Fate]:
    """All checks come first and the damage is rolled once, so that amending one check changes no other die."""
    if user and power.harmful:
        fight.note_attack(user, *targets)
    if power.attack and user:
        fates = [_attacked(fight, power, user, target, penalty) for target in targets]
    elif power.test:
        fates = [_tested(fight, power, target, total(penalty)) for target in targets]
    else:
        fates = [Fate(target, caught=True) for target in targets]
    codes = {"Damage": power.damage.dice if power.damage else "", "Healing": power.heal}
    felt = power.half or any(fate.caught for fate in fates)
    amounts = {label: harm.rolled(fight, label, code) for label, code in codes.items() if code and felt}
    suffered = []
    for fate in fates:
        with fight.concerning(fate.fighter):
            suffered.append(_suffer(fight, power, user, fate, amounts))
    return suffered
