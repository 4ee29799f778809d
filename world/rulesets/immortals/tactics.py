"""How an NPC declares, from its own sheet and what anyone can see."""

from math import ceil
from typing import NamedTuple

from world.rulesets.immortals import values
from world.rulesets.immortals.options import SHORT_PLAN
from world.rulesets.immortals.state import Battle, Immortal
from world.rulesets.immortals.tables import FEINT, LONGEST_CHARGE, MOST_ACTIONS, NEUTRAL, REACH, SHORTEST_CHARGE, STRIDE


def likeliest_targets(fight: Battle, fighter: Immortal) -> list[Immortal]:
    """Nearest first. Teammates share those out, the worst hurt first, since blows at the fallen are wasted."""

    def distance(foe: Immortal) -> int:
        return max(REACH, fight.distance(fighter, foe))

    foes = sorted(fight.foes(fighter), key=lambda foe: (distance(foe), values.health(fight, foe).level))
    if foes:
        nearest = sum(distance(foe) == distance(foes[0]) for foe in foes)
        place = sum(ally.id < fighter.id and values.can_act(fight, ally) for ally in fight.allies(fighter))
        foes.insert(0, foes.pop(place % nearest))
    return foes


def usable_weapons(fight: Battle, fighter: Immortal) -> list[str]:
    """What is in hand, and the weapon that names each other skill with a pool."""
    tables = fight.tables
    names = dict.fromkeys([values.in_hand(fight, fighter), *fight.sheet(fighter).skills])
    weapons = tables.weapons_for(fight.sheet(fighter))
    trained = (name for name in names if name in weapons and values.pool(fight, fighter, tables.skill_of(name)))
    return [name for name in trained if fight.may_take_up(fighter, name)]


def _worth(fight: Battle, fighter: Immortal, target: Immortal, name: str) -> int:
    weapon = fight.tables.weapons[name]
    worth = 2 * values.pool(fight, fighter, fight.tables.skill_of(name)) + weapon.damage
    if weapon.radius:
        for other in fight.present:
            near = fight.distance(other, target) <= weapon.radius
            if near and other is not fighter and other is not target and values.is_conscious(fight, other):
                worth += -20 if other.side == fighter.side else 4
    at_hand = weapon.kind != "held" or name == values.in_hand(fight, fighter)
    return worth + 2 * at_hand + 3 * (fight.distance(fighter, target) <= weapon.reach)


class _Mood(NamedTuple):
    """A plan that never varied could be answered in advance."""

    blows: int
    power: int
    """Spent on the first blow."""
    presses: bool


_MOODS = (
    *[_Mood(2, 0, presses=True)] * 3,
    *[_Mood(2, 1, presses=True)] * 2,
    _Mood(3, 0, presses=True),
    _Mood(3, 1, presses=True),
    _Mood(2, 0, presses=False),
)


def _mood(fight: Battle, fighter: Immortal) -> _Mood:
    return _MOODS[fight.whim(fighter, len(_MOODS))]


def _pace(fight: Battle, fighter: Immortal, name: str) -> str:
    """The quickest, unless a slower one hits harder."""
    paces = fight.tables.paces
    usable = [
        p for p in fight.tables.weapons[name].paces if not paces[p].precast or values.magazine(fight, fighter, name)
    ]
    return min(usable, key=lambda pace: (not values.is_heavy(fight, name, pace), paces[pace].cost))


def _pressing(fight: Battle, fighter: Immortal) -> list[str]:
    """After an exchange with no blood, or a charge, and often besides, take the posture that hits hardest."""
    postures, now = fight.tables.postures, fighter.body.stance.posture
    fiercest = max(postures, key=lambda name: postures[name].attack)
    if now == fiercest or not (fight.rules.stale or postures[now].charge or _mood(fight, fighter).presses):
        return []
    can_feint = values.skill(fight, fighter, FEINT) and not postures[fiercest].charge
    return [f"posture {fiercest}{f'/feint {NEUTRAL}' if can_feint else ''}"]


def _blows(fight: Battle, fighter: Immortal, target: Immortal, name: str, room: int) -> list[str]:
    """After exchanges with no blood, it tries in turn few sharp blows, and all its power in one."""
    weapon, stale, mood = fight.tables.weapons[name], fight.rules.stale, _mood(fight, fighter)
    times = min(room, SHORT_PLAN if stale else mood.blows, values.pool(fight, fighter, fight.tables.skill_of(name)))
    # A player who is handed to tactics would miss the power afterwards.
    power = min(values.power(fight, fighter), 99 if stale > 1 else mood.power * fighter.npc)
    aim, first = f"{target.name}={name}", f"/power {power}" * bool(power)
    charges = values.posture(fight, fighter).charge and weapon.parries and not fighter.held
    if charges and SHORTEST_CHARGE <= fight.distance(fighter, target) <= LONGEST_CHARGE:
        return [f"charge {aim}{first}"]
    pace = _pace(fight, fighter, name)
    quick = values.magazine(fight, fighter, name) if fight.tables.paces[pace].precast else times
    blows = [f"attack {aim}{f'/{pace}' * (blow < quick and pace != weapon.paces[0])}" for blow in range(times)]
    return [blows[0] + first, *blows[1:]]


def declaration(fight: Battle, fighter: Immortal) -> str:
    targets, weapons = likeliest_targets(fight, fighter), usable_weapons(fight, fighter)
    draw = ["draw"] * values.draw_offered(fight)
    if not (targets and weapons):
        return "draw" if draw else "done"
    target = targets[0]
    name = max(weapons, key=lambda name: _worth(fight, fighter, target, name))
    weapon, gap = fight.tables.weapons[name], fight.distance(fighter, target)
    room = MOST_ACTIONS - 1 - max(0, ceil((gap - weapon.reach) / STRIDE))
    if fighter.held and gap > weapon.reach:
        return "draw" if draw else "done"
    if room < 1:
        return f"move {target.name}"
    charging = next((key for key, posture in fight.tables.postures.items() if posture.charge), "")
    if weapon.charge and charging and gap > LONGEST_CHARGE and not values.posture(fight, fighter).charge:
        mark = target.position + (LONGEST_CHARGE - REACH) * (1 if fighter.position > target.position else -1)
        return f"declare move {mark}, posture {charging}"
    return "declare " + ", ".join([*_blows(fight, fighter, target, name, room), *_pressing(fight, fighter), *draw])
