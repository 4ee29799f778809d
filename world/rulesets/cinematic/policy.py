"""Answers given for a fighter: standing orders and NPC tactics."""

from world.rulesets.cinematic import appraisal, contest, economy
from world.rulesets.cinematic.charts import UNARMED
from world.rulesets.cinematic.declaring import band_to, obstacle
from world.rulesets.cinematic.state import (
    REACH,
    Attack,
    Brawl,
    Brawler,
    build_of,
    grip_by,
    grip_on,
    in_hand,
    loaded,
    to_pick_up,
)

WORST_PENALTY = -6
"""Past this, an extra action is better kept for defense."""
_HOPELESS = 0.004
"""The share of a foe that an attack must be expected to take, or it is not made."""
_MOST_WEIGHED = 4


def _keeps_extras(fight: Brawl, fighter: Brawler) -> bool:
    """Whether defending would spend an extra that `keep` saves for a turn still to come."""
    if economy.free_defenses_left(fighter) or fighter.body.spent.stance or fighter.id in fight.rules.turns.gone:
        return False
    return economy.extras_left(fight, fighter) <= int(fight.standing_order(fighter, "keep"))


def defense_by_order(fight: Brawl, fighter: Brawler, attack: Attack, order: str) -> str:
    if order == "none" or _keeps_extras(fight, fighter):
        return "defend none"
    return f"defend {order}" if order != "best" and not contest.why_not(fight, attack, order) else "defend"


def likely_targets(fight: Brawl, fighter: Brawler) -> list[Brawler]:
    """Standing foes: whoever has hold of the fighter, then the nearest, the last one attacked first."""
    grip, last = grip_on(fight, fighter), fighter.body.last_target
    holder = grip.holder if grip else None
    return sorted(
        fight.foes(fighter), key=lambda f: (f.id != holder, max(REACH, fight.distance(fighter, f)), f.id != last)
    )


def _target(fight: Brawl, fighter: Brawler) -> Brawler | None:
    if fighter.body.last_target is not None and not grip_on(fight, fighter):
        last = fight.fighter(fighter.body.last_target)
        standing = last.presence == "in" and not last.body.out
        if standing and last.side != fighter.side and fight.distance(fighter, last) <= REACH:
            return last
    foes = likely_targets(fight, fighter)
    if not foes or grip_on(fight, fighter):
        return foes[0] if foes else None
    nearest = max(REACH, fight.distance(fighter, foes[0]))
    near = [foe for foe in foes if fight.distance(fighter, foe) <= nearest]
    # A crowd spreads itself over the foes in reach.
    return near[fighter.id % len(near)]


def staking_shot(fight: Brawl, fighter: Brawler, target: Brawler) -> str:
    """The called shot by which the weapon in hand could turn this target to dust, if there is one."""
    held = in_hand(fight, fighter)
    if not (held and fight.tables.weapons[held].wood and build_of(fight, target).undead):
        return ""
    kind, shots = fight.tables.weapons[held].kind, fight.tables.called_shots
    return next((name for name, shot in shots.items() if shot.stakes and kind in (shot.types or [kind])), "")


def _reaches(fight: Brawl, fighter: Brawler, target: Brawler) -> bool:
    if fight.distance(fighter, target) <= REACH:
        return True
    held, tables = in_hand(fight, fighter), fight.tables
    usual = tables.maneuver_for(tables.weapons[held].use) if held else UNARMED
    return band_to(fight, fighter, target, tables.maneuvers[usual]) is not None


def _recovery(fight: Brawl, fighter: Brawler, target: Brawler) -> str:
    """Whoever is tripped or disarmed again makes do, since otherwise they might never strike at all."""
    body, held, own = fighter.body, in_hand(fight, fighter), to_pick_up(fight, fighter)
    has_time = not body.recoveries or economy.attacks_left(fight, fighter) > 1
    shoots = bool(held) and fight.tables.weapons[held].use != "melee"
    if body.prone and ((has_time and not shoots) or not _reaches(fight, fighter, target)):
        return "stand"
    if own and (has_time or body.fought < fight.round - 1):
        return f"wield {own}"
    return "reload" if loaded(fight, fighter, held) == 0 else ""


def _hindering(fight: Brawl, fighter: Brawler, target: Brawler) -> str:
    """Against a foe whom nothing hurts: take their weapon, or hold them for someone else."""
    grip, own = grip_on(fight, target), grip_by(fight, fighter)
    wanted = {
        "disarm": in_hand(fight, target),
        "grapple": not (grip or own),
        "hold": own and own is grip and grip.name != "held",
    }
    if fight.distance(fighter, target) <= REACH:
        for name, maneuver in fight.tables.maneuvers.items():
            if wanted.get(maneuver.effect or "") and not obstacle(fight, fighter, name):
                return f"attack {target.name}={name}"
    return "done" if fighter.body.spent.attacks or fighter.body.spent.stance else "full defense"


def _has_nothing_to_fear(fight: Brawl, fighter: Brawler) -> bool:
    spent, gone = fighter.body.spent, fight.rules.turns.gone
    return not (spent.attacks or spent.defenses or spent.stance) and all(
        foe.id in gone for foe in fight.present if foe.side != fighter.side and not foe.body.out
    )


def _attack(fight: Brawl, fighter: Brawler, target: Brawler) -> str:
    best = appraisal.best(fight, fighter, target)
    if best.worth < _HOPELESS:
        for other in [foe for foe in likely_targets(fight, fighter)[:_MOST_WEIGHED] if _reaches(fight, fighter, foe)]:
            if (found := appraisal.best(fight, fighter, other)).worth > best.worth:
                best, target = found, other
    if best.worth < _HOPELESS:
        return _hindering(fight, fighter, target)
    return "full offense" if _has_nothing_to_fear(fight, fighter) else f"attack {target.name}={best.how}"


def turn_tactic(fight: Brawl, fighter: Brawler) -> str:
    target = _target(fight, fighter)
    if target is None or (fighter.body.spent.attacks and economy.attack_penalty(fight, fighter) < WORST_PENALTY):
        return "done"
    if recovery := _recovery(fight, fighter, target):
        return recovery
    if not _reaches(fight, fighter, target):
        return "escape" if grip_on(fight, fighter) else f"move {target.name}"
    return _attack(fight, fighter, target)
