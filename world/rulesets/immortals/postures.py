"""Postures, feints, and who sees through them."""

from world.core.errors import Refused
from world.core.matching import fold, match
from world.core.words import listed, with_article
from world.engine.events import Viewer
from world.engine.fight import SEALED
from world.engine.orders import Order
from world.rulesets.immortals import values
from world.rulesets.immortals.state import Battle, Immortal, Stance
from world.rulesets.immortals.tables import FEINT
from world.rulesets.immortals.wording import stance_words


def _sees_through(fight: Battle, watcher: Immortal, feinter: Immortal) -> bool:
    """Not by an NPC's eyes, or whoever plays one could borrow them against another player."""
    sharp = values.skill(fight, watcher, FEINT) >= values.skill(fight, feinter, FEINT)
    return sharp and watcher.presence == "in" and not watcher.npc


def as_seen(fight: Battle, fighter: Immortal, viewer: Viewer) -> Stance:
    """To the deceived, a feint is the very same as an honest posture."""
    stance = fighter.body.stance
    if not stance.feint or viewer.knows(fighter.id):
        return stance
    sharp = any(_sees_through(fight, fight.fighter(watcher), fighter) for watcher in viewer.fighters)
    return stance if sharp else Stance(stance.feint)


def take(fight: Battle, fighter: Immortal, stance: Stance) -> None:
    """Shift now, and tell each viewer what they see."""
    before, fighter.body.stance = fighter.body.stance, stance
    if stance == before or fight.quiet:
        return
    public = f"{fighter.name} shifts to {with_article(stance.shown)} posture." if stance.shown != before.shown else ""
    if not (stance.feint or before.feint):
        fight.tell("posture", public, actor=fighter)
        return
    truth = f"{fighter.name} is in {with_article(stance.posture)} posture"
    truth += f", behind a feint that looks {stance.feint}." if stance.feint else ", with no feint."
    knowing = [fighter, *(watcher for watcher in fight.present if _sees_through(fight, watcher, fighter))]
    fight.tell("posture", public, actor=fighter, private={watcher.id: truth for watcher in knowing})


def _feinted(fight: Battle, fighter: Immortal, posture: str, typed: str) -> Stance:
    postures = fight.tables.postures
    shown = posture if fold(typed) in ("none", "off") else match(typed, postures, "posture to show")
    if shown == posture:
        return Stance(posture)
    if not values.skill(fight, fighter, FEINT):
        raise Refused(f"A false posture takes Feint 1 or more, and {fighter.name} has none. Type posture {posture}.")
    if postures[posture].charge or postures[shown].charge:
        honest = listed((name for name, other in postures.items() if not other.charge), "or")
        raise Refused(f"A charge can be neither faked nor hidden. A feint works between {honest}.")
    return Stance(posture, shown)


def read_posture(fight: Battle, fighter: Immortal, order: Order) -> Stance:
    flags = order.read_flags([FEINT])
    if order.choice:
        raise Refused("posture takes no =. Type posture aggressive, or posture aggressive/feint defensive.")
    posture = match(order.head, fight.tables.postures, "posture")
    return _feinted(fight, fighter, posture, flags[FEINT]) if FEINT in flags else Stance(posture)


def coming(fighter: Immortal) -> Stance:
    """The stance of the next exchange."""
    body = fighter.body
    return (body.plan and body.plan.stance) or body.next_stance or body.stance


def _choose(fight: Battle, fighter: Immortal, stance: Stance) -> None:
    body = fighter.body
    if not values.can_act(fight, fighter):
        raise Refused(f"{fighter.name} is {values.health(fight, fighter).words}, and can take no posture.")
    if not fight.rules.opened:
        if stance == body.stance:
            raise Refused(f"{fighter.name}'s posture is already {stance_words(stance)}. Type attack <target>.")
        take(fight, fighter, stance)
        return
    body.next_stance = stance
    if body.plan:
        body.plan.stance = None
    text = f"From the next exchange, {fighter.name}'s posture is {stance_words(stance)}. This one's is locked."
    fight.tell(SEALED, actor=fighter, private={fighter.id: text})


def posture(fight: Battle, fighter: Immortal, order: Order) -> None:
    _choose(fight, fighter, read_posture(fight, fighter, order))


def feint(fight: Battle, fighter: Immortal, order: Order) -> None:
    _choose(fight, fighter, _feinted(fight, fighter, coming(fighter).posture, order.args))
