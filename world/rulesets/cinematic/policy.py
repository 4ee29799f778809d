"""Answers given for a fighter: standing orders and NPC tactics."""

from collections.abc import Iterator

from world.rulesets.cinematic import contest, damage, economy
from world.rulesets.cinematic.charts import UNARMED
from world.rulesets.cinematic.declaring import band_to
from world.rulesets.cinematic.rolls import DIE, success_levels
from world.rulesets.cinematic.state import (
    REACH,
    Attack,
    Brawl,
    Brawler,
    build_of,
    grip_on,
    health_of,
    in_hand,
    loaded,
)

WORST_PENALTY = -6
"""Past this, an extra action is better kept for defense."""
_MOST_LEFT = {1: 1 / 3, 2: 3 / 4}
"""The share of their Life Points that someone can have left, by the health level that everyone sees."""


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


def _holds(fight: Brawl, fighter: Brawler, target: Brawler) -> bool:
    grip = grip_on(fight, target)
    return grip is not None and grip.holder == fighter.id


def _options(fight: Brawl, fighter: Brawler, target: Brawler, close: bool) -> Iterator[tuple[str, Attack]]:
    tables, build, held = fight.tables, build_of(fight, fighter), in_hand(fight, fighter)
    if held:
        weapon = tables.weapons[held]
        name, rounds = tables.maneuver_for(weapon.use), loaded(fight, fighter, held)
        for shots in range(1, min(weapon.rate, rounds or weapon.rate) + 1):
            yield held + f"/shots {shots}" * (shots > 1), Attack(fighter.id, target.id, name, held, shots=shots)
        if weapon.burst:
            yield f"{held}/burst", Attack(fighter.id, target.id, name, held, burst=True)
    for name, maneuver in tables.maneuvers.items() if close else ():
        gifted = not maneuver.needs_quality or maneuver.needs_quality in build.qualities
        usable = maneuver.plain or (maneuver.needs_grapple and maneuver.base and _holds(fight, fighter, target))
        if usable and gifted and build.figures["str"] >= maneuver.needs_strength:
            yield name, Attack(fighter.id, target.id, name)


def _worth(fight: Brawl, attack: Attack) -> int:
    """Damage times the ways to land it against a dodge, from the two sheets alone."""
    own, other = (build_of(fight, fight.fighter(who)) for who in (attack.attacker, attack.target))
    base, kind = damage.base_of(fight, attack) or (0, "bash")
    bonus = own.value(fight.tables.maneuvers[attack.maneuver].roll)
    bonus -= attack.shots - 1 if fight.options["shots"] == "multiply" else 0
    guard, worth = other.value(fight.tables.defenses["dodge"].roll), 0
    for result in range(bonus + 1, bonus + DIE + 1):
        hits = damage.volley(fight.options, attack, success_levels(result), None)
        harm = sum(damage.wound_sizes(hits, base, other.armor[kind], other.factors[kind]))
        worth += min(harm, other.life) * min(DIE, max(1, result - guard))
    return worth


def _favorite(fight: Brawl, fighter: Brawler, target: Brawler, close: bool) -> str:
    held, favorites = in_hand(fight, fighter), build_of(fight, fighter).favorites
    rounds = loaded(fight, fighter, held)
    shots = min(rounds, fight.tables.weapons[held].rate) if rounds else 0
    rules = fight.options["shots"], fight.options["burst"]
    situation = (held, shots, close, _holds(fight, fighter, target), build_of(fight, target).likeness, rules)
    if situation not in favorites:
        options = _options(fight, fighter, target, close)
        favorites[situation] = max(options, key=lambda option: _worth(fight, option[1]))[0]
    return favorites[situation]


def staking_shot(fight: Brawl, fighter: Brawler, target: Brawler) -> str:
    """The called shot by which the weapon in hand could turn this target to dust, if there is one."""
    held = in_hand(fight, fighter)
    if not (held and fight.tables.weapons[held].wood and build_of(fight, target).undead):
        return ""
    kind, shots = fight.tables.weapons[held].kind, fight.tables.called_shots
    return next((name for name, shot in shots.items() if shot.stakes and kind in (shot.types or [kind])), "")


def _blow(fight: Brawl, fighter: Brawler, target: Brawler, close: bool) -> str:
    if shot := staking_shot(fight, fighter, target):
        held, other = in_hand(fight, fighter), build_of(fight, target)
        weapon = fight.tables.weapons[held]
        through = build_of(fight, fighter).value(weapon.base) + 2 - other.armor[weapon.kind]
        most_left = other.life * _MOST_LEFT.get(health_of(fight, target).level, 1)
        if through * fight.tables.called_shots[shot].stakes >= most_left:
            return f"{held}/{shot}"
    return _favorite(fight, fighter, target, close)


def turn_tactic(fight: Brawl, fighter: Brawler) -> str:
    target, body, tables = _target(fight, fighter), fighter.body, fight.tables
    if target is None or (body.spent.attacks and economy.attack_penalty(fight, fighter) < WORST_PENALTY):
        return "done"
    if body.prone:
        return "stand"
    if body.dropped and (weapon := build_of(fight, fighter).weapon):
        return f"wield {weapon}"
    held = in_hand(fight, fighter)
    if loaded(fight, fighter, held) == 0:
        return "reload"
    close = fight.distance(fighter, target) <= REACH
    if not close:
        usual = tables.maneuver_for(tables.weapons[held].use) if held else UNARMED
        if band_to(fight, fighter, target, tables.maneuvers[usual]) is None:
            return "escape" if grip_on(fight, fighter) else f"move {target.name}"
    return f"attack {target.name}={_blow(fight, fighter, target, close)}"
