"""Damage and all that follows it: the wait, dropped weapons, falling and dying."""

from msgspec.structs import replace

from world.core.words import listed
from world.engine.cards import Health
from world.engine.events import Gist, Roll
from world.rulesets.jiffy import anatomy, wording
from world.rulesets.jiffy.state import (
    IDLE,
    LONGEST_STREAK,
    Bout,
    Person,
    at_hand,
    blow_by_id,
    can_use,
    evident_action,
    race_of,
    stop_action,
)
from world.rulesets.jiffy.tables import LONGEST_STAGGER, Location


def health_of(fight: Bout, fighter: Person) -> Health:
    return anatomy.health(race_of(fight, fighter), fighter.body.vitals, fighter.body.down)


def drop_weapon(fight: Bout, fighter: Person) -> None:
    body = fighter.body
    if body.action and body.action.weapon == body.weapon and body.action.kind != "draw":
        stop_action(fight, fighter)
    body.dropped[body.weapon] = fighter.position
    body.weapon = ""


def call_off(fight: Bout, target: Person, *, aid_too: bool) -> None:
    """Free everyone whose action was meant for someone who has fallen or gone. Missiles in the air fly on."""
    for fighter in fight.present:
        action = fighter.body.action
        if not action or action.target != target.id or action.kind == "parry":
            continue
        if aid_too or action.kind in {"strike", "shoot"}:
            text = f"{fighter.name} breaks off, and is free to act."
            seen = evident_action(fight, fighter)
            fight.tell("notice", text if seen else "", actor=fighter, private={} if seen else {fighter.id: text})
            stop_action(fight, fighter)


def settle(fight: Bout, fighter: Person) -> list[str]:
    """Bring a body into line with its wounds. Gives what others see of that, as phrases that follow a name."""
    body, race = fighter.body, race_of(fight, fighter)
    felled = anatomy.downfall(race, body.vitals)
    body.down = felled or (anatomy.HELPLESS if body.held else "")
    seen = []
    if not body.prone and (felled or anatomy.lame(race, body.vitals)):
        body.prone = True
        seen.append("falls prone")
    if body.weapon and (felled or not can_use(fight, fighter, fight.tables.weapons[body.weapon])):
        seen.append(f"drops the {body.weapon}")
        drop_weapon(fight, fighter)
    action = body.action
    if action and (body.down or (action.kind in {"strike", "shoot", "parry"} and not _armed(fight, fighter))):
        stop_action(fight, fighter)
    return [] if body.down else seen


def _armed(fight: Bout, fighter: Person) -> bool:
    return fighter.body.action is not None and fighter.body.action.weapon in at_hand(fight, fighter)


def _stagger(fight: Bout, fighter: Person, damage: int) -> list[str]:
    body = fighter.body
    if body.down or body.start is None or fighter.presence != "in":
        return []
    wait = min(LONGEST_STAGGER, (damage + 1) // 2)
    body.free = max(body.free, fight.rules.now) + wait
    body.opening, body.streak = None, LONGEST_STREAK
    lost = f"loses {wording.jiffies(wait)}"
    action = body.action
    if action is None:
        return [lost]
    evident = evident_action(fight, fighter)
    if action.follow_on or action.kind in IDLE:
        stop_action(fight, fighter)
        return [lost, "abandons the follow-on"] if evident else [lost]
    action.end += wait
    action.jarred = True
    if action.kind == "move" or action.start > fight.rules.now:
        action.start = max(action.start, fight.rules.now) + wait
    if action.kind == "strike" and (blow := blow_by_id(fight, action.blow)):
        blow.lands = action.end
        return [f"{lost} (the {fight.tables.weapons[blow.weapon].blow} now lands at {blow.lands})"]
    return [lost]


def set_loss(fight: Bout, fighter: Person, location: Location, lost: int, *, killing: bool = False) -> list[str]:
    """Set what one location has lost, which stops at twice its points. Gives what others see."""
    body, race = fighter.body, race_of(fight, fighter)
    lost = min(lost, 2 * location.points)
    fresh = lost > body.vitals.lost.get(location.name, 0)
    dies = killing or (fresh and location.vital and lost == 2 * location.points)
    if dies and fight.spares(fighter):
        dies, lost = False, min(max(lost, location.points), 2 * location.points - 1)
    seen = []
    if body.weapon and location.limb == "arm" and lost >= location.points:
        grip = anatomy.working(race, body.vitals, "arm")[: fight.tables.weapons[body.weapon].hands]
        if location in grip:
            seen.append(f"drops the {body.weapon}")
            drop_weapon(fight, fighter)
    body.vitals = anatomy.with_loss(body.vitals, location.name, lost)
    if dies:
        body.vitals = replace(body.vitals, dead=True)
    return seen + settle(fight, fighter)


def wound(fight: Bout, fighter: Person, location: Location, damage: int, *, killing: bool = False) -> list[str]:
    body = fighter.body
    had = anatomy.left(body.vitals, location)
    seen = set_loss(fight, fighter, location, location.points - had + damage, killing=killing)
    if location.limb and had > 0 >= had - damage:
        seen.insert(0, f"loses the use of the {location.name}")
    return [] if body.down else seen + _stagger(fight, fighter, damage)


def aftermath(fight: Bout, fighter: Person, seen: list[str]) -> str:
    """'Rutger is hurt and loses 3 jiffies.'"""
    return f"{fighter.name} {listed([f'is {health_of(fight, fighter).words}', *seen])}."


def tell_wound(
    fight: Bout,
    kind: str,
    text: str,
    fighter: Person,
    location: Location,
    actor: Person | None,
    rolls: list[Roll],
    gist: Gist | None = None,
) -> None:
    """Tell everyone, adding the location's figures for the one whose body it is."""
    own = f"{text} [{anatomy.figures(fighter.body.vitals, location)}]"
    fight.tell(kind, text, actor=actor, rolls=rolls, private={fighter.id: own}, gist=gist)


def tell_fall(fight: Bout, fighter: Person, was: str) -> None:
    """If the fighter has just fallen or died, say so and release whoever was attacking."""
    down = fighter.body.down
    if down and down != was:
        fight.tell("down", f"{fighter.name} is {down}.", actor=fighter)
        call_off(fight, fighter, aid_too=down == anatomy.DEAD)
