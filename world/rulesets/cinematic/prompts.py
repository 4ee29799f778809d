"""What a fighter is asked, and the answers on offer."""

from collections.abc import Iterator

from world.engine.errors import Refused
from world.engine.events import total
from world.engine.odds import percent
from world.engine.orders import Choice, parse_order
from world.engine.words import counted, listed
from world.rulesets.cinematic import contest, damage, economy, policy, wording
from world.rulesets.cinematic.actions import can_aim
from world.rulesets.cinematic.charts import UNARMED
from world.rulesets.cinematic.declaring import declare, obstacle
from world.rulesets.cinematic.drama import aid_obstacle
from world.rulesets.cinematic.state import REACH, Attack, Brawl, Brawler, build_of, grip_by, grip_on, in_hand, loaded
from world.rulesets.cinematic.stats import titled

MOST_TARGETS = 12
TARGETS_IN_FULL = 3
"""With more foes than this, only the likeliest gets every usual attack as a choice."""


def _at(penalty: int) -> str:
    return f", at {penalty}" if penalty else ""


def defense_choices(fight: Brawl, attack: Attack) -> list[Choice]:
    choices, bonus = [], total(contest.attack_terms(fight, attack))
    for name in contest.open_defenses(fight, attack):
        chance = percent(1 - contest.chance_to_hit(fight, attack, bonus, name))
        detail = f"{total(contest.defense_terms(fight, attack, name) or ()):+} to defend"
        if failing := fight.tables.defenses[name].failing:
            detail += f", +{failing} damage if it fails"
        label = f"{titled(name)} ({chance}%)"
        choices.append(Choice(label, wording.defense_command(name), chance=chance, detail=detail))
    return [*choices, Choice("No defense", "defend none", detail="keeps the action")]


def defense_question(fight: Brawl, fighter: Brawler, attack: Attack) -> str:
    answers = [c.command + ("" if c.chance is None else f" ({c.chance}%)") for c in defense_choices(fight, attack)]
    left = counted(economy.defenses_left(fight, fighter), "defense")
    cost = "" if economy.free_defenses_left(fighter) else ", using an extra action"
    state = f"{left} left{_at(economy.defense_penalty(fight, fighter))}{cost}"
    return f"{wording.deed(fight, attack)}. {state}. Type {listed(answers, 'or')}."


def _opened_by_grip(fight: Brawl, fighter: Brawler) -> str:
    """Nothing else would tell a player what a grapple is good for."""
    grip, maneuvers = grip_by(fight, fighter), fight.tables.maneuvers
    if grip is None:
        return ""
    names = [name for name in maneuvers if maneuvers[name].needs_grapple and not obstacle(fight, fighter, name)]
    first = f"attack {fight.fighter(grip.victim).name}="
    return f". Your grapple opens {first}{listed(names, 'or')}" if names else ""


def turn_question(fight: Brawl, fighter: Brawler) -> str:
    foes, body, held = policy.likely_targets(fight, fighter), fighter.body, in_hand(fight, fighter)
    if not foes:
        return "No foe is standing. Type +combat/stop to end the fight, or done to pass."
    left = economy.attacks_left(fight, fighter)
    state = f"{counted(left, 'action')} left" if body.spent.attacks else f"Your turn, with {counted(left, 'action')}"
    state += _at(economy.attack_penalty(fight, fighter))
    answers = [f"attack {foes[0].name if len(foes) == 1 else '<target>'}"]
    if loaded(fight, fighter, held) == 0:
        state, answers = f"{state}. The {held} is empty", ["reload"]
    elif not _legal(fight, fighter, f"attack {foes[0].name}={held or UNARMED}"):
        state += f". {foes[0].name} is {fight.distance(fighter, foes[0])} yards away"
        answers = [] if body.prone or grip_on(fight, fighter) else [f"move {foes[0].name}"]
    elif held in body.fired:
        state += f". The {held} has {counted(loaded(fight, fighter, held) or 0, 'round')} left"
    state += _opened_by_grip(fight, fighter)
    answers += ["stand"] * body.prone + ["escape"] * bool(grip_on(fight, fighter))
    if body.dropped and (weapon := build_of(fight, fighter).weapon):
        answers.append(f"wield {weapon}")
    keeps = body.spent.attacks and economy.defenses_left(fight, fighter)
    ending = f"done to keep {'it' if left == 1 else 'them'} for defense" if keeps else "done to pass"
    more = " +combat/actions lists the rest." if fight.round <= 1 and not body.spent.attacks else ""
    if not (fight.begun or held or fighter.npc):
        state += ". You are unarmed, and wield <weapon> is free until someone acts"
    return f"{state}. Type {', '.join(answers)}, or {ending}.{more}"


def _legal(fight: Brawl, fighter: Brawler, command: str) -> Attack | None:
    try:
        return declare(fight, fighter, parse_order(command))
    except Refused:
        return None


def _attack_choice(fight: Brawl, fighter: Brawler, target: Brawler, how: str) -> Choice | None:
    command = f"attack {target.name}={how}"
    attack = _legal(fight, fighter, command)
    if attack is None:
        return None
    bonus = total(contest.attack_terms(fight, attack))
    chance = percent(contest.chance_to_hit(fight, attack, bonus, contest.best_defense(fight, attack)))
    detail = f"{bonus:+} to hit"
    if base := damage.base_of(fight, attack):
        detail += f", {base[0]} {base[1]}"
    return Choice(f"{titled(how.replace('/', ', '))} ({chance}%)", command, target.name, chance, detail)


def _variations(fight: Brawl, fighter: Brawler, target: Brawler) -> Iterator[str]:
    held, grip = in_hand(fight, fighter), grip_by(fight, fighter)
    if weapon := fight.tables.weapons.get(held):
        shots = min(weapon.rate, loaded(fight, fighter, held) or weapon.rate)
        yield from [f"{held}/shots {shots}"] * (shots > 1) + [f"{held}/burst"] * weapon.burst
        yield from [f"{held}/throw"] * weapon.allows("thrown")
    if shot := policy.staking_shot(fight, fighter, target):
        yield f"{held}/{shot}"
    if fight.distance(fighter, target) <= REACH:
        gripped = bool(grip and grip.victim == target.id)
        for name, maneuver in fight.tables.maneuvers.items():
            if maneuver.plain or (maneuver.needs_grapple if gripped else maneuver.effect == "grapple"):
                yield name


def _other_choices(fight: Brawl, fighter: Brawler) -> Iterator[Choice]:
    body, held = fighter.body, in_hand(fight, fighter)
    if body.prone:
        yield Choice("Stand", "stand", detail="1 action")
    if grip_on(fight, fighter):
        yield Choice("Escape", "escape", detail="1 action")
    if held in body.fired:
        yield Choice("Reload", "reload", detail="1 action")
    if body.dropped and (weapon := build_of(fight, fighter).weapon):
        yield Choice(f"Ready the {weapon}", f"wield {weapon}", detail="1 action")
    if can_aim(fight, fighter) and not body.aim:
        yield Choice("Aim", "aim", detail="1 action")
    fallen = (ally for ally in fight.allies(fighter) if ally.body.out and not aid_obstacle(fight, fighter, ally))
    if patient := next(fallen, None):
        yield Choice("First aid", f"firstaid {patient.name}", patient.name, detail="1 action")
    if not (body.spent.attacks or body.spent.stance):
        yield Choice("Full Defense", "full defense", detail="+3 to defend, no attack this round")


def choices_against(fight: Brawl, fighter: Brawler, target: Brawler, *, in_full: bool = True) -> list[Choice]:
    usual = in_hand(fight, fighter) or UNARMED
    ways = dict.fromkeys([usual, *(_variations(fight, fighter, target) if in_full else ())])
    choices = list(filter(None, (_attack_choice(fight, fighter, target, how) for how in ways)))
    if (yards := fight.distance(fighter, target)) > REACH and not (fighter.body.prone or grip_on(fight, fighter)):
        choices.append(Choice("Close in", f"move {target.name}", target.name, detail=f"{yards} yards away"))
    return choices


def turn_choices(fight: Brawl, fighter: Brawler) -> list[Choice]:
    choices: list[Choice] = []
    targets = policy.likely_targets(fight, fighter)[:MOST_TARGETS]
    for target in targets:
        in_full = len(targets) <= TARGETS_IN_FULL or target is targets[0]
        choices += choices_against(fight, fighter, target, in_full=in_full)
    return [*choices, *_other_choices(fight, fighter), Choice("Done", "done")]
