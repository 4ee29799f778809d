"""The chain of defenses: void, then parry, then dodge."""

from collections.abc import Sequence
from typing import NamedTuple

from world.core.errors import Refused
from world.core.matching import match
from world.core.words import counted
from world.engine.events import Roll, Term, total
from world.rulesets.immortals import values
from world.rulesets.immortals.state import Battle, Blow, Immortal
from world.rulesets.immortals.tables import CHAIN, DODGE, PARRY, REACH, VOID, VOID_PRICE
from world.rulesets.immortals.wording import item_words

POLICIES = ("best", "ask", "none", *CHAIN, "chain")
WEAPON, SHIELD, UNTRAINED = "weapon", "shield", "untrained shield"


class Guard(NamedTuple):
    """One way to meet a blow, open now."""

    link: str
    pool: str
    cost: int
    terms: tuple[Term, ...]
    means: str = ""
    """Of a parry: WEAPON, SHIELD or UNTRAINED."""

    @property
    def value(self) -> int:
        return total(self.terms)

    @property
    def price(self) -> int:
        """In power, for each +1."""
        return VOID_PRICE if self.link == VOID else 1

    @property
    def name(self) -> str:
        return "shield parry" if self.means in (SHIELD, UNTRAINED) else self.link


def read_policy(text: str) -> str:
    """One policy, or several links of the chain in their proper order."""
    words = {match(word, POLICIES, "defense") for word in text.replace(",", " ").split() if word.lower() != "and"}
    if len(words) > 1 and not words.issubset(CHAIN):
        raise Refused(
            "Only void, parry and dodge go together. Type defend void parry, or one word such as defend best."
        )
    return " ".join(word for word in POLICIES if word in words) or "best"


def policy(fight: Battle, fighter: Immortal) -> str:
    plan = fighter.body.plan
    return (plan.defense if plan else "") or fight.standing_order(fighter, "defense")


def attack_terms(fight: Battle, blow: Blow) -> tuple[Term, ...]:
    return (*blow.attack, *fight.fighter(blow.attacker).mod_terms("attack"))


def void_guard(fight: Battle, blow: Blow) -> Guard | str:
    """Like the other guards: what is open, or the rule that closes it."""
    target = fight.fighter(blow.target)
    if blow.center is not None:
        return "An area can only be dodged."
    if not values.pool(fight, target, VOID):
        return f"{target.name}'s void pool is empty."
    base = Term(fight.tables.called(VOID), values.skill(fight, target, VOID), "defenses")
    return Guard(VOID, VOID, 0, values.defense_terms(fight, target, base, VOID))


def _shield_closed(fight: Battle, blow: Blow, target: Immortal) -> str:
    name = fight.sheet(target).shield
    shield, covered = fight.tables.shields.get(name), target.body.covered
    if shield is None:
        return f"{target.name} has no shield ready."
    if blow.attacker not in covered and len(covered) >= shield.covers:
        return f"The {name} covers only {counted(shield.covers, 'attacker')} in an exchange."
    return ""


def parry_guard(fight: Battle, blow: Blow, means: str) -> Guard | str:
    target, tables = fight.fighter(blow.target), fight.tables
    sheet = fight.sheet(target)
    if blow.center is not None:
        return "An area can only be dodged."
    held = tables.in_hand(sheet)
    pool = tables.skill_of(held)
    if means == WEAPON:
        if tables.weapons[blow.weapon].range:
            return "Only a shield parries a missile."
        if not (tables.weapons[held].parries and sheet.parries.get(pool)):
            return f"{target.name} has no {tables.called(pool)} parry."
        base = Term(f"{tables.called(pool)} parry", sheet.parries[pool], "defenses")
    elif closed := _shield_closed(fight, blow, target):
        return closed
    else:
        pool = tables.shields[sheet.shield].skill if means == SHIELD else pool
        base = Term(tables.called(pool), sheet.skills.get(pool, 0), "armor")
    if not values.pool(fight, target, pool):
        return f"A parry takes 1 point, and {target.name}'s {tables.called(pool)} pool is empty."
    return Guard(PARRY, pool, 1, values.defense_terms(fight, target, base, pool), means)


def against_a_power(fight: Battle, target: Immortal) -> Roll:
    """The better of void and dodge, as they stand."""
    links = [VOID] if target.body.cornered or target.held else [VOID, DODGE]
    link = max(links, key=lambda link: values.pool(fight, target, link))
    base = Term(fight.tables.called(link), values.skill(fight, target, link), "defenses")
    terms = values.defense_terms(fight, target, base, link)
    return Roll(f"{target.name}'s {link}", total(terms), terms=terms, owner=target.id)


def steps_to_safety(fight: Battle, blow: Blow) -> int:
    if blow.center is None:
        return 1
    return fight.tables.weapons[blow.weapon].radius + 1 - abs(fight.fighter(blow.target).position - blow.center)


def dodge_guard(fight: Battle, blow: Blow) -> Guard | str:
    target, steps = fight.fighter(blow.target), max(1, steps_to_safety(fight, blow))
    if target.body.cornered or target.held:
        return f"A dodge must change location, and {target.name} is {'held' if target.held else 'cornered'}."
    if (left := values.pool(fight, target, DODGE)) < steps:
        return f"Safety is {counted(steps, 'step')} away, and {target.name}'s dodge pool holds {left}."
    base = Term(fight.tables.called(DODGE), values.skill(fight, target, DODGE), "defenses")
    return Guard(DODGE, DODGE, steps, values.defense_terms(fight, target, base, DODGE, steps))


def ways(fight: Battle, blow: Blow, link: str) -> list[Guard | str]:
    """Parries come in the order that costs the defender least."""
    if CHAIN.index(link) < blow.link:
        return [f"The order is void, parry, dodge, and the moment to {link} has passed."]
    if link == PARRY:
        return [parry_guard(fight, blow, means) for means in (SHIELD, WEAPON, UNTRAINED)]
    return [void_guard(fight, blow) if link == VOID else dodge_guard(fight, blow)]


def open_guards(fight: Battle, blow: Blow, links: Sequence[str] = CHAIN) -> list[Guard]:
    if not values.can_act(fight, fight.fighter(blow.target)):
        return []
    return [way for link in links for way in ways(fight, blow, link) if isinstance(way, Guard)]


def strongest(fight: Battle, blow: Blow, guards: Sequence[Guard]) -> Guard:
    """The first that stops the blow, or failing that the highest."""
    enough = total(attack_terms(fight, blow)) + 1
    return max(guards, key=lambda guard: min(guard.value, enough))


def _dodge_direction(fight: Battle, blow: Blow, asked: str) -> int:
    """Out by the nearest edge of an area. Otherwise back from the attacker, unless that would break off the fight."""
    target = fight.fighter(blow.target)
    if blow.center is not None and target.position != blow.center:
        return 1 if target.position > blow.center else -1
    gap = target.position - fight.fighter(blow.attacker).position
    away = -1 if gap < 0 else 1
    usual = "away" if blow.center is not None or abs(gap) < REACH else "toward"
    return away if (asked or usual) == "away" else -away


def _stop(fight: Battle, blow: Blow, guard: Guard, direction: str) -> str:
    target = fight.fighter(blow.target)
    if guard.link == VOID:
        if fight.options["void"] == "tiring":
            target.body.winded, target.body.voided = target.body.winded + 1, True
        return "twists aside"
    if guard.link == DODGE:
        target.position += guard.cost * _dodge_direction(fight, blow, direction)
        return f"dodges {guard.cost} m, to {target.position}"
    item = values.in_hand(fight, target) if guard.means == WEAPON else fight.sheet(target).shield
    natural = guard.means == WEAPON and fight.tables.weapons[item].kind == "natural"
    return "blocks it" if natural else f"parries with {item_words(fight, target, item)}"


def attempt(fight: Battle, blow: Blow, guard: Guard, power: int = 0, direction: str = "") -> None:
    """Compare one defense with the attack. Power that buys no whole point is not spent."""
    target = fight.fighter(blow.target)
    boost = power // guard.price
    terms = (*guard.terms, Term("overspending", boost, "power")) if boost else guard.terms
    target.body.drained += boost * guard.price
    values.spend(target, guard.pool, guard.cost)
    if guard.means in (SHIELD, UNTRAINED) and blow.attacker not in target.body.covered:
        target.body.covered.append(blow.attacker)
    margin = total(terms) - total(attack_terms(fight, blow))
    blow.link = CHAIN.index(guard.link) + 1
    outcome = "holds" if margin > 0 else "fails" if margin else "ties"
    blow.tried.append(
        Roll(f"{target.name}'s {guard.name}", total(terms), terms=terms, outcome=outcome, owner=target.id)
    )
    if margin > 0:
        blow.stopped = _stop(fight, blow, guard, direction)
    elif not margin:
        blow.glanced = guard.name


def _run_best(fight: Battle, blow: Blow) -> None:
    """Skip what cannot at least tie. Overspend, within the standing order, only where nothing else would hold."""
    target, attack = fight.fighter(blow.target), total(attack_terms(fight, blow))
    guards = open_guards(fight, blow)
    purse = min(int(fight.standing_order(target, "overspend")), values.power(fight, target))
    if purse and guards:
        cheapest = min(guards, key=lambda guard: max(0, attack + 1 - guard.value) * guard.price)
        if 0 < (power := (attack + 1 - cheapest.value) * cheapest.price) <= purse:
            attempt(fight, blow, cheapest, power)
    for link in CHAIN:
        useful = [guard for guard in guards if guard.link == link and guard.value >= attack + bool(blow.glanced)]
        if useful and not blow.stopped:
            attempt(fight, blow, strongest(fight, blow, useful))


def run(fight: Battle, blow: Blow, chosen: str) -> None:
    """Play out the rest of the chain by a policy."""
    if chosen in ("best", "ask"):
        _run_best(fight, blow)
    elif chosen != "none":
        for link in CHAIN if chosen == "chain" else chosen.split():
            if not blow.stopped and (guards := open_guards(fight, blow, [link])):
                attempt(fight, blow, strongest(fight, blow, guards))
    blow.link = len(CHAIN)
