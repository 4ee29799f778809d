"""What a fighter is asked, and the answers on offer."""

from collections.abc import Iterator

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.words import counted, listed
from world.engine.events import Term, total
from world.engine.modifiers import causes, net
from world.engine.odds import percent
from world.engine.orders import Choice, parse_order
from world.rulesets.cinematic import contest, costs, damage, economy, policy, wording
from world.rulesets.cinematic.actions import can_aim
from world.rulesets.cinematic.charts import UNARMED
from world.rulesets.cinematic.declaring import band_to, declare, obstacle
from world.rulesets.cinematic.drama import aid_obstacle
from world.rulesets.cinematic.rolls import action_terms
from world.rulesets.cinematic.state import (
    REACH,
    Attack,
    Brawl,
    Brawler,
    grip_by,
    grip_on,
    in_hand,
    loaded,
    to_pick_up,
)
from world.rulesets.cinematic.stats import titled

MOST_TARGETS = 12
TARGETS_IN_FULL = 3
"""With more foes than this, only the likeliest gets every usual attack as a choice."""


MOST_SITUATIONS = 3
"""Foes at different ranges whose modifiers a prompt spells out."""


def _defenses(fight: Brawl, attack: Attack) -> Iterator[tuple[str, int, int, list[Term]]]:
    """Each open defense: its name, the percent that it avoids the attack, its bonus, and the modifiers in that."""
    target, bonus = fight.fighter(attack.target), total(contest.attack_terms(fight, attack))
    for name in contest.open_defenses(fight, attack):
        terms = contest.defense_terms(fight, attack, name) or []
        chance = percent(1 - contest.chance_to_hit(fight, attack, bonus, name))
        yield name, chance, total(terms), costs.modifiers(fight, terms, contest.defense_skill(fight, target, name))


def defense_choices(fight: Brawl, attack: Attack) -> list[Choice]:
    choices = []
    for name, chance, bonus, modifiers in _defenses(fight, attack):
        detail = f"chance to avoid it; {bonus:+} to defend{_because(modifiers)}"
        if failing := fight.tables.defenses[name].failing:
            detail += f", +{failing} damage if it fails"
        label = f"{titled(name)} ({chance}%)"
        choices.append(Choice(label, wording.defense_command(name), chance=chance, detail=detail))
    return [*choices, Choice("No defense", "defend none", detail="keeps the action")]


def _because(modifiers: list[Term]) -> str:
    return f" ({causes(modifiers)})" if modifiers else ""


def defense_question(fight: Brawl, fighter: Brawler, attack: Attack) -> str:
    defenses = list(_defenses(fight, attack))
    shared = [term for term in defenses[0][3] if all(term in other[3] for other in defenses)]
    answers = []
    for name, chance, _, modifiers in defenses:
        own = listed(f"{term.value:+} {term.name}" for term in modifiers if term not in shared)
        more = f"; at {total(modifiers):+}, with {own}" if own else ""
        answers.append(f"{wording.defense_command(name)} ({chance}% to avoid it{more})")
    budget = costs.defense_budget(fight, fighter, shared)
    return f"{wording.deed(fight, attack)}. {budget} Type {listed([*answers, 'defend none'], 'or')}."


def _opened_by_grip(fight: Brawl, fighter: Brawler) -> str:
    """Nothing else would tell a player what a grapple is good for."""
    grip, maneuvers = grip_by(fight, fighter), fight.tables.maneuvers
    if grip is None:
        return ""
    names = [name for name in maneuvers if maneuvers[name].needs_grapple and not obstacle(fight, fighter, name)]
    first = f"attack {fight.fighter(grip.victim).name}="
    return f"Your grapple opens {first}{listed(names, 'or')}." if names else ""


def _modifiers_of(fight: Brawl, attack: Attack, terms: list[Term]) -> list[Term]:
    return costs.modifiers(fight, terms, contest.attack_skill(fight, fight.fighter(attack.attacker), attack.maneuver))


def _next_attack(fight: Brawl, fighter: Brawler, usual: Attack, foes: list[Brawler]) -> str:
    """What the usual attack is at. Range, aim and allies can make that differ from foe to foe."""
    maneuver, body = fight.tables.maneuvers[usual.maneuver], fighter.body
    singled_out = {edge.target for edge in (body.aim, body.feint) if edge}
    if fight.options["allies"] == "same_target":
        singled_out |= {ally.body.last_target for ally in fight.allies(fighter)}
    alike: dict[tuple[str, int | None], list[Brawler]] = {}
    for foe in foes[:MOST_TARGETS]:
        if band := band_to(fight, fighter, foe, maneuver):
            alike.setdefault((band, foe.id if foe.id in singled_out else None), []).append(foe)
    situations: dict[str, list[str]] = {}
    for (band, _), group in alike.items():
        attack = replace(usual, target=group[0].id, band=band)
        at = net(_modifiers_of(fight, attack, contest.attack_terms(fight, attack)))
        situations.setdefault(at, []).extend(foe.name for foe in group)
    if len(situations) == 1:
        return f"This attack is {at}." if at else ""
    each = [f"{at or 'at no penalty'} on {listed(names, limit=3)}" for at, names in situations.items()]
    rest = " +combat/against <name> has the rest." if len(each) > MOST_SITUATIONS else ""
    return f"This attack is {'; '.join(each[:MOST_SITUATIONS])}.{rest}"


def _ways_to_fire(fight: Brawl, fighter: Brawler, held: str) -> str:
    weapon = fight.tables.weapons.get(held)
    if weapon is None:
        return ""
    shots = min(weapon.rate, loaded(fight, fighter, held) or weapon.rate)
    each = "-1 for each after the first" if fight.options["shots"] == "multiply" else "each a Success Level lower"
    ways = [f"/shots {shots} (or fewer; {each})" if shots > 2 else f"/shots 2 ({each})"] * (shots > 1)
    ways += ["/burst"] * weapon.burst
    return f"To the attack you can add {listed(ways, 'or')}." if ways else ""


def turn_question(fight: Brawl, fighter: Brawler) -> str:
    foes, body, held = policy.likely_targets(fight, fighter), fighter.body, in_hand(fight, fighter)
    if not foes:
        return "No foe is standing. Type +combat/stop to end the fight, or done to pass."
    facts, tips = [costs.turn_budget(fight, fighter)], []
    answers = [f"attack {foes[0].name}{' (or another foe)' if foes[1:] else ''}"]
    if loaded(fight, fighter, held) == 0:
        facts, answers = [*facts, f"The {held} is empty."], ["reload"]
    elif usual := _legal(fight, fighter, f"attack {foes[0].name}={held or UNARMED}"):
        facts.append(_next_attack(fight, fighter, usual, foes))
        if held in body.fired:
            facts.append(f"The {held} has {counted(loaded(fight, fighter, held) or 0, 'round')} left.")
        tips.append(_ways_to_fire(fight, fighter, held))
    else:
        facts.append(f"{foes[0].name} is {fight.distance(fighter, foes[0])} yards away.")
        answers = [] if body.prone or grip_on(fight, fighter) else [f"move {foes[0].name}"]
    facts.append(_opened_by_grip(fight, fighter))
    answers += ["stand"] * body.prone + ["escape"] * bool(grip_on(fight, fighter))
    if weapon := to_pick_up(fight, fighter):
        answers.append(f"wield {weapon}")
    keeps = body.spent.attacks and economy.defenses_left(fight, fighter)
    them = "it" if economy.extras_left(fight, fighter) == 1 else "them"
    ending = f"done to keep {them} for defense" if keeps else "done to pass"
    if fight.round <= 1 and not body.spent.attacks:
        tips.append("+combat/actions lists the rest.")
    if not (fight.begun or held or fighter.npc):
        facts.append("You are unarmed, and wield <weapon> is free until someone acts.")
    return " ".join(filter(None, [*facts, f"Type {', '.join(answers)}, or {ending}.", *tips]))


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
    terms = contest.attack_terms(fight, attack)
    chance = percent(contest.chance_to_hit(fight, attack, total(terms), contest.best_defense(fight, attack)))
    detail = f"{total(terms):+} to hit{_because(_modifiers_of(fight, attack, terms))}"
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
    cost, rolled = costs.of_action(fight, fighter), costs.of_action(fight, fighter, action_terms(fight, fighter))
    if body.prone:
        yield Choice("Stand", "stand", detail=cost)
    if grip_on(fight, fighter):
        yield Choice("Escape", "escape", detail=rolled)
    if held in body.fired:
        yield Choice("Reload", "reload", detail=cost)
    if weapon := to_pick_up(fight, fighter):
        yield Choice(f"Ready the {weapon}", f"wield {weapon}", detail=cost)
    if can_aim(fight, fighter) and not body.aim:
        yield Choice("Aim", "aim", detail=rolled)
    fallen = (ally for ally in fight.allies(fighter) if ally.body.out and not aid_obstacle(fight, fighter, ally))
    if patient := next(fallen, None):
        yield Choice("First aid", f"firstaid {patient.name}", patient.name, detail=rolled)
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
