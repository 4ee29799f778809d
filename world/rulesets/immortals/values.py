"""A fighter's figures as they stand: pools, power, health, and the sums made from them."""

from world.engine.cards import Health
from world.engine.events import Term
from world.rulesets.immortals.options import HEAVY_SWING
from world.rulesets.immortals.sheet import health_of
from world.rulesets.immortals.state import Action, Battle, Immortal
from world.rulesets.immortals.tables import STALE_EXCHANGES, VOID, Posture


def initiations(fight: Battle, fighter: Immortal) -> int:
    ruled = fighter.body.initiations
    return fight.sheet(fighter).initiations if ruled is None else ruled


def is_conscious(fight: Battle, fighter: Immortal) -> bool:
    return not fighter.body.dead and fighter.body.wounds < fight.sheet(fighter).health


def can_act(fight: Battle, fighter: Immortal) -> bool:
    return is_conscious(fight, fighter) and initiations(fight, fighter) >= 0


def health(fight: Battle, fighter: Immortal) -> Health:
    return health_of(fight.sheet(fighter), fighter.body.wounds, fighter.body.dead, initiations(fight, fighter))


def power(fight: Battle, fighter: Immortal) -> int:
    return max(0, fight.sheet(fighter).power - fighter.body.drained)


def skill(fight: Battle, fighter: Immortal, name: str) -> int:
    return fight.sheet(fighter).skills.get(name, 0)


def pool(fight: Battle, fighter: Immortal, name: str) -> int:
    return max(0, skill(fight, fighter, name) - fighter.body.spent.get(name, 0))


def spend(fighter: Immortal, name: str, points: int) -> None:
    if points:
        fighter.body.spent[name] = fighter.body.spent.get(name, 0) + points


def magazine(fight: Battle, fighter: Immortal, spell: str) -> int:
    return max(0, fight.tables.weapons[spell].magazine - fighter.body.released.get(spell, 0))


def posture(fight: Battle, fighter: Immortal) -> Posture:
    return fight.tables.postures[fighter.body.stance.posture]


def in_hand(fight: Battle, fighter: Immortal) -> str:
    return fight.tables.in_hand(fight.sheet(fighter))


def own_armor(fight: Battle, fighter: Immortal) -> int:
    armor = fight.tables.armor.get(fight.sheet(fighter).armor)
    return armor.stops if armor else 0


def draw_offered(fight: Battle) -> bool:
    return fight.rules.stale >= STALE_EXCHANGES


def _shifts(*terms: tuple[str, int, str]) -> tuple[Term, ...]:
    return tuple(Term(*term) for term in terms if term[1])


def bearing(fighter: Immortal, by_posture: int) -> tuple[Term, ...]:
    body = fighter.body
    return _shifts((f"{body.stance.posture} posture", by_posture, "postures"), ("fear", -body.afraid, "postures"))


def _charge_bonus(fight: Battle, fighter: Immortal, action: Action) -> tuple[str, int, str]:
    rated = action.kind == "charge" and fight.tables.weapons[action.item].charge
    return "charge", posture(fight, fighter).charge if rated else 0, "postures"


def attack_terms(fight: Battle, fighter: Immortal, action: Action) -> tuple[Term, ...]:
    """All but the referee's modifiers, which are read when the blow is compared."""
    name = fight.tables.skill_of(action.item)
    return (
        Term(fight.tables.called(name), skill(fight, fighter, name), "combat"),
        *_shifts(
            ("many actions", -action.crowding, "combat"),
            ("spent", -fighter.body.spent.get(name, 0), "combat"),
            _charge_bonus(fight, fighter, action),
            ("overspending", min(action.power, power(fight, fighter)), "power"),
        ),
        *bearing(fighter, posture(fight, fighter).attack),
    )


def is_heavy(fight: Battle, weapon: str, pace: str) -> bool:
    return pace == "swing" and fight.options["swings"] == "heavy" and "thrust" in fight.tables.weapons[weapon].paces


def force_terms(fight: Battle, fighter: Immortal, action: Action) -> tuple[Term, ...]:
    by_posture = (f"{fighter.body.stance.posture} posture", posture(fight, fighter).damage, "postures")
    rating = Term(action.item, fight.tables.weapons[action.item].damage, "weapons")
    swing = ("heavy swing", HEAVY_SWING * is_heavy(fight, action.item, action.pace), "weapons")
    return (rating, *_shifts(swing, by_posture, _charge_bonus(fight, fighter, action)), *fighter.mod_terms("damage"))


def defense_terms(fight: Battle, fighter: Immortal, base: Term, drawn_on: str, steps: int = 0) -> tuple[Term, ...]:
    body = fighter.body
    spent = body.spent.get(drawn_on, 0) - (body.striking == drawn_on)
    winded = ("winded", -body.winded * (drawn_on == VOID), "defenses")
    return (
        base,
        *_shifts(("spent", -spent, "combat"), ("steps", -steps, "defenses"), winded),
        *bearing(fighter, posture(fight, fighter).defense),
        *fighter.mod_terms("defense"),
    )
