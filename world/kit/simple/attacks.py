"""A simple system's attack, and the defense that answers it."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import fold, match
from world.core.words import listed, with_article
from world.engine import harm
from world.engine.cards import Outcome
from world.engine.events import Gist, Roll, Term, total
from world.engine.fight import DECLARED
from world.engine.orders import Order
from world.kit.simple.character import Sum, rolled, totals
from world.kit.simple.data import Fight, Fighter
from world.kit.simple.flow import begin, character, hooks_of, let_act, stands, tell_change
from world.kit.simple.sheets import health_of

NONE, BEST = "none", "best"
Throw = tuple[Sum, list[Term]]
"""A sum, and all its terms with the referee's modifiers."""


def attack_throw(fight: Fight, attacker: Fighter, target: Fighter) -> Throw:
    me = character(fight, attacker)
    attack = hooks_of(fight).attack(me, character(fight, target))
    return attack, me.terms(attack) + attacker.mod_terms("attack")


def defense_throw(fight: Fight, attacker: Fighter, target: Fighter, name: str) -> Throw:
    me = character(fight, target)
    defense = hooks_of(fight).defenses[name](me, character(fight, attacker))
    return defense, me.terms(defense) + target.mod_terms("defense")


def open_defenses(fight: Fight, attacker: Fighter, target: Fighter) -> dict[str, Fraction]:
    """Those that the target may make, with the chance that each avoids the attack."""
    hooks, found = hooks_of(fight), {}
    attack, terms = attack_throw(fight, attacker, target)
    attacks = totals(str(attack.dice), total(terms))
    for name in hooks.defenses:
        try:
            defense, terms = defense_throw(fight, attacker, target, name)
        except Refused:
            continue
        found[name] = Fraction()
        for result, share in totals(str(defense.dice), total(terms)).items():
            found[name] += share * sum(chance for blow, chance in attacks.items() if not hooks.hits(blow, result))
    return found


def best_defense(fight: Fight, attacker: Fighter, target: Fighter) -> str:
    chances = open_defenses(fight, attacker, target)
    return max(chances, key=chances.__getitem__, default=NONE)


def open_attack(fight: Fight) -> tuple[Fighter, Fighter]:
    attacker, target = fight.rules.turns.current, fight.rules.target
    assert attacker is not None
    assert target is not None
    return fight.fighter(attacker), fight.fighter(target)


def deed(fight: Fight, attacker: Fighter, target: Fighter) -> str:
    me = character(fight, attacker)
    return f"{attacker.name} attacks {target.name}" + (f" with {with_article(me.weapon_name)}" if me.armed else "")


def _damage(fight: Fight, attacker: Fighter, target: Fighter, margin: int) -> Roll:
    me, foe = character(fight, attacker), character(fight, target)
    damage = hooks_of(fight).damage(me, foe, margin)
    armor = [Term("armor", -foe.armor.stops, "armor")] if foe.armor.stops else []
    armor += harm.against(harm.armor_terms(target, foe.armor.stops))
    roll = rolled("Damage", damage, me.terms(damage) + attacker.mod_terms("damage") + armor, fight)
    floor = harm.floor(roll.total)
    scaling = harm.scaling(target.traits, (me.weapon.type, *me.weapon.tags))
    return replace(roll, total=harm.scaled(max(0, roll.total), scaling), terms=(*roll.terms, *floor, *scaling))


def resolve(fight: Fight, attacker: Fighter, target: Fighter, name: str) -> Outcome:
    fight.note_attack(attacker, target)
    hooks, rolls = hooks_of(fight), [rolled("Attack", *attack_throw(fight, attacker, target), fight)]
    if name != NONE:
        rolls.append(rolled(f"{target.name}'s {name.title()}", *defense_throw(fight, attacker, target, name), fight))
    blow, guard = rolls[0].total, rolls[1].total if rolls[1:] else None
    text = f"{deed(fight, attacker, target)}: {blow} against {'no defense' if guard is None else f'{name} {guard}'}."
    damage, gist = None, Gist(attacker.name, target.name)
    if hooks.hits(blow, guard):
        rolls.append(_damage(fight, attacker, target, 0 if guard is None else blow - guard))
        character(fight, target).hurt(damage := rolls[-1].total)
        words = health_of(target.body.life, target.body.lost).words
        text += f" It hits for {damage}{harm.noted(rolls[-1].terms)}"
        text += f"{f', and {target.name} is {words}' if stands(fight, target) else ''}."
        gist = replace(gist, hit=f"for {damage}", state=f"{target.name} is {words}." * stands(fight, target))
    fight.tell("attack", f"{text} It misses." if damage is None else text, actor=attacker, rolls=rolls, gist=gist)
    tell_change(fight, target, stood=True)
    let_act(fight, partial(hooks.after_attack, damage=damage), attacker, target)
    fight.rules.target = None
    fight.rules.turns.finish()
    return Outcome(target.id, damage is not None, damage or 0, damage is not None and not stands(fight, target))


def named_in(fight: Fight, fighter: Fighter, order: Order) -> Fighter:
    order.read_flags(())
    if not order.head:
        raise Refused(f"Whom? Type {order.verb} <name>.")
    return fight.find(order.head, fighter)


def _target(fight: Fight, fighter: Fighter, order: Order) -> Fighter:
    target, held = named_in(fight, fighter, order), character(fight, fighter).weapon_name
    if order.choice and not held.startswith(fold(order.choice)):
        raise Refused(f"An attack is made with what is in hand. Type attack {target.name}, or wield another weapon.")
    if target is fighter:
        raise Refused("You cannot attack yourself. Type +combat to see who else is in the fight.")
    if not stands(fight, target):
        raise Refused(f"{target.name} is already out cold. Choose someone who is standing.")
    attack_throw(fight, fighter, target)
    return target


def attack(fight: Fight, fighter: Fighter, order: Order) -> None:
    target = _target(fight, fighter, order)
    begin(fight, fighter)
    if not open_defenses(fight, fighter, target):
        resolve(fight, fighter, target, NONE)
        return
    fight.rules.target = target.id
    fight.rules.occasion += 1
    fight.tell(DECLARED, f"{deed(fight, fighter, target)}.", actor=fighter)


def _chosen_defense(fight: Fight, order: Order) -> str:
    attacker, target = open_attack(fight)
    if order.verb != "defend":
        order.expect_nothing()
    typed = (order.args or BEST) if order.verb == "defend" else order.verb
    name = match(typed, [*hooks_of(fight).defenses, NONE, BEST], "defense")
    if name in (NONE, BEST):
        return NONE if name == NONE else best_defense(fight, attacker, target)
    try:
        defense_throw(fight, attacker, target, name)
    except Refused as why:
        raise Refused(f"{why} Type {listed([*open_defenses(fight, attacker, target), 'defend none'], 'or')}.") from None
    return name


def defend(fight: Fight, fighter: Fighter, order: Order) -> None:
    resolve(fight, *open_attack(fight), _chosen_defense(fight, order))


def cancel(fight: Fight, fighter: Fighter, order: Order) -> None:
    order.expect_nothing()
    if fight.rules.target is None or fight.rules.turns.current != fighter.id:
        raise Refused(f"{fighter.name} has no attack to withdraw. Type +combat to see where the fight stands.")
    fight.rules.target = None
    fight.tell("action", f"{fighter.name} withdraws the attack.", actor=fighter)


def rehearse(fight: Fight, fighter: Fighter, order: Order) -> Outcome:
    if order.verb != "attack" and fight.rules.target == fighter.id:
        return resolve(fight, *open_attack(fight), _chosen_defense(fight, order))
    target = _target(fight, fighter, order)
    return resolve(fight, fighter, target, best_defense(fight, fighter, target))
