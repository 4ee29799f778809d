"""The questions that these rules ask, and their answers."""

from collections.abc import Iterator
from contextlib import suppress

from world.core.errors import Refused
from world.core.words import bracketed, listed, with_article
from world.engine.events import total
from world.engine.modifiers import causes
from world.engine.orders import Choice
from world.engine.state import Prompt
from world.rulesets.horizon import attacks, conditions, flow, gear, movement, reactions, tactics
from world.rulesets.horizon.gear import Means
from world.rulesets.horizon.state import DEATH_SAVE, TRIGGERS, Fight, Fighter
from world.rulesets.horizon.tables import REACH

MOST_TARGETS = 12
TIP_ROUNDS = 2
FULLY_LISTED = 3
"""The nearest foes, for whom every attack is offered and not only the first that reaches."""


def _circumstances(aim: attacks.Aim) -> list[str]:
    """What sets an attack apart from the plain figure on the sheet."""
    return [*filter(None, [causes([term for term in aim.terms if term.topic != "attacks"]), aim.lean.why])]


def _attack_command(fight: Fight, fighter: Fighter, foe: Fighter, means: Means, *, chance: bool = False) -> str:
    aim = attacks.take_aim(fight, fighter, foe, means)
    notes = _circumstances(aim)
    return f"attack {foe.name}{bracketed([f'{attacks.hit_chance(aim)}% to hit', *notes] if chance or notes else [])}"


def _attack_choice(fight: Fight, fighter: Fighter, target: Fighter, means: Means) -> Choice:
    detail, chance = gear.own_effect_words(fight.sheet(fighter), means), None
    if means.kind == "attack":
        aim = attacks.take_aim(fight, fighter, target, means)
        detail, chance = (
            f"{total(aim.terms):+} to hit{bracketed(_circumstances(aim))}, {detail}",
            attacks.hit_chance(aim),
        )
    return Choice(means.name.capitalize(), tactics.command(means, target), target.name, chance, detail)


def _reaction_choices(fight: Fight, fighter: Fighter, target: Fighter) -> list[Choice]:
    held = reactions.reaction_weapons(fight, fighter, target)
    return [*(_attack_choice(fight, fighter, target, means) for means in held), Choice("Let it go", "pass")]


def _aid_choices(fight: Fight, fighter: Fighter, owned: list[Means]) -> Iterator[Choice]:
    living = [ally for ally in fight.allies(fighter) if not conditions.is_finished(fight, ally)]
    allies = sorted(living, key=lambda ally: (-ally.body.vitals.points, fight.distance(fighter, ally)))[:FULLY_LISTED]
    for friend in (fighter, *allies):
        vitals = friend.body.vitals
        for means in owned:
            wanted = means.kind == "boon" or (means.kind == "heal" and (vitals.lost or vitals.down))
            if wanted and attacks.can_target(fight, fighter, friend, means):
                yield _attack_choice(fight, fighter, friend, means)
        if friend is not fighter and conditions.is_standing(fight, friend) and not conditions.has(friend, "helped"):
            yield Choice("Help", f"assist {friend.name}", friend.name)


def _act_choices(fight: Fight, fighter: Fighter, foes: list[Fighter]) -> Iterator[Choice]:
    owned = tactics.usable(fight, fighter)
    for rank, foe in enumerate(foes):
        reaching = [means for means in owned if means.harmful and attacks.can_target(fight, fighter, foe, means)]
        for means in reaching if rank < FULLY_LISTED else reaching[:1]:
            yield _attack_choice(fight, fighter, foe, means)
    near = [foe for foe in foes if fight.distance(fighter, foe) <= REACH and not conditions.has_total_cover(foe)]
    for foe in near[:FULLY_LISTED]:
        if not conditions.has(foe, conditions.GRAPPLED):
            yield Choice("Grapple", f"grapple {foe.name}", foe.name)
    yield from _aid_choices(fight, fighter, owned)
    if conditions.has(fighter, conditions.GRAPPLED):
        yield Choice("Escape", "escape")
    yield Choice("Dodge", "dodge")
    if conditions.speed(fight, fighter):
        yield from (Choice("Dash", "dash"), Choice("Disengage", "disengage"))
    if fighter.body.cover and not conditions.has(fighter, conditions.HIDING):
        yield Choice("Hide", "hide")
    if conditions.can_react(fight, fighter):
        for trigger, words in TRIGGERS.items():
            yield Choice(f"Ready: {trigger}", f"ready {trigger}", detail=f"attack the first enemy who {words}")


def _with_risk(fight: Fight, fighter: Fighter, goal: int, where: str) -> str:
    return "; ".join(filter(None, [where, movement.risk(fight, fighter, goal)]))


def _move_choices(fight: Fight, fighter: Fighter, foes: list[Fighter]) -> Iterator[Choice]:
    if movement.can_stand(fight, fighter):
        yield Choice("Stand up", "stand")
    fallen = [ally for ally in fight.allies(fighter) if ally.body.vitals.down and not ally.body.vitals.dead]
    for other in foes[:FULLY_LISTED] + fallen[:1]:
        with suppress(Refused):
            goal = movement.plan_toward(fight, fighter, other, movement.closing_reach(fight, fighter, other))
            detail = _with_risk(fight, fighter, goal, f"{fight.distance(fighter, other)} ft away")
            yield Choice("Close in", f"move {other.name}", other.name, detail=detail)
    for foe in foes[:1]:
        with suppress(Refused):
            goal = movement.plan_away(fight, fighter, foe)
            detail = _with_risk(fight, fighter, goal, f"to position {goal}")
            yield Choice("Back away", f"move {foe.name}/away", foe.name, detail=detail)


def _provoker(fight: Fight, fighter: Fighter) -> Fighter | None:
    offer = reactions.offer_to(fight, fighter)
    return fight.fighter(offer.target) if offer else None


def choices(fight: Fight, prompt: Prompt, only: Fighter | None = None) -> list[Choice]:
    fighter = fight.fighter(prompt.fighter)
    if prompt.kind == DEATH_SAVE:
        return [Choice("Roll the death save", "done")]
    if target := _provoker(fight, fighter):
        return _reaction_choices(fight, fighter, target)
    foes = [only] if only else tactics.by_nearness(fight, fighter, fight.foes(fighter))[:MOST_TARGETS]
    moves, end = list(_move_choices(fight, fighter, foes)), Choice("End turn", "done")
    if not flow.can_act(fight, fighter):
        return [end, *moves]
    acts = list(_act_choices(fight, fighter, foes))
    return [*acts, *moves, end] if acts[0].chance is not None else [*moves, *acts, end]


def _from_afar(fight: Fight, fighter: Fighter, foe: Fighter) -> list[str]:
    """What to type when the weapon in hand does not reach."""
    owned = tactics.usable(fight, fighter)
    reaching = [means for means in owned if means.harmful and attacks.can_target(fight, fighter, foe, means)]
    answers = [f"move {foe.name}"] if tactics.can_close(fight, fighter, foe) is not None else []
    answers += [tactics.command(means, foe) for means in reaching[:1]]
    return [*answers, "dash"] if conditions.speed(fight, fighter) else answers


def _aid_for(fight: Fight, fighter: Fighter, patient: Fighter) -> list[str]:
    heals = [means for means in tactics.usable(fight, fighter) if means.kind == "heal"]
    if any(attacks.can_target(fight, fighter, patient, means) for means in heals[:1]):
        return [f"treat {patient.name}"]
    return [f"move {patient.name}"] if heals and tactics.can_close(fight, fighter, patient) is not None else []


def _a_move(fight: Fight, fighter: Fighter) -> str:
    """One that is open now, with a foe's name."""
    foes = tactics.by_nearness(fight, fighter, fight.foes(fighter))[:1]
    move = next((each for each in _move_choices(fight, fighter, foes) if each.target), None)
    return move.command + " (risks an attack)" * (movement.PROVOKES in move.detail) if move else "move <position>"


def _after_act(fight: Fight, fighter: Fighter, feet: int, stand: list[str]) -> str:
    turn, moves = fight.rules.turn, [*stand, _a_move(fight, fighter)]
    if turn.dashed or turn.disengaged or not turn.acted:
        return f"{feet} ft of movement left. Type {', '.join(moves)}, or done."
    tip = " +defense autodone on skips this question." if fight.round <= TIP_ROUNDS and not fighter.npc else ""
    return f"You have acted, with {feet} ft of movement left. Type done, or {listed(moves, 'or')}.{tip}"


def _turn_question(fight: Fight, fighter: Fighter) -> str:
    feet = movement.feet_left(fight, fighter)
    stand = ["stand"] if movement.can_stand(fight, fighter) else []
    if not flow.can_act(fight, fighter):
        return _after_act(fight, fighter, feet, stand)
    foes = tactics.by_nearness(fight, fighter, fight.foes(fighter))
    dying = [f for f in fight.present if f.body.vitals.dying and (f.side == fighter.side or not foes)][:1]
    bloodied = [fighter] if foes and fighter.body.vitals.lost >= fight.sheet(fighter).max_hp else []
    aid = [way for patient in (*dying, *bloodied) for way in _aid_for(fight, fighter, patient)]
    if not foes:
        ways = [*aid, "done (the turn passes)", "+combat/stop (death saves end)"]
        return f"No foe is standing{f', but {dying[0].name} is dying' if dying else ''}. Type {listed(ways, 'or')}."
    opening = "You still have" if fight.rules.turn.moved else "Your turn:"
    facts = [f"{opening} one Act and {f'{feet} ft of' if feet else 'no'} movement."]
    facts += [f"You are {listed(held)}."] if (held := list(conditions.effects(fight, fighter))) else []
    facts += [f"{patient.name} is dying." for patient in dying]
    foe = next((foe for foe in foes if not conditions.has_total_cover(foe)), None)
    usual = gear.weapons(fight.tables, fight.sheet(fighter))[0]
    if foe is None:
        facts.append("Every foe has total cover.")
        answers = ["ready attack"] if conditions.can_react(fight, fighter) else []
    elif (gap := fight.distance(fighter, foe)) > usual.effect.distance:
        facts.append(f"{foe.name} is {gap} ft away.")
        answers = _from_afar(fight, fighter, foe)
    else:
        answers = [_attack_command(fight, fighter, foe, usual), *([_a_move(fight, fighter)] if feet else [])]
    if conditions.has(fighter, conditions.GRAPPLED):
        answers.append("escape")
    more = " +combat/actions has more." if fight.round <= TIP_ROUNDS and not fight.rules.turn.moved else ""
    return f"{' '.join(facts)} Type {listed([*stand, *aid, *answers, 'dodge', 'done'], 'or')}.{more}"


def question(fight: Fight, prompt: Prompt) -> str:
    fighter = fight.fighter(prompt.fighter)
    if prompt.kind == DEATH_SAVE:
        return (
            "You are dying, and nobody is left to help. "
            "Type +combat/stop to end the fight and live, or done to roll a death save."
        )
    offer = reactions.offer_to(fight, fighter)
    if offer is None:
        return _turn_question(fight, fighter)
    target = fight.fighter(offer.target)
    attack = _attack_command(fight, fighter, target, reactions.reaction_weapons(fight, fighter, target)[0], chance=True)
    cause = "has missed you" if offer.reason == "counter" else "is leaving your reach"
    return f"{target.name} {cause}. Type {attack} to spend your reaction on {with_article(offer.reason)}, or pass."


def default(fight: Fight, prompt: Prompt) -> str:
    target = _provoker(fight, fight.fighter(prompt.fighter)) if prompt.reaction else None
    return f"attack {target.name}" if target else "done"


def ordered(fight: Fight, prompt: Prompt) -> str | None:
    fighter = fight.fighter(prompt.fighter)
    if prompt.reaction:
        return {"best": default(fight, prompt), "none": "pass"}.get(fight.standing_order(fighter, "defense"))
    turn = fight.rules.turn
    finished = turn.acted and not (turn.dashed or turn.disengaged)
    return "done" if finished and fight.standing_order(fighter, "autodone") == "on" else None
