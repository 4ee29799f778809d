"""Drama Points, and first aid."""

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import match
from world.core.words import bracketed, counted
from world.engine.orders import Order
from world.rulesets.cinematic import flow, injury
from world.rulesets.cinematic.actions import only_head
from world.rulesets.cinematic.rolls import action_terms, roll, success_levels
from world.rulesets.cinematic.state import REACH, Brawl, Brawler, brace, build_of, health_of, life_left
from world.rulesets.cinematic.wording import roll_notes

FEATS = ("roll", "attack", "defense", "damage", "test")
FURY_COST = 2


def points_of(fight: Brawl, fighter: Brawler) -> int:
    return build_of(fight, fighter).drama_points(fighter.body.vitals)


def _allowance(fight: Brawl, fighter: Brawler) -> int:
    fixed = fighter.body.vitals.allowance
    return build_of(fight, fighter).budget.drama if fixed is None else fixed


def _spend(fight: Brawl, fighter: Brawler, cost: int, what: str) -> None:
    points, vitals = points_of(fight, fighter), fighter.body.vitals
    if points < cost:
        raise Refused(
            f"{what} costs {counted(cost, 'Drama Point')}, and {fighter.name} has {points}. Staff award them."
        )
    fighter.body.vitals = replace(vitals, spent=vitals.spent + cost, allowance=_allowance(fight, fighter))


def _announce(fight: Brawl, fighter: Brawler, text: str, own: str = "") -> None:
    left = f"{text} {own}{counted(points_of(fight, fighter), 'Drama Point')} left."
    fight.tell("drama", text, actor=fighter, private={fighter.id: left})


def heroic(fight: Brawl, fighter: Brawler, order: Order) -> None:
    body, purpose = fighter.body, match(only_head(order) or FEATS[0], FEATS, "Heroic Feat")
    flow.require_awake(fighter)
    if body.feat:
        raise Refused(f"{fighter.name} already has a Heroic Feat waiting for the next {body.feat}.")
    if body.spent.feat:
        raise Refused("A Heroic Feat is allowed once a round. Type it again next round.")
    _spend(fight, fighter, 1, "A Heroic Feat")
    body.feat, body.spent.feat = purpose, True
    brace(fight, fighter)
    _announce(fight, fighter, f"{fighter.name} spends a Drama Point on a Heroic Feat: +10 on the next {purpose}.")


def okay(fight: Brawl, fighter: Brawler, order: Order) -> None:
    order.expect_nothing()
    body = fighter.body
    if body.vitals.dead:
        raise Refused(f"{fighter.name} is dead, which no Drama Point mends. Staff can reverse a death.")
    if not body.vitals.lost:
        raise Refused(f"{fighter.name} is unhurt. Keep the Drama Point for when it helps.")
    if body.spent.okay:
        raise Refused("I Think I'm Okay is allowed once a round. Type it again next round.")
    _spend(fight, fighter, 1, "I Think I'm Okay")
    body.spent.okay = not fight.between_fights
    injury.regain_life(fight, fighter, body.vitals.lost - body.vitals.lost // 2)
    health = health_of(fight, fighter)
    text = f"{fighter.name} spends a Drama Point on I Think I'm Okay, and is {health.words}."
    _announce(fight, fighter, text, f"Life Points {health.current}/{health.maximum}; ")


def fury(fight: Brawl, fighter: Brawler, order: Order) -> None:
    order.expect_nothing()
    flow.require_awake(fighter)
    if fighter.body.fury:
        raise Refused(f"{fighter.name} is already in a Righteous Fury, which lasts the whole fight.")
    _spend(fight, fighter, FURY_COST, "Righteous Fury")
    fighter.body.fury = True
    text = f"{fighter.name} spends {FURY_COST} Drama Points on Righteous Fury: +5 on attacks for this fight."
    _announce(fight, fighter, text)


def award(fight: Brawl, fighter: Brawler, amount: int) -> None:
    points, vitals = points_of(fight, fighter), fighter.body.vitals
    if points + amount < 0:
        raise Refused(f"{fighter.name} has only {counted(points, 'Drama Point')}. Take that many or fewer.")
    allowance = _allowance(fight, fighter) if amount < 0 else vitals.allowance
    fighter.body.vitals = replace(vitals, awarded=vitals.awarded + amount, allowance=allowance)


def aid_obstacle(fight: Brawl, medic: Brawler, patient: Brawler) -> str:
    """Why first aid cannot be given. Empty if it can."""
    body = patient.body
    if body.vitals.dead:
        return f"{patient.name} is dead, and past first aid."
    if not (body.vitals.lost or body.out):
        return f"{patient.name} is unhurt. Type firstaid <name> for someone who is wounded."
    if body.aided or (body.vitals.treated >= body.vitals.lost and not body.out):
        return f"{patient.name} has had first aid for these wounds, and it works once. See news healing."
    if not fight.between_fights and (yards := fight.distance(medic, patient)) > REACH:
        return f"{patient.name} is {yards} yards away. Type move {patient.name} first."
    return ""


def first_aid(fight: Brawl, fighter: Brawler, order: Order) -> None:
    patient = fight.find(order.head, fighter) if only_head(order) else fighter
    flow.require_awake(fighter)
    if obstacle := aid_obstacle(fight, fighter, patient):
        raise Refused(obstacle)
    if not fight.between_fights:
        flow.require_turn(fight, fighter, f"firstaid {patient.name}")
    flow.open_fight(fight, fighter)
    terms = [*build_of(fight, fighter).terms("int + doctor"), *action_terms(fight, fighter)]
    rolled, body = roll(fight, fighter, "first aid", terms), patient.body
    fighter.body.spent.attacks += not fight.between_fights
    levels = success_levels(rolled.total)
    result = f"worth {counted(levels, 'Life Point')}" if levels else "which heals nothing"
    whom = "applies first aid" if patient is fighter else f"gives {patient.name} first aid"
    text = f"{fighter.name} {whom}{bracketed(roll_notes(fight, rolled))}: {rolled.total}, {result}."
    fight.tell("aid", text, actor=fighter, rolls=[rolled])
    injury.regain_life(fight, patient, min(levels, body.vitals.lost - body.vitals.treated))
    body.vitals, body.aided = replace(body.vitals, treated=body.vitals.lost), not fight.between_fights
    if not injury.is_ordinary(fight, patient) or life_left(fight, patient) > 0:
        injury.wake(fight, patient)
