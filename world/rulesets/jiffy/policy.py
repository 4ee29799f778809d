"""Answers given for a fighter: by standing order, and by an NPC's tactic."""

from collections.abc import Sequence

from world.engine.hiding import offered
from world.engine.state import Prompt
from world.rulesets.jiffy import actions, anatomy, attacks, checks, parries
from world.rulesets.jiffy.state import (
    DEFEND,
    LONGEST_STREAK,
    Bout,
    Person,
    at_hand,
    opening_of,
    race_of,
    seen_free,
    wound_penalty,
)
from world.rulesets.jiffy.tables import RANGE_PENALTY, REACH, Weapon

WORTH_TRYING = 25
"""The lowest chance, in percent, on which an NPC spends time shooting from afar."""
WORTH_PARRYING = 10
"""The same for a parry that earns no follow-on with the weapon in hand."""
WORTH_AIMING = 15


def ordered(fight: Bout, prompt: Prompt) -> str | None:
    fighter = fight.fighter(prompt.fighter)
    if prompt.kind != DEFEND:
        return _ordered_attack(fight, fighter)
    defense = fight.standing_order(fighter, "defense")
    if defense == "ask":
        return None
    # Against two foes there is always something to parry, and the strike back would never come.
    return "defend none" if defense == "none" or _ordered_attack(fight, fighter) == "riposte" else "parry"


def _ordered_attack(fight: Bout, fighter: Person) -> str | None:
    streak, last, counter = fighter.body.streak, fighter.body.last, attacks.counterattack(fight, fighter)
    ripostes = fight.standing_order(fighter, "counter") == "riposte" and streak < LONGEST_STREAK
    repeat = last if last and 0 < streak < attacks.attacks_wanted(fight, fighter, last) else None
    for command, attack in (("riposte", counter if ripostes else None), ("again", repeat)):
        if attack and not (fight.fighter(attack.target).body.down or attacks.obstacle(fight, fighter, attack)):
            return command
    return None


def likeliest_foes(fight: Bout, fighter: Person) -> list[Person]:
    """Nearest first. Among those in reach: whoever was just parried, then the last target, then an even spread."""
    foes, opening, last = fight.foes(fighter), opening_of(fight, fighter), fighter.body.last
    if not foes:
        return []
    turn = fighter.id % len(foes)
    favorite = opening.foe if opening else last.target if last else None
    here = fighter.position
    return sorted(foes[turn:] + foes[:turn], key=lambda f: (max(REACH, abs(f.position - here)), f.id != favorite))


def _best(fight: Bout, fighter: Person, target: Person, names: Sequence[str]) -> str:
    """Of these weapons, the one that does most damage a jiffy at close quarters. Empty if none gets through."""
    sheet, stops, opening = fight.sheet(fighter), fight.tables.stops(target.body.armor), opening_of(fight, fighter)
    best, most = "", 0.0
    for name in names:
        weapon = fight.tables.weapons[name]
        time = weapon.follow_on_time if opening and opening.weapon == name else weapon.speed
        rate = sheet.skill(weapon.skill) * checks.mean_damage(weapon.damage, stops) / time
        if rate > most and not (target.assailant is not None and set(target.traits.immune) & set(weapon.types)):
            best, most = name, rate
    return best


def _to_draw(fight: Bout, fighter: Person, target: Person, serves: str) -> str:
    """The NPC's own weapon if it serves; else one that it is trained in; else, if it must, any melee weapon."""
    sheet, weapons = fight.sheet(fighter), fight.tables.weapons
    if serves and (fighter.body.weapon or not sheet.weapon):
        return ""
    carried = filter(fight.tables.in_hand, offered(weapons, sheet.weapon))
    free = [name for name in carried if not actions.draw_obstacle(fight, fighter, name)]
    own = [name for name in free if name == sheet.weapon]
    trained = [name for name in free if weapons[name].skill in sheet.skills]
    melee = [] if serves else [name for name in free if not weapons[name].flight]
    return next(filter(None, (_best(fight, fighter, target, names) for names in (own, trained, melee))), "")


def _chance(fight: Bout, fighter: Person, target: Person, weapon: Weapon) -> int:
    steps = fight.distance(fighter, target) // weapon.step if weapon.flight else 0
    return fight.sheet(fighter).skill(weapon.skill) + wound_penalty(fight, fighter) + RANGE_PENALTY * steps


def _attack(fight: Bout, fighter: Person, target: Person, name: str) -> str:
    """Scattered wounds fell slowly, so it aims at the vital location that it can empty soonest, if it can hit one."""
    chance = _chance(fight, fighter, target, fight.tables.weapons[name])
    places = [at for at in race_of(fight, target).locations if at.vital and chance + at.aim >= WORTH_AIMING]
    # Every wound is told with its place and its figure, so what is left there is no secret.
    best = max(places, key=lambda at: (chance + at.aim) / max(1, anatomy.left(target.body.vitals, at)), default=None)
    return f"attack {target.name}={name}{f'/{best.name}' if best else ''}"


def _from_afar(fight: Bout, fighter: Person, target: Person) -> str:
    weapon = fight.tables.weapons.get(fighter.body.weapon)
    if not (weapon and weapon.flight):
        return f"move {target.name}"
    near = fight.distance(fighter, target) < weapon.step + REACH
    if near or fighter.held or _chance(fight, fighter, target, weapon) >= WORTH_TRYING:
        return _attack(fight, fighter, target, fighter.body.weapon)
    meters = min(weapon.step, actions.LONGEST_MOVE)
    return f"move {fighter.position + (meters if target.position > fighter.position else -meters)}"


def _defense(fight: Bout, fighter: Person) -> str:
    """A parry and its follow-on take no longer than an attack, so one with the weapon in hand costs nothing."""
    if opening_of(fight, fighter):
        return "defend none"
    best = next(parries.each_open(fight, fighter))
    harm = checks.mean_damage(fight.tables.weapons[best.blow.weapon].damage, fight.tables.stops(fighter.body.armor))
    worth = harm and (best.weapon == fighter.body.weapon or parries.needs(fight, fighter, best) >= WORTH_PARRYING)
    return "parry" if worth else "defend none"


def _invites_a_blow(fight: Bout, fighter: Person, foes: Sequence[Person], name: str) -> bool:
    """In a duel, whoever starts second gets a parry, and a follow-on too quick to be parried. It waits only once."""
    body, foe, weapons = fighter.body, foes[0], fight.tables.weapons
    if (
        (body.acted and not body.streak)
        or not foe.body.weapon
        or (foes[1:] and fight.distance(fighter, foes[1]) <= REACH)
    ):
        return False
    own, other = weapons[name], weapons[foe.body.weapon]
    can_answer = own.parries and own.speed > 1 and own.parry_time < other.speed and not other.flight
    return can_answer and seen_free(fight, foe) <= fight.rules.now and not opening_of(fight, fighter)


def tactic(fight: Bout, prompt: Prompt) -> str:
    fighter = fight.fighter(prompt.fighter)
    if prompt.kind == DEFEND:
        return _defense(fight, fighter)
    foes = likeliest_foes(fight, fighter)
    if not foes:
        return "done"
    if actions.can_stand(fight, fighter):
        return "stand"
    target, ready = foes[0], at_hand(fight, fighter)
    weapon = _best(fight, fighter, target, ready)
    if drawn := _to_draw(fight, fighter, target, weapon):
        return f"wield {drawn}"
    if fight.distance(fighter, target) > REACH:
        return _from_afar(fight, fighter, target)
    if weapon and _invites_a_blow(fight, fighter, foes, weapon):
        return "wait 1"
    if not weapon and (wounded := anatomy.bindable(race_of(fight, fighter), fighter.body.vitals)):
        return f"bind me={min(wounded, key=lambda place: place.limb != 'arm').name}"
    return _attack(fight, fighter, target, weapon or ready[0]) if ready else "done"
