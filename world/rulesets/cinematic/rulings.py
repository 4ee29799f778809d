"""The referee's hand on a fighter."""

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import number
from world.kit import fields
from world.rulesets.cinematic import injury
from world.rulesets.cinematic.sheet import Vitals
from world.rulesets.cinematic.state import Body, Brawl, Brawler, build_of, grip_on, health_of, in_hand, let_go, loaded

LOWEST_LIFE = -999
MOST_INITIATIVE = 999
SWITCHED = ("prone", "surprised", "stunned", "fury")
FIELDS = ("lp", "init", "ammo", *SWITCHED, "out", "dead", "grappled", "crippled")


def embody(life: int, vitals: Vitals, earlier: Body | None) -> Body:
    if earlier is None:
        return Body(vitals, out=vitals.dead)
    healed_awake = vitals.lost < min(earlier.vitals.lost, life)
    return replace(earlier, vitals=vitals, out=vitals.dead or (earlier.out and not healed_awake))


def hurt(fight: Brawl, fighter: Brawler, amount: int) -> None:
    if amount > 0:
        injury.lose_life(fighter, amount)
        injury.suffer(fight, fighter)


def _set_life(fight: Brawl, fighter: Brawler, value: str) -> str:
    life = build_of(fight, fighter).life
    wanted = number(value, "Life Points", LOWEST_LIFE, life)
    change = wanted - life + fighter.body.vitals.lost
    if change > 0:
        injury.regain_life(fight, fighter, change)
    else:
        injury.lose_life(fighter, -change)
    if wanted <= 0 and injury.is_ordinary(fight, fighter):
        injury.knock_out(fight, fighter)
    return f"Life Points changed, now {health_of(fight, fighter).words}"


def _set_ammo(fight: Brawl, fighter: Brawler, value: str) -> str:
    held = in_hand(fight, fighter)
    if loaded(fight, fighter, held) is None:
        raise Refused(f"{fighter.name} is holding nothing that takes ammunition.")
    holds = fight.tables.weapons[held].holds
    rounds = number(value, f"Rounds in the {held}", 0, holds)
    fighter.body.fired[held] = holds - rounds
    if rounds == holds:
        del fighter.body.fired[held]
    return f"{rounds} of {holds} rounds in the {held}"


def _set_condition(fight: Brawl, fighter: Brawler, name: str, on: bool) -> None:
    body = fighter.body
    if name in SWITCHED:
        setattr(body, name, on)
    elif name in ("grappled", "crippled"):
        if on:
            raise Refused(f"Only an attack leaves someone {name}. You can end it with {name}=off.")
        if name == "crippled":
            body.crippled = []
        elif grip := grip_on(fight, fighter):
            let_go(fight, fight.fighter(grip.holder))
    elif on:
        body.out, body.vitals = True, replace(body.vitals, dead=name == "dead")
    elif name == "out" and body.vitals.dead:
        raise Refused(f"{fighter.name} is dead. Set dead=off to undo that.")
    elif name == "out" or body.vitals.dead:
        body.out, body.vitals = False, replace(body.vitals, dead=False)


def adjust(fight: Brawl, fighter: Brawler, field: str, value: str) -> str:
    name = fields.field_named(field, FIELDS)
    if name == "lp":
        return _set_life(fight, fighter, value)
    if name == "ammo":
        return _set_ammo(fight, fighter, value)
    if name == "init":
        return fields.initiative(-MOST_INITIATIVE, MOST_INITIATIVE)(fight, fighter, value)
    on = fields.is_on(name, value)
    _set_condition(fight, fighter, name, on)
    return fields.switched({"out": "out cold", "fury": "in a Righteous Fury"}.get(name, name), on)
