"""Reading an attack as typed, and refusing one that the rules forbid."""

import re
from collections.abc import Iterable

from world.core.errors import Refused
from world.core.matching import candidates, fold, match, number
from world.core.words import counted, listed
from world.engine.hiding import offered
from world.engine.orders import Order
from world.rulesets.cinematic.charts import BAND_MODIFIERS, TYPE_LABELS, UNARMED, Maneuver, RangeClass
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
)
from world.rulesets.cinematic.stats import titled

LIMBS = ("arm", "leg")
MOST_NAME_WORDS = 4
_WEAPON_NEEDED = {"melee": "a melee weapon", "thrown": "a weapon made for throwing", "bow": "a bow"}


def _run_together(name: str) -> str:
    return re.sub(r"[ -]", "", fold(name))


def _spelled(typed: str, names: Iterable[str]) -> str:
    """'headbutt' and 'slam tackle' as the tables spell them. Anything else stays as typed."""
    wanted = _run_together(typed)
    return next((name for name in names if _run_together(name) == wanted), typed)


def _suggest_equals(fight: Brawl, order: Order) -> None:
    """For `attack Bob kick` and `attack Bob with sword`."""
    words, names = order.head.split(), [fighter.name for fighter in fight.present]
    ways = [*fight.tables.maneuvers, *fight.tables.weapons, *fight.tables.called_shots]
    for length in range(1, min(len(words), MOST_NAME_WORDS + 1)):
        who, how = candidates(" ".join(words[:length]), names), fold(" ".join(words[length:]))
        how = re.sub(r"^with (an? |the |my )?", "", how)
        if len(who) == 1 and order.verb != "aim" and candidates(_spelled(how, ways), ways):
            raise Refused(f"An equals sign goes after the target. Type {order.verb} {who[0]}={how}")


def find_target(fight: Brawl, fighter: Brawler, order: Order) -> Brawler:
    if not order.head:
        foes = fight.foes(fighter)
        raise Refused(f"At whom? Type {order.verb} {foes[0].name if len(foes) == 1 else '<target>'}.")
    try:
        target = fight.find(order.head, fighter)
    except Refused:
        _suggest_equals(fight, order)
        raise
    if target is fighter:
        raise Refused(f"You cannot {order.verb} yourself. Type +combat to see who else is in the fight.")
    if target.body.out:
        raise Refused(f"{target.name} is already {health_of(fight, target).words}. Choose someone who is standing.")
    return target


def _chosen(fight: Brawl, fighter: Brawler, typed: str) -> str:
    """The maneuver, called shot or weapon in hand that was named. Empty is the usual attack."""
    tables, held = fight.tables, in_hand(fight, fighter)
    if not typed or typed == held or typed in offered(tables.maneuvers):
        return typed
    at_hand = [*tables.maneuvers, *tables.called_shots, *filter(None, [held])]
    typed = _spelled(typed, [*at_hand, *tables.weapons])
    if fold(typed) in offered(tables.weapons) and not candidates(typed, [held]):
        name = fold(typed)
    else:
        names = at_hand if candidates(typed, at_hand) else [*at_hand, *tables.weapons]
        name = match(typed, names, "maneuver or weapon", "Type +combat/actions to see yours.")
    if name not in at_hand:
        fight.require_own(fighter, name)
        cost = "which takes an action" if fight.begun else "which is free until the fight begins"
        raise Refused(f"{fighter.name} is not holding the {name}. Type wield {name}, {cost}.")
    return name


def obstacle(fight: Brawl, fighter: Brawler, name: str) -> str:
    """Why this fighter cannot use a maneuver now, on anyone. Empty if they can."""
    maneuver, build = fight.tables.maneuvers[name], build_of(fight, fighter)
    if maneuver.weapon:
        held = in_hand(fight, fighter)
        if not held or not fight.tables.weapons[held].allows(maneuver.weapon):
            needed = _WEAPON_NEEDED.get(maneuver.weapon, f"a {maneuver.weapon}")
            return f"{titled(name)} needs {needed} in hand. Type news weapons, then wield <weapon>."
        if loaded(fight, fighter, held) == 0:
            return f"The {held} is empty. Type reload, which takes an action."
    other = "Type +combat/actions to see what you can do."
    if maneuver.needs_quality and maneuver.needs_quality not in build.qualities:
        return f"{titled(name)} needs the quality {titled(maneuver.needs_quality)}. {other}"
    if build.figures["str"] < maneuver.needs_strength:
        return f"{titled(name)} needs Strength {maneuver.needs_strength}. {other}"
    if maneuver.needs_grapple and not grip_by(fight, fighter):
        return f"{titled(name)} needs a grappled target. Type attack <target>=grapple first."
    if maneuver.only_attack and fighter.body.spent.attacks:
        return f"{titled(name)} must be the only attack of a turn, and {fighter.name} has already acted. {other}"
    return ""


def _check_target(fight: Brawl, fighter: Brawler, target: Brawler, name: str, maneuver: Maneuver) -> None:
    grip = grip_on(fight, target)
    if maneuver.needs_grapple and not (grip and grip.holder == fighter.id):
        raise Refused(f"{titled(name)} needs a grappled target. Type attack {target.name}=grapple first.")
    if maneuver.effect == "grapple" and grip:
        holder = fight.fighter(grip.holder).name
        raise Refused(f"{holder} already has hold of {target.name}. Type +combat/actions to see other attacks.")
    if maneuver.effect == "disarm" and not in_hand(fight, target):
        raise Refused(f"{target.name} is holding no weapon. Type +combat/actions to see other attacks.")


def band_to(fight: Brawl, fighter: Brawler, target: Brawler, maneuver: Maneuver) -> str | None:
    """The range band of an attack, or None if it cannot reach."""
    yards = fight.distance(fighter, target)
    if maneuver.weapon in (None, "melee"):
        return "short" if yards <= REACH else None
    if maneuver.weapon == "thrown":
        farthest = build_of(fight, fighter).throw
        return RangeClass(max(REACH, farthest // 3), 2 * farthest // 3, farthest).band(yards)
    return fight.tables.ranges[fight.tables.weapons[in_hand(fight, fighter)].range].band(yards)


def reach_of(fight: Brawl, fighter: Brawler, maneuver: Maneuver) -> int:
    if maneuver.weapon in (None, "melee"):
        return REACH
    if maneuver.weapon == "thrown":
        return build_of(fight, fighter).throw
    return fight.tables.ranges[fight.tables.weapons[in_hand(fight, fighter)].range].long


def _band(fight: Brawl, fighter: Brawler, target: Brawler, maneuver: Maneuver, named: str | None) -> str:
    band = band_to(fight, fighter, target, maneuver)
    if band is None:
        raise Refused(
            f"{target.name} is {fight.distance(fighter, target)} yards away, out of range: that attack reaches "
            f"{reach_of(fight, fighter, maneuver)}. Type move {target.name} to close in."
        )
    if named is None:
        return band
    if maneuver.weapon in (None, "melee"):
        raise Refused("Only what is shot or thrown has range bands. Leave out /range.")
    worse = match(named, BAND_MODIFIERS, "range")
    if BAND_MODIFIERS[worse] > BAND_MODIFIERS[band]:
        raise Refused(f"{target.name} is at {band} range, and you can name only a worse band. Leave out /range.")
    return worse


def _shots(fight: Brawl, fighter: Brawler, held: str, flags: dict[str, str]) -> int:
    weapon = fight.tables.weapons.get(held)
    if "burst" in flags:
        if not (weapon and weapon.burst):
            raise Refused("Only an automatic weapon fires a burst. Leave out /burst, or see news weapons.")
        if "shots" in flags:
            raise Refused("Fire a burst or several shots, not both. Leave out one of them.")
    if "shots" not in flags:
        return 1
    if not weapon or (weapon.use != "gun" and flags["shots"] != "1"):
        raise Refused("Only a gun fires several shots in one action. Leave out /shots.")
    shots = number(flags["shots"], f"Shots from the {held}", 1, weapon.rate)
    rounds = loaded(fight, fighter, held)
    if rounds is not None and shots > rounds:
        raise Refused(f"The {held} has only {counted(rounds, 'round')} left. Fire fewer shots, or type reload.")
    return shots


def _called(fight: Brawl, maneuver: Maneuver, held: str, flags: dict[str, str]) -> tuple[str, str]:
    """The called shot, and the limb if it is aimed at one."""
    names = [name for name in flags if name in fight.tables.called_shots]
    if not names:
        return "", ""
    if len(names) > 1:
        raise Refused(f"An attack has one called shot. Choose {listed(names, 'or')}.")
    name, weapon = names[0], fight.tables.weapons.get(held)
    shot, advice = fight.tables.called_shots[name], f"Leave out /{name}, or see news called shots."
    if not (weapon or maneuver.base):
        raise Refused(f"A called shot needs an attack that does damage. {advice}")
    if shot.types and (weapon.kind if weapon else maneuver.type) not in shot.types:
        raise Refused(f"{titled(name)} needs {listed((TYPE_LABELS[t] for t in shot.types), 'or')} damage. {advice}")
    if shot.needs_large_blade and not (weapon and weapon.large_blade):
        raise Refused(f"{titled(name)} needs a large blade: see news weapons. {advice}")
    return name, match(flags[name] or LIMBS[0], LIMBS, "limb") if shot.effect == "cripple" else ""


def can_call(fight: Brawl, attack: Attack, name: str) -> bool:
    try:
        return bool(_called(fight, fight.tables.maneuvers[attack.maneuver], attack.weapon, {name: ""}))
    except Refused:
        return False


def _flags(fight: Brawl, order: Order) -> dict[str, str]:
    if not order.flags:
        return {}
    shots = fight.tables.called_shots
    known = ["shots", "burst", "range", "throw", "behind", *shots]
    for flag in order.flags:
        if fold(flag) in (*fight.tables.maneuvers, *fight.tables.weapons) and not candidates(flag, known):
            raise Refused(f"{titled(flag)} goes after an equals sign. Type {order.verb} {order.head}={flag}")
    if limb_shot := next((name for name, shot in shots.items() if shot.effect == "cripple"), None):
        order = order._replace(flags=tuple(f"{limb_shot} {f}" if fold(f) in LIMBS else f for f in order.flags))
    flags = order.read_flags(known)
    if "behind" in flags:
        raise Refused(f"An attack from behind needs the referee's consent. Type ambush {order.head}.")
    for name, value in flags.items():
        if value and name not in ("shots", "range") and not (name in shots and shots[name].effect == "cripple"):
            raise Refused(f"/{name} takes nothing after it. Type /{name} alone.")
    return flags


def declare(fight: Brawl, fighter: Brawler, order: Order, *, behind: bool = False) -> Attack:
    """The attack that an order describes. It changes nothing."""
    tables, held = fight.tables, in_hand(fight, fighter)
    target = find_target(fight, fighter, order)
    name, flags = _chosen(fight, fighter, order.choice), _flags(fight, order)
    if name not in tables.maneuvers:
        if name in tables.called_shots:
            flags.setdefault(name, "")
        use = "thrown" if "throw" in flags else tables.weapons[held].use if held else None
        name = tables.maneuver_for(use) if use else UNARMED
    maneuver = tables.maneuvers[name]
    if "throw" in flags and maneuver.weapon != "thrown":
        raise Refused(f"{titled(name)} is not a throw. Leave out /throw.")
    if why_not := obstacle(fight, fighter, name):
        raise Refused(why_not.replace("<target>", target.name))
    _check_target(fight, fighter, target, name, maneuver)
    weapon = held if maneuver.weapon else ""
    band = _band(fight, fighter, target, maneuver, flags.get("range"))
    if not flags:
        return Attack(fighter.id, target.id, name, weapon, band=band, behind=behind)
    shots, (called, limb) = _shots(fight, fighter, weapon, flags), _called(fight, maneuver, weapon, flags)
    return Attack(fighter.id, target.id, name, weapon, called, limb, shots, "burst" in flags, band, behind)
