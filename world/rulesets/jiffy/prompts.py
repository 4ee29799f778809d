"""The questions that a free fighter is asked, and the answers on offer."""

from collections.abc import Sequence
from fractions import Fraction

from world.core.words import capitalized, listed
from world.engine.events import Term, total
from world.engine.modifiers import causes
from world.engine.odds import percent
from world.engine.orders import Choice, parse_order
from world.engine.state import Prompt
from world.rulesets.jiffy import actions, anatomy, attacks, blows, checks, parries, policy, wording
from world.rulesets.jiffy.parries import Parry
from world.rulesets.jiffy.state import DEFEND, IDLE, Attack, Blow, Bout, Person, at_hand, race_of
from world.rulesets.jiffy.tables import BIND_TIME, DISARM, DRAW_TIME, GUARD_TIME, REACH, STAND_TIME

MOST_TARGETS = 12
MOST_THREATS = 3


def _parry_chance(fight: Bout, parry: Parry) -> Fraction:
    return checks.chance(parries.needs(fight, fight.fighter(parry.blow.target), parry))


def _modifiers(terms: Sequence[Term]) -> str:
    """Of a check, whose first term is the skill."""
    if len(terms) < 2:
        return ""
    return f"; {causes(terms[1:])}" if len(terms) == 2 else f"; {total(terms[1:]):+} in all: {causes(terms[1:])}"


def _parry_modifiers(fight: Bout, parry: Parry) -> str:
    return _modifiers(parries.parry_terms(fight, fight.fighter(parry.blow.target), parry.blow, parry.weapon))


def _coming(fight: Bout, blows: list[Blow]) -> str:
    lands = [
        f"{wording.blow_name(fight, blow)} {'' if index else 'lands on you '}at {blow.lands}"
        for index, blow in enumerate(blow for blow in blows if blow.parry != "passed")
    ]
    return f" {listed(lands, limit=MOST_THREATS)}." if lands else ""


def _how_to_attack(fight: Bout, fighter: Person) -> str:
    foes, ready = policy.likeliest_foes(fight, fighter), at_hand(fight, fighter)
    if not (foes and ready):
        return ""
    action = attacks.action_for(fight, fighter, Attack(foes[0].id, ready[0]))
    terms = blows.judge(fight, blows.blow_of(fight, fighter, action)).terms
    hopeless = total(terms) <= 0
    if (action.kind == "strike" or hopeless) and (distance := fight.distance(fighter, foes[0])) > REACH:
        return f"move {foes[0].name} ({distance} meters away)"
    what = f"{ready[0]} follow-on" if action.follow_on else ready[0]
    when = f"{'lands' if action.kind == 'strike' else 'fires'} at {action.end}"
    return f"attack {foes[0].name} ({what}, {when}{_modifiers(terms)})"


def _dropped(fight: Bout, fighter: Person) -> list[str]:
    """The weapons on the ground that an empty hand could take up."""
    body = fighter.body
    return [] if body.weapon else [name for name in body.dropped if not actions.draw_obstacle(fight, fighter, name)]


def question(fight: Bout, prompt: Prompt) -> str:
    fighter = fight.fighter(prompt.fighter)
    text = f"Jiffy {fight.rules.now}.{_coming(fight, parries.threats(fight, fighter))}"
    answers = []
    if possible := parries.open_parries(fight, fighter):
        best = possible[0]
        several = any(parry.blow is not best.blow for parry in possible)
        whose = f" {fight.fighter(best.blow.attacker).name}" if several else ""
        chance = percent(_parry_chance(fight, best))
        how = f"with the {best.weapon}, ends at {best.end}{_parry_modifiers(fight, best)}"
        answers.append(f"parry{whose} ({chance}% to stop it {how})")
    attack = _how_to_attack(fight, fighter)
    if prompt.kind == DEFEND:
        return f"{text} Type {', '.join(filter(None, (answers[0], attack)))}, or defend none."
    if attack:
        answers.insert(0, attack)
    answers += [f"wield {name} to pick it up" for name in _dropped(fight, fighter)[:1]]
    if actions.can_stand(fight, fighter):
        answers.append("stand")
    text += f" Type {', '.join([*answers, 'or done']) if answers else 'done'} to stand guard."
    if fighter.body.acted or not attack.startswith("attack"):
        return text
    places = race_of(fight, policy.likeliest_foes(fight, fighter)[0]).locations
    easiest = max(places, key=lambda place: place.aim).name
    return f"{text} Add /{easiest} to aim, or /times 5 to keep attacking. +combat/actions has more."


def why_not_now(fight: Bout, fighter: Person, command: str) -> str:
    if len(fight.present) < 2 and not fight.begun:
        return ""
    name, action = fighter.name, fighter.body.action
    parrying = parse_order(command).verb in {"parry", "defend"}
    if action and (action.given == fight.rules.now or action.kind in IDLE):
        if parrying and not parries.threats(fight, fighter):
            return f"No attack on {name} is evident. You will be asked when you can parry one."
        doing = wording.doing(fight, fighter, action, secrets=True)
        return f"{name} already has an order: {doing}. Type cancel to change it, or +combat/queue {command}"
    busy = f"{name} is not free until jiffy {max(fighter.body.free, action.end if action else 0)}"
    if parrying:
        return f"{busy}, and only someone free can parry. Type +defense parry to parry whenever you can."
    return f"{busy}, and will be asked then. To order it now, type +combat/queue {command}"


def _attack_choice(fight: Bout, fighter: Person, attack: Attack) -> Choice:
    """Its chance allows for the target's best parry, as +odds does."""
    target, weapon = fight.fighter(attack.target), fight.tables.weapons[attack.weapon]
    blow = blows.blow_of(fight, fighter, attacks.action_for(fight, fighter, attack))
    judged, parry = blows.judge(fight, blow), parries.expected_parry(fight, blow)
    chance = Fraction(1) if judged.certain else checks.chance(total(judged.terms))
    if parry:
        chance *= 1 - _parry_chance(fight, parry)
    effect = "no damage" if attack.aim == DISARM else weapon.damage
    return Choice(
        "Disarm" if attack.aim == DISARM else f"Aim: {attack.aim}" if attack.aim else capitalized(attack.weapon),
        f"attack {target.name}={attack.weapon}{f'/{attack.aim}' if attack.aim else ''}",
        target.name,
        percent(chance),
        f"lands at {blow.lands}, {effect}{', can be parried' if parry else ''}{_modifiers(judged.terms)}",
    )


def _attack_choices(fight: Bout, fighter: Person, only: Person | None) -> list[Choice]:
    """The wielded weapon against each foe, then the other ways to attack the likeliest."""
    foes, ready = [only] if only else policy.likeliest_foes(fight, fighter)[:MOST_TARGETS], at_hand(fight, fighter)
    if not (foes and ready):
        return []
    wanted = [Attack(foe.id, ready[0]) for foe in foes] + [Attack(foes[0].id, name) for name in ready[1:]]
    wanted += [Attack(foes[0].id, ready[0], aim) for aim in (*race_of(fight, foes[0]).names, DISARM)]
    found = [_attack_choice(fight, fighter, one) for one in wanted if not attacks.obstacle(fight, fighter, one)]
    far = [(foe.name, distance) for foe in foes if (distance := fight.distance(fighter, foe)) > REACH]
    return found + [Choice("Close in", f"move {name}", name, detail=f"{meters} meters away") for name, meters in far]


def _parry_choices(fight: Bout, fighter: Person) -> list[Choice]:
    found: dict[str, Choice] = {}
    for parry in parries.open_parries(fight, fighter)[:MOST_TARGETS]:
        name, chance = fight.fighter(parry.blow.attacker).name, percent(_parry_chance(fight, parry))
        command, label = f"parry {name}={parry.weapon}", f"Parry {name} with the {parry.weapon}"
        detail = f"jiffy {parry.start} to {parry.end}{_parry_modifiers(fight, parry)}"
        found.setdefault(command, Choice(label, command, chance=chance, detail=detail))
    return list(found.values())


def choices(fight: Bout, prompt: Prompt, only: Person | None = None) -> list[Choice]:
    fighter = fight.fighter(prompt.fighter)
    if prompt.kind == DEFEND:
        return [
            *_parry_choices(fight, fighter),
            Choice("Do not parry", "defend none", detail="then choose another action"),
        ]
    found = _attack_choices(fight, fighter, only) + _parry_choices(fight, fighter)
    for name in _dropped(fight, fighter):
        found.append(Choice(f"Pick up the {name}", f"wield {name}", detail=wording.jiffies(DRAW_TIME)))
    if actions.can_stand(fight, fighter):
        found.append(Choice("Stand up", "stand", detail=wording.jiffies(STAND_TIME)))
    found.append(Choice("Guard", "done", detail=f"until attacked, or {wording.jiffies(GUARD_TIME)}"))
    found.append(Choice("Wait a jiffy", "wait 1"))
    if wounded := anatomy.bindable(race_of(fight, fighter), fighter.body.vitals):
        found.append(Choice(f"Bind the {wounded[0].name}", "bind me", detail=wording.jiffies(BIND_TIME)))
    return found
