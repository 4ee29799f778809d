"""The questions that a free fighter is asked, and the answers on offer."""

from fractions import Fraction

from world.engine.events import total
from world.engine.odds import percent
from world.engine.orders import Choice
from world.engine.state import Prompt
from world.engine.words import capitalized, listed
from world.rulesets.jiffy import actions, anatomy, attacks, blows, checks, parries, policy, wording
from world.rulesets.jiffy.parries import Parry
from world.rulesets.jiffy.state import DEFEND, Attack, Blow, Bout, Person, at_hand, race_of
from world.rulesets.jiffy.tables import BIND_TIME, DISARM, DRAW_TIME, GUARD_TIME, REACH, STAND_TIME

MOST_TARGETS = 12
MOST_THREATS = 3


def _parry_chance(fight: Bout, parry: Parry) -> Fraction:
    return checks.chance(parries.needs(fight, fight.fighter(parry.blow.target), parry))


def _coming(fight: Bout, blows: list[Blow]) -> str:
    lands = [
        f"{wording.blow_name(fight, blow)} lands on you at {blow.lands}" for blow in blows if blow.parry != "passed"
    ]
    return f" {listed(lands, limit=MOST_THREATS)}." if lands else ""


def _how_to_attack(fight: Bout, fighter: Person) -> str:
    foes, ready = policy.likeliest_foes(fight, fighter), at_hand(fight, fighter)
    if not (foes and ready):
        return ""
    action = attacks.action_for(fight, fighter, Attack(foes[0].id, ready[0]))
    if action.kind == "strike" and (distance := fight.distance(fighter, foes[0])) > REACH:
        return f"move {foes[0].name} ({distance} meters away)"
    target = foes[0].name if len(foes) == 1 else "<target>"
    what = f"follow-on with the {ready[0]}" if action.follow_on else ready[0]
    return f"attack {target} ({what}, {'lands' if action.kind == 'strike' else 'fires'} at {action.end})"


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
        answers.append(f"parry{whose} ({chance}% with the {best.weapon}, ending at {best.end})")
    if prompt.kind == DEFEND:
        return f"{text} Type {answers[0]}, or defend none to do something else."
    if attack := _how_to_attack(fight, fighter):
        answers.insert(0, attack)
    answers += [f"wield {name} to pick it up" for name in _dropped(fight, fighter)[:1]]
    if actions.can_stand(fight, fighter):
        answers.append("stand")
    text += f" Type {', '.join([*answers, 'or done']) if answers else 'done'} to stand guard."
    if fighter.body.acted or not attack.startswith("attack"):
        return text
    places = race_of(fight, policy.likeliest_foes(fight, fighter)[0]).locations
    return f"{text} To aim an attack, add a place such as /{max(places, key=lambda place: place.aim).name}."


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
        f"lands at {blow.lands}, {effect}{', can be parried' if parry else ''}",
    )


def _attack_choices(fight: Bout, fighter: Person) -> list[Choice]:
    """The wielded weapon against each foe, then the other ways to attack the likeliest."""
    foes, ready = policy.likeliest_foes(fight, fighter)[:MOST_TARGETS], at_hand(fight, fighter)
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
        found.setdefault(command, Choice(label, command, chance=chance, detail=f"jiffy {parry.start} to {parry.end}"))
    return list(found.values())


def choices(fight: Bout, prompt: Prompt) -> list[Choice]:
    fighter = fight.fighter(prompt.fighter)
    if prompt.kind == DEFEND:
        return [*_parry_choices(fight, fighter), Choice("Do something else", "defend none")]
    found = _attack_choices(fight, fighter) + _parry_choices(fight, fighter)
    for name in _dropped(fight, fighter):
        found.append(Choice(f"Pick up the {name}", f"wield {name}", detail=wording.jiffies(DRAW_TIME)))
    if actions.can_stand(fight, fighter):
        found.append(Choice("Stand up", "stand", detail=wording.jiffies(STAND_TIME)))
    found.append(Choice("Guard", "done", detail=f"until attacked, or {wording.jiffies(GUARD_TIME)}"))
    found.append(Choice("Wait a jiffy", "wait 1"))
    if wounded := anatomy.bindable(race_of(fight, fighter), fighter.body.vitals):
        found.append(Choice(f"Bind the {wounded[0].name}", "bind me", detail=wording.jiffies(BIND_TIME)))
    return found
