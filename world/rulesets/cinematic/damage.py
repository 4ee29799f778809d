"""How much a hit hurts: (base + Success Levels - armor) x type, for each bullet and with any called shot."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from world.engine import harm
from world.engine.events import Roll, Term, total
from world.rulesets.cinematic.charts import TYPE_FACTORS, TYPE_LABELS, DamageType, Weapon
from world.rulesets.cinematic.injury import MORTAL
from world.rulesets.cinematic.state import Attack, Brawl, Brawler, build_of, life_left, loaded
from world.rulesets.cinematic.stats import titled

BURST_ROUNDS = 3


class Blow(NamedTuple):
    amount: int
    kind: str
    """In words, with any weakness or resistance that it met."""
    hits: int = 1
    fatal: bool = False
    cripples: bool = False
    workings: tuple[Roll, ...] = ()


class Volley(NamedTuple):
    """What reaches the target, before armor."""

    wounds: list[tuple[int, int]]
    """For each separate wound: how many times the base counts, and the Success Levels added."""
    times: int = 1


def base_of(fight: Brawl, attack: Attack) -> tuple[int, DamageType] | None:
    build = build_of(fight, fight.fighter(attack.attacker))
    if attack.weapon:
        weapon = fight.tables.weapons[attack.weapon]
        return max(0, build.value(weapon.base)), weapon.kind
    maneuver = fight.tables.maneuvers[attack.maneuver]
    return (max(0, build.value(maneuver.base)), maneuver.type) if maneuver.base else None


def rounds_fired(attack: Attack, levels: int) -> int:
    return max(BURST_ROUNDS, levels) if attack.burst else attack.shots


def volley(options: Mapping[str, str], attack: Attack, levels: int, rounds: int | None) -> Volley:
    if attack.burst:
        bullets = max(1, levels if rounds is None else min(levels, rounds))
        return Volley([(1, 0)] * bullets if options["burst"] == "per_bullet" else [(bullets, levels)])
    if attack.shots > 1 and options["shots"] == "falloff":
        return Volley([(1, levels - later) for later in range(max(1, min(attack.shots, levels)))])
    return Volley([(1, levels)], attack.shots)


def wound_sizes(hits: Volley, base: int, armor: int, factor: Fraction, bonus: int = 0) -> list[int]:
    """`bonus` adds to the first wound alone."""
    sizes = []
    for bases, levels in hits.wounds:
        sizes.append(
            max(0, base * bases + levels + bonus - armor) * factor.numerator // factor.denominator * hits.times
        )
        bonus = 0
    return sizes


def factors_of(fight: Brawl, attack: Attack, kind: DamageType) -> tuple[Fraction, int]:
    """The factor of the blow, and the one that takes its place if that would kill (0 for none)."""
    build = build_of(fight, fight.fighter(attack.target))
    own = build.factors[kind]
    if not attack.called:
        return own, 0
    shot = fight.tables.called_shots[attack.called]
    if shot.stakes and build.undead:
        return own, shot.stakes if attack.weapon and fight.tables.weapons[attack.weapon].wood else 0
    # A creature that shrugs off a type of damage keeps that advantage, in proportion, wherever it is hit.
    return own * shot.factors.get(kind, TYPE_FACTORS[kind]) / TYPE_FACTORS[kind], shot.kills


def _scaling(name: str, factor: Fraction, topic: str) -> list[Term]:
    terms = [Term(name, factor.numerator, topic, "x"), Term(name, factor.denominator, topic, "/")]
    return [term for term in terms if term.value != 1]


def _workings(
    hits: Volley, sizes: Sequence[int], base: int, before: list[Term], after: list[Term], felt: list[Term]
) -> list[Roll]:
    rolls = []
    for index, ((bases, levels), size) in enumerate(zip(hits.wounds, sizes, strict=True)):
        terms = [Term("Base damage", base, "weapons"), *_scaling("Burst", Fraction(bases), "range")]
        terms += [Term("Success Levels", levels, "combat"), *([] if index else before), *after]
        terms += _scaling("Shots", Fraction(hits.times), "range") + felt
        label = f"Damage of bullet {index + 1}" if len(sizes) > 1 else "Damage"
        rolls.append(Roll(label, size, terms=tuple(term for term in terms if term.value or term.op != "+")))
    return rolls


def blow_of(fight: Brawl, attack: Attack, levels: int, bonuses: list[Term]) -> Blow | None:
    """The damage of a hit, or None for a maneuver that does none. It changes nothing."""
    found = base_of(fight, attack)
    if found is None:
        return None
    (base, kind), target = found, fight.fighter(attack.target)
    build, shot = build_of(fight, target), fight.tables.called_shots.get(attack.called)
    hits = volley(fight.options, attack, levels, loaded(fight, fight.fighter(attack.attacker), attack.weapon))
    weapon = fight.tables.weapons[attack.weapon] if attack.weapon else None
    bonuses = bonuses + fight.fighter(attack.attacker).mod_terms("damage")
    covering = harm.armor_terms(target, build.armor[kind])
    bonus, armor = total(bonuses), build.armor[kind] + total(covering)
    felt = harm.scaling(target.traits, weapon.types if weapon else (kind,))
    named = (weapon.damage_type if weapon else kind) + (harm.noted(felt) if felt else "")

    def sizes_at(factor: Fraction) -> list[int]:
        sizes = wound_sizes(hits, base, armor, factor, bonus)
        return [harm.scaled(size, felt) for size in sizes] if felt else sizes

    factor, killing = factors_of(fight, attack, kind)
    fatal = False
    if killing:
        left = life_left(fight, target) - (most := sum(sizes_at(Fraction(killing))))
        fatal = most > 0 and left <= (0 if build.undead else MORTAL)
        factor = Fraction(killing) if fatal else factor
    sizes = sizes_at(factor)
    full = sum(sizes)
    amount = full // 2 if shot and shot.halves else full
    cripples = bool(shot and shot.effect == "cripple" and 2 * amount > build.life)
    amount = build.life // 2 if cripples else amount
    count = sum([bases for bases, _ in hits.wounds]) * hits.times
    if fight.quiet:
        return Blow(amount, named, count, fatal, cripples)
    usual = factor == build.factors[kind]
    scale = _scaling(
        *((TYPE_LABELS[kind], factor, "combat") if usual else (titled(attack.called), factor, "called shots"))
    )
    after = [Term("Armor", -build.armor[kind], "armor"), *harm.against(covering), *scale]
    workings = _workings(hits, sizes, base, bonuses, after, felt)
    if amount != full:
        cut = Term(titled(attack.called), amount - full, "called shots")
        workings.append(Roll("Damage dealt", amount, terms=(Term("Damage", full, "combat"), cut)))
    return Blow(amount, named, count, fatal, cripples, tuple(workings))


def parrying_blow(fight: Brawl, victim: Brawler, base: int, weapon: Weapon) -> Blow:
    """A weapon's base damage to the bare-handed attacker whom it parried."""
    build, kind, felt = build_of(fight, victim), weapon.kind, harm.scaling(victim.traits, weapon.types)
    hits, armor, factor = Volley([(1, 0)]), build.armor[kind], build.factors[kind]
    covering = harm.armor_terms(victim, armor)
    size = harm.scaled(wound_sizes(hits, base, armor + total(covering), factor)[0], felt)
    after = [Term("Armor", -armor, "armor"), *harm.against(covering), *_scaling(TYPE_LABELS[kind], factor, "combat")]
    return Blow(
        size, weapon.damage_type + harm.noted(felt), workings=tuple(_workings(hits, [size], base, [], after, felt))
    )
