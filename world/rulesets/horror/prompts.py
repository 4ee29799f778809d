"""What a fighter is asked each round, and the answers on offer."""

from collections.abc import Iterator
from heapq import nsmallest

from world.engine.events import Term
from world.engine.orders import Choice
from world.engine.words import capitalized, listed
from world.rulesets.horror import attacks, figures, holds, rolls, wording, wounds
from world.rulesets.horror.policy import attack_command, volley
from world.rulesets.horror.reading import plan_if_legal
from world.rulesets.horror.state import Fight, Fighter, Plan, loaded
from world.rulesets.horror.tables import DODGE, FIST, GRAPPLE

MOST_TARGETS = 12
MOST_PATIENTS = 4


def _nearest(fight: Fight, fighter: Fighter, others: list[Fighter], count: int) -> list[Fighter]:
    return nsmallest(count, others, key=lambda other: fight.distance(fighter, other))


def _legal(fight: Fight, fighter: Fighter, *commands: str) -> list[str]:
    return [command for command in commands if plan_if_legal(fight, fighter, command)]


def _offense(fight: Fight, fighter: Fighter, foe: Fighter) -> list[str]:
    body, attack = fighter.body, f"attack {foe.name}"
    shots = volley(fight, fighter, body.weapon or FIST)
    fuller = f"{attack}/shots {shots}" if shots > 1 else f"{attack}/parry {foe.name}"
    chores = ["free"] if body.lodged else []
    chores += [f"wield {name}" for name, item in body.items.items() if item.dropped][:1]
    chores += ["reload"] if shots < 1 else []
    chores += ["stand"] if body.prone else []
    closing = _legal(fight, fighter, attack, fuller) or _legal(fight, fighter, f"move {foe.name}")
    return _legal(fight, fighter, *chores) + closing


def question(fight: Fight, fighter: Fighter) -> str:
    body = fighter.body
    if body.holds is not None:
        held = fight.fighter(body.holds).name
        options = [option for option in holds.OPTIONS if plan_if_legal(fight, fighter, f"grapple {held}={option}")]
        keep = "done to keep the hold, or release"
        if not options:
            return f"You have hold of {held}. Type {keep}."
        return f"You have hold of {held}. Type grapple {held}=<option> ({listed(options, 'or')}), {keep}."
    if body.held_by is not None:
        holder = fight.fighter(body.held_by).name
        ways = ["escape", *_legal(fight, fighter, f"attack {holder}", f"attack {holder}={FIST}")[:1], "done"]
        return f"{holder} has hold of you. Type {listed(ways, 'or')}."
    dying = _nearest(fight, fighter, [other for other in fight.present if other.body.bleeds_from], 1)
    foes = _nearest(fight, fighter, fight.foes(fighter), 1)
    aid = [way for d in dying for way in _legal(fight, fighter, f"treat {d.name}", f"move {d.name}", "stand")[:1]]
    if not foes:
        bleeding = f", but {dying[0].name} is bleeding" if dying else ""
        return (
            f"No foe is standing{bleeding}. Type {listed([*aid, 'done to let a round pass'], 'or')}, or +combat/stop."
        )
    if dying and dying[0].side != fighter.side:
        aid = []
    state = "You are totally surprised. " if body.surprise == "total" else ""
    if body.lodged:
        state += f"Your {body.lodged[0]} is lodged. "
    elif body.weapon and fight.tables.weapons[body.weapon].gun:
        left = loaded(fight, fighter, body.weapon)
        state += f"Your {body.weapon} {f'holds {left}' if left else 'is empty'}. "
    ways = list(dict.fromkeys([*_offense(fight, fighter, foes[0]), *aid, "defend", "done"]))
    return f"{state}Declare in secret. Type {listed(ways, 'or')}."


def _commands(fight: Fight, fighter: Fighter) -> Iterator[str]:
    body, tables, sheet = fighter.body, fight.tables, fight.sheet(fighter)
    if body.holds is not None:
        yield from (f"grapple {fight.fighter(body.holds).name}={option}" for option in holds.OPTIONS)
        yield "release"
    yield from (f"free {name}" for name in body.lodged)
    if body.held_by is not None:
        yield "escape"
    weapon = body.weapon or FIST
    shots = volley(fight, fighter, weapon)
    spells = [name for name in tables.spells if sheet.skills.get(name)]
    for place, foe in enumerate(_nearest(fight, fighter, fight.foes(fighter), MOST_TARGETS)):
        near = fight.distance(fighter, foe) <= figures.REACH
        yield attack_command(foe, weapon)
        if shots > 1:
            yield attack_command(foe, weapon, shots)
        if not near:
            yield f"move {foe.name}"
        elif tables.weapons[weapon].parry == "both":
            yield f"{attack_command(foe, weapon)}/parry {foe.name}"
        yield from (f"cast {foe.name}={spell}" for spell in spells if tables.spells[spell].effect != "heal")
        if near and not place:
            if body.weapon:
                yield attack_command(foe, FIST)
            yield from (f"{attack_command(foe, weapon)}/knockout", f"grapple {foe.name}", f"parry {foe.name}")
    yield from ("reload", "stand")
    yield from (f"wield {name}" for name, item in body.items.items() if item.dropped)
    patients = [f for f in fight.present if wounds.needs_aid(f) and (f.side == fighter.side or f.body.bleeds_from)]
    yield from (f"treat {patient.name}" for patient in _nearest(fight, fighter, patients, MOST_PATIENTS))
    yield from ("defend", "dodge", "done")


def _terms(fight: Fight, fighter: Fighter, plan: Plan) -> list[Term]:
    """What the plan's main roll is made of, if it is a skill roll."""
    tables, sheet = fight.tables, fight.sheet(fighter)
    if plan.act == "attack":
        return attacks.attack_terms(fight, fighter, plan)
    if plan.act in ("aid", "cast", "dodge"):
        return [figures.skill(tables, sheet, plan.using or DODGE)]
    if plan.act == "wrestle" and plan.using in ("disarm", "injure", "knockout"):
        return [figures.weapon_skill(tables, sheet, GRAPPLE)]
    weapon = plan.using if plan.act == "free" else plan.guard if plan.act == "wait" else ""
    return [figures.weapon_skill(tables, sheet, weapon)] if weapon else []


def choices(fight: Fight, fighter: Fighter) -> list[Choice]:
    offered: dict[str, Choice] = {}
    for command in _commands(fight, fighter):
        if plan := plan_if_legal(fight, fighter, command):
            terms = _terms(fight, fighter, plan)
            chance = rolls.percent_to_pass(rolls.chance_of([*terms, *fighter.mod_terms()])) if terms else None
            detail = ""
            if plan.act == "attack" and plan.using != GRAPPLE:
                melee = not fight.tables.weapons[plan.using].gun
                bonus = figures.bonus_words(figures.bonus_of(fight.sheet(fighter))) if melee else ""
                detail = f"{attacks.damage_code(fight, fighter, plan)}{bonus} damage"
            label = capitalized(wording.intention(fight, fighter, plan))
            target = "" if plan.target is None else fight.fighter(plan.target).name
            offered.setdefault(label, Choice(label, command, target, chance, detail))
    return list(offered.values())
