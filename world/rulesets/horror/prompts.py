"""What a fighter is asked each round, and the answers on offer."""

from collections.abc import Iterator
from heapq import nsmallest

from world.core.words import capitalized, listed
from world.engine.events import Term
from world.engine.hiding import every
from world.engine.modifiers import causes
from world.engine.orders import Choice
from world.engine.parts import Kind
from world.rulesets.horror import attacks, figures, holds, rolls, wording, wounds
from world.rulesets.horror.policy import attack_command, volley
from world.rulesets.horror.reading import plan_if_legal
from world.rulesets.horror.state import Fight, Fighter, Plan, conscious, loaded
from world.rulesets.horror.tables import DODGE, FIST, GRAPPLE

MOST_TARGETS = 12
MOST_PATIENTS = 4


def _nearest(fight: Fight, fighter: Fighter, others: list[Fighter], count: int) -> list[Fighter]:
    """Among the equally near, whoever last came at the fighter is first."""
    return nsmallest(count, others, key=lambda f: (fight.distance(fighter, f), f.id != fighter.body.assailant))


def _legal(fight: Fight, fighter: Fighter, *commands: str) -> list[str]:
    return [command for command in commands if plan_if_legal(fight, fighter, command)]


def _modifiers(fight: Fight, fighter: Fighter, command: str) -> str:
    """What changes an attack's chance from the skill on the sheet."""
    plan = plan_if_legal(fight, fighter, command)
    terms = [*attacks.attack_terms(fight, fighter, plan), *fighter.mod_terms("attack")] if plan else []
    if len(terms) < 2:
        return ""
    return f"An attack is {rolls.percent_to_pass(rolls.chance_of(terms))}% to hit ({causes(terms[1:])}). "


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
    if not conscious(fight, fighter):
        return (
            f"You are bleeding, and nobody is left to help. Type +combat/stop to end the fight and live, "
            f"or done to bleed for a round; death comes at {figures.DEATH} hit points."
        )
    if body.holds is not None:
        held = fight.fighter(body.holds).name
        options = [option for option in holds.OPTIONS if plan_if_legal(fight, fighter, f"grapple {held}={option}")]
        if fight.fighter(body.holds).body.immobile:
            ways = [*(f"grapple {held}={option}" for option in options[:1]), "release"]
            return f"You have {held} immobilized. Type done to keep it so; {listed(ways, 'or')} ends that."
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
        ways = [*aid, "done (a round passes)", "+combat/stop (all bleeding ends)"]
        return f"No foe is standing{bleeding}. Type {listed(ways, 'or')}."
    if dying and dying[0].side != fighter.side:
        aid = []
    state = "You are totally surprised. " if body.surprise == "total" else ""
    if body.lodged:
        state += f"Your {body.lodged[0]} is lodged. "
    elif body.weapon and fight.tables.weapons[body.weapon].gun:
        left = loaded(fight, fighter, body.weapon)
        state += f"Your {body.weapon} {f'holds {left}' if left else 'is empty'}. "
    state += _modifiers(fight, fighter, f"attack {foes[0].name}")
    ways = list(dict.fromkeys([*_offense(fight, fighter, foes[0]), *aid, "defend", "done"]))
    tips = "" if fight.round > 1 else " +combat/actions has more."
    tips += "" if fight.begun or body.weapon else " Until someone declares, wield <weapon> is free."
    return f"{state}Declare in secret. Type {listed(ways, 'or')}.{tips}"


def why_not_asked(fight: Fight, fighter: Fighter, command: str) -> str:
    body = fighter.body
    if body.immobile and body.held_by is not None:
        holder = fight.fighter(body.held_by).name
        return f"{fighter.name} is immobilized by {holder}, until {holder} does something else. You can still pose."
    if body.plan:
        return (
            f"{fighter.name} has made this round's one declaration. Type cancel to change it, "
            f"or to use this next round, +combat/queue {command}"
        )
    return ""


def _commands(fight: Fight, fighter: Fighter, foes: list[Fighter]) -> Iterator[str]:
    body, tables, sheet = fighter.body, fight.tables, fight.sheet(fighter)
    if body.holds is not None:
        yield from (f"grapple {fight.fighter(body.holds).name}={option}" for option in holds.OPTIONS)
        yield "release"
    yield from (f"free {name}" for name in body.lodged)
    if body.held_by is not None:
        yield "escape"
    weapon = body.weapon or FIST
    shots = volley(fight, fighter, weapon)
    spells = [name for name in every(tables.spells) if sheet.skills.get(name)]
    for place, foe in enumerate(foes):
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
            yield from (attack_command(foe, name) for name, bare in tables.weapons.items() if bare.kind == "unarmed")
            yield from (f"{attack_command(foe, weapon)}/knockout", f"grapple {foe.name}", f"parry {foe.name}")
    yield from ("reload", "stand")
    yield from (f"wield {name}" for name, item in body.items.items() if item.dropped)
    patients = [f for f in fight.present if wounds.needs_aid(f) and (f.side == fighter.side or f.body.bleeds_from)]
    for patient in _nearest(fight, fighter, patients, MOST_PATIENTS):
        yield f"treat {patient.name}"
        yield from (f"cast {patient.name}={spell}" for spell in spells if tables.spells[spell].effect == "heal")
        if patient.body.bleeds_from:
            yield f"move {patient.name}"
    yield from ("defend", "dodge", "done")


_KINDS: dict[str, Kind] = {"attack": "attack", "dodge": "defense", "wait": "defense"}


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


def _detail(fight: Fight, fighter: Fighter, plan: Plan) -> str:
    if plan.act == "wrestle":
        return holds.OPTIONS[plan.using]
    if plan.act == "cast":
        return figures.spell_words(fight.tables.spells[plan.using])
    if plan.act != "attack":
        return ""
    if plan.using == GRAPPLE:
        return "Take hold; see news grappling"
    melee = not fight.tables.weapons[plan.using].gun
    bonus = figures.bonus_words(figures.bonus_of(fight.sheet(fighter))) if melee else ""
    extra = " a shot" if plan.shots > 1 else ", tried as a knockout" if plan.knockout else ""
    return f"{attacks.damage_code(fight, fighter, plan)}{bonus} damage{extra}{'' if plan.parry is None else ', parry'}"


def choices(fight: Fight, fighter: Fighter, targets: int = MOST_TARGETS, only: Fighter | None = None) -> list[Choice]:
    if not conscious(fight, fighter):
        return [Choice("Bleed for a round", "done")]
    offered: dict[str, Choice] = {}
    foes = [only] if only else _nearest(fight, fighter, fight.foes(fighter), targets)
    for command in _commands(fight, fighter, foes):
        if plan := plan_if_legal(fight, fighter, command):
            terms = _terms(fight, fighter, plan)
            terms += fighter.mod_terms(_KINDS.get(plan.act, "rolls")) if terms else []
            chance = rolls.percent_to_pass(rolls.chance_of(terms)) if terms else None
            detail = "; ".join(filter(None, (_detail(fight, fighter, plan), causes(terms[1:]))))
            label = capitalized(wording.intention(fight, fighter, plan))
            target = "" if plan.target is None else fight.fighter(plan.target).name
            offered.setdefault(label, Choice(label, command, target, chance, detail))
    return list(offered.values())
