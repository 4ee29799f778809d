"""What each attack is worth to an NPC: the share of a foe that it can be expected to take, less that of itself."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from world.engine import harm
from world.engine.events import Term, total
from world.rulesets.cinematic import contest, damage, economy, injury
from world.rulesets.cinematic.charts import UNARMED, Maneuver
from world.rulesets.cinematic.declaring import can_call
from world.rulesets.cinematic.rolls import DIE, SUCCESS, stopped_by, success_levels, too_low
from world.rulesets.cinematic.state import (
    REACH,
    Attack,
    Brawl,
    Brawler,
    build_of,
    grip_by,
    grip_on,
    health_of,
    in_hand,
    loaded,
    melee_weapon,
)

_LEFT = (0.3, 0.3, 0.65, 0.95, 1)
"""The share of their Life Points that someone is taken to have, by the level of health that everyone sees."""
_GRIT = 4
"""How far below zero it usually takes to fell someone who makes the tests."""
_CALLED_ON = 2
"""The best plain attacks, with which called shots are also tried. So is the weapon in hand, which may be a stake."""
_PLAINER = 0.8
"""A called shot or a grapple must be clearly better to be chosen."""


class Best(NamedTuple):
    worth: float
    how: str
    """What follows the = of an attack."""


class _Situation(NamedTuple):
    """All that the choice depends on, besides the attacker's own sheet."""

    held: str
    shots: int
    close: bool
    holding: bool
    may_grapple: bool
    edge: int
    guard: int | None
    foe: str
    foe_holds: str
    left: float
    learned: tuple[object, ...]
    options: tuple[str, ...]


def _guard_of(fight: Brawl, target: Brawler) -> int | None:
    """The modifiers on the target's next defense, or None if there is none to make."""
    if not economy.defenses_left(fight, target):
        return None
    return total(
        contest.own_defense_terms(fight, target, "dodge")[len(contest.defense_skill(fight, target, "dodge")) :]
    )


def _opposed_by(fight: Brawl, attack: Attack, guard: int | None) -> int | None:
    target, maneuver = fight.fighter(attack.target), fight.tables.maneuvers[attack.maneuver]
    if maneuver.resist:
        return build_of(fight, target).value(maneuver.resist)
    if guard is None:
        is_contested = attack.called and fight.options["called"] == "contested"
        return total(contest.defense_skill(fight, target, "dodge")) if is_contested else None
    usable = (name for name in fight.tables.defenses if not contest.why_not(fight, attack, name))
    return max((contest.defense_bonus(fight, attack, name) + guard for name in usable), default=None)


def _cost_of_a_miss(fight: Brawl, attack: Attack, guard: int | None) -> float:
    attacker, target = fight.fighter(attack.attacker), fight.fighter(attack.target)
    weapon, tables = melee_weapon(fight, target), fight.tables
    if attack.weapon or not weapon or guard is None or tables.maneuvers[attack.maneuver].resist:
        return 0
    if not any(each.armed_roll and not contest.why_not(fight, attack, name) for name, each in tables.defenses.items()):
        return 0
    cut = damage.parrying_blow(fight, attacker, build_of(fight, target).value(weapon.base), weapon)
    return min(1, cut.amount / build_of(fight, attacker).life)


def _share(fight: Brawl, attack: Attack, levels: int, now: _Situation) -> float:
    """Of the target, by a hit with so many Success Levels."""
    found, target = damage.base_of(fight, attack), fight.fighter(attack.target)
    if found is None:
        return 1
    (base, kind), other, shot = found, build_of(fight, target), fight.tables.called_shots.get(attack.called)
    hits, armor, felt = damage.volley(fight.options, attack, levels, None), other.armor[kind], list[Term]()
    if now.learned:
        armor += total(harm.armor_terms(target, armor))
        felt = harm.scaling(target.traits, fight.tables.weapons[attack.weapon].types if attack.weapon else (kind,))
    factor, killing = damage.factors_of(fight, attack, kind)
    dealt, most = (
        harm.scaled(sum(damage.wound_sizes(hits, base, armor, Fraction(f))), felt) for f in (factor, killing)
    )
    if most and most >= now.left - (0 if other.undead else injury.MORTAL):
        return 1
    share = min(1, (dealt // 2 if shot and shot.halves else dealt) / now.left)
    if shot and shot.effect == "knockout" and share:
        succumbs = min(1, max(0, (SUCCESS - 1 + levels - other.value(shot.resist)) / DIE)) if shot.resist else 1
        return succumbs + (1 - succumbs) * share
    return share


def _worth(fight: Brawl, attack: Attack, now: _Situation) -> float:
    """For a maneuver that does no damage, its chance to land."""
    bonus = total(contest.attack_skill(fight, fight.fighter(attack.attacker), attack.maneuver)) + now.edge
    bonus -= attack.shots - 1 if fight.options["shots"] == "multiply" else 0
    bonus += fight.tables.called_shots[attack.called].modifier if attack.called else 0
    against, cost = _opposed_by(fight, attack, now.guard), _cost_of_a_miss(fight, attack, now.guard)
    shares: dict[int, float] = {}
    worth = 0.0
    for result in range(bonus + 1, bonus + DIE + 1):
        lands = (
            1.0 if against is None else min(1, max(0, (stopped_by(result, fight.options["ties"]) - against - 1) / DIE))
        )
        lands *= not too_low(result, int(fight.options["minimum"]))
        if lands and (levels := success_levels(result)) not in shares:
            shares[levels] = _share(fight, attack, levels, now)
        worth += (lands and lands * shares[levels]) - (1 - lands) * cost
    return worth / DIE


def _blows(fight: Brawl, fighter: Brawler) -> Iterator[tuple[str, Maneuver]]:
    """The bare-handed ones that can be made again and again."""
    build = build_of(fight, fighter)
    for name, maneuver in fight.tables.maneuvers.items():
        able = maneuver.needs_quality in ("", *build.qualities) and build.figures["str"] >= maneuver.needs_strength
        awkward = (
            maneuver.weapon or maneuver.on_miss or maneuver.lead_in or maneuver.only_attack or maneuver.ends_grapple
        )
        if able and not awkward:
            yield name, maneuver


def _plain_attacks(fight: Brawl, fighter: Brawler, target: Brawler, now: _Situation) -> Iterator[tuple[str, Attack]]:
    if weapon := fight.tables.weapons.get(now.held):
        usual = Attack(fighter.id, target.id, fight.tables.maneuver_for(weapon.use), now.held)
        for shots in range(1, now.shots + 1):
            yield now.held + f"/shots {shots}" * (shots > 1), replace(usual, shots=shots)
        if weapon.burst and now.shots:
            yield f"{now.held}/burst", replace(usual, burst=True)
    for name, maneuver in _blows(fight, fighter) if now.close else ():
        if maneuver.base and (now.holding or not maneuver.needs_grapple):
            yield name, Attack(fighter.id, target.id, name)


def _grapples(fight: Brawl, fighter: Brawler, target: Brawler, now: _Situation) -> Iterator[Best]:
    """A hold is worth what can be done with it, less the time that it takes to get."""
    blows = dict(_blows(fight, fighter))
    opened = [name for name, maneuver in blows.items() if maneuver.needs_grapple and maneuver.base]
    then = max((_worth(fight, Attack(fighter.id, target.id, name), now) for name in opened), default=0)
    for name in [name for name, maneuver in blows.items() if maneuver.effect == "grapple" and then > 0]:
        if (chance := _worth(fight, Attack(fighter.id, target.id, name), now)) > 0:
            yield Best(_PLAINER / (1 / chance + 1 / then), name)


def _best(fight: Brawl, fighter: Brawler, target: Brawler, now: _Situation) -> Best:
    plain = [(_worth(fight, attack, now), how, attack) for how, attack in _plain_attacks(fight, fighter, target, now)]
    plain.sort(key=lambda each: -each[0])
    found = [Best(worth, how) for worth, how, _ in plain]
    aimable = [(how, each) for _, how, each in plain if each.weapon or fight.tables.maneuvers[each.maneuver].plain]
    for how, attack in [each for place, each in enumerate(aimable) if place < _CALLED_ON or each[0] == now.held]:
        for name, shot in fight.tables.called_shots.items():
            if shot.effect in (None, "knockout") and can_call(fight, attack, name):
                found.append(Best(_PLAINER * _worth(fight, replace(attack, called=name), now), f"{how}/{name}"))
    found += _grapples(fight, fighter, target, now) if now.may_grapple else ()
    return max(found, key=lambda each: each.worth, default=Best(0, UNARMED))


def best(fight: Brawl, fighter: Brawler, target: Brawler) -> Best:
    """It knows the target's sheet. What else makes them hard to hurt, it learns by attacking them."""
    held, other, grip, traits = in_hand(fight, fighter), build_of(fight, target), grip_on(fight, target), target.traits
    rounds, close = loaded(fight, fighter, held), fight.distance(fighter, target) <= REACH
    rate = fight.tables.weapons[held].rate if held else 0
    terms = contest.own_attack_terms(fight, fighter, UNARMED)[len(contest.attack_skill(fight, fighter, UNARMED)) :]
    learned = traits.weak, traits.resists, traits.immune, total(target.mod_terms("armor"))
    now = _Situation(
        held,
        rate if rounds is None else min(rate, rounds),
        close,
        grip is not None and grip.holder == fighter.id,
        close and not (grip or grip_by(fight, fighter)),
        total(terms),
        _guard_of(fight, target),
        other.likeness,
        in_hand(fight, target),
        other.life * _LEFT[health_of(fight, target).level]
        + _GRIT * (not (injury.is_ordinary(fight, target) or other.undead)),
        learned if fighter.body.last_target == target.id and any(learned) else (),
        tuple(fight.options.values()),
    )
    favorites = build_of(fight, fighter).favorites
    if now not in favorites:
        favorites[now] = _best(fight, fighter, target, now)
    return Best(*favorites[now])
