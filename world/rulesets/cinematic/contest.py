"""The two sides of an attack: what each adds to the die, and which defenses are open. Nothing here changes a fight."""

from world.engine.events import Term, total
from world.rulesets.cinematic import economy
from world.rulesets.cinematic.charts import BAND_MODIFIERS, MISSILES, Maneuver
from world.rulesets.cinematic.rolls import SUCCESS, any_roll_terms, chance_to_land, hindrances
from world.rulesets.cinematic.state import REACH, Attack, Brawl, Brawler, build_of, grip_on, melee_weapon
from world.rulesets.cinematic.stats import titled

MOST_ALLIES = 4
FULL_OFFENSE = Term("Full Offense", 2, "combat maneuvers")
FULL_DEFENSE = Term("Full Defense", 3, "combat maneuvers")
FURY = Term("Righteous Fury", 5, "drama points")


def _is_engaged(fight: Brawl, ally: Brawler, attacker: Brawler, target: Brawler) -> bool:
    if ally.body.fought and ally.body.fought >= fight.round - 1:
        return True
    return not ally.away and min(fight.distance(ally, attacker), fight.distance(ally, target)) <= REACH


def _helps(fight: Brawl, ally: Brawler, attacker: Brawler, target: int, rule: str) -> bool:
    if rule == "engaged":
        return _is_engaged(fight, ally, attacker, fight.fighter(target))
    return rule == "team" or ally.body.last_target == target


def _allies(fight: Brawl, attacker: Brawler, target: int, most: int) -> int:
    rule, team, count = fight.options["allies"], attacker.team, 0
    if rule == "off" or not team:
        return 0
    for ally in fight.present:
        if ally.team == team and ally is not attacker and ally.id != target and not ally.body.out:
            count += not ally.body.stunned and _helps(fight, ally, attacker, target, rule)
            if count == most:
                break
    return count


def attack_skill(fight: Brawl, attacker: Brawler, name: str) -> tuple[Term, ...]:
    """The terms with which an attack roll starts: the sheet's, and the maneuver's own."""
    maneuver, build = fight.tables.maneuvers[name], build_of(fight, attacker)
    skill = maneuver.roll
    if maneuver.armed_roll and melee_weapon(fight, attacker):
        skill = max(maneuver.armed_roll, skill, key=build.value)
    return build.terms(skill, name)


def own_attack_terms(fight: Brawl, attacker: Brawler, name: str) -> list[Term]:
    """The part of an attack roll that is the same against any target."""
    terms, body = [*attack_skill(fight, attacker, name)], attacker.body
    terms += hindrances(fight, attacker, economy.attack_penalty(fight, attacker), injury=True)
    if body.spent.stance == "offense":
        terms.append(FULL_OFFENSE)
    if body.fury:
        terms.append(FURY)
    return terms + any_roll_terms(attacker, "attack")


def attack_terms(fight: Brawl, attack: Attack) -> list[Term]:
    attacker = fight.fighter(attack.attacker)
    body, ranged = attacker.body, fight.tables.maneuvers[attack.maneuver].weapon in MISSILES
    terms = own_attack_terms(fight, attacker, attack.maneuver)
    if allies := _allies(fight, attacker, attack.target, 1 if ranged else MOST_ALLIES):
        terms.append(Term("Allies", allies, "combat"))
    if attack.band != "short":
        terms.append(Term(f"{attack.band.title()} range", BAND_MODIFIERS[attack.band], "range"))
    if attack.shots > 1 and fight.options["shots"] == "multiply":
        terms.append(Term(f"{attack.shots} shots", 1 - attack.shots, "range"))
    if attack.called:
        terms.append(Term(titled(attack.called), fight.tables.called_shots[attack.called].modifier, "called shots"))
    if ranged and body.aim and body.aim.target in (None, attack.target):
        terms.append(Term("Aim", body.aim.bonus, "range"))
    if body.feint and body.feint.target == attack.target:
        terms.append(Term("Feint", body.feint.bonus, "combat maneuvers"))
    return terms


def lead_in_terms(fight: Brawl, attack: Attack) -> list[Term]:
    attacker = fight.fighter(attack.attacker)
    skill = build_of(fight, attacker).terms(fight.tables.maneuvers[attack.maneuver].lead_in, attack.maneuver)
    penalty = economy.attack_penalty(fight, attacker)
    return [*skill, *hindrances(fight, attacker, penalty, injury=True), *attacker.mod_terms()]


def _caught_out(fight: Brawl, attack: Attack) -> str:
    target = fight.fighter(attack.target)
    if (attack.behind or target.body.surprised) and not build_of(fight, target).alert:
        return "taken from behind" if attack.behind else "surprised"
    if fight.tables.maneuvers[attack.maneuver].sure_on_grappled and grip_on(fight, target):
        return "grappled"
    return ""


def helplessness(fight: Brawl, attack: Attack) -> str:
    """Why the target gets no defense at all, in a few words. Empty if nothing stops them."""
    target = fight.fighter(attack.target)
    if caught := _caught_out(fight, attack):
        return caught
    if not economy.defenses_left(fight, target):
        return "on Full Offense" if target.body.spent.stance == "offense" else "out of defenses"
    return ""


def why_not(fight: Brawl, attack: Attack, name: str) -> str:
    """Why one defense cannot meet this attack. Empty if it can."""
    maneuver, defense = fight.tables.maneuvers[attack.maneuver], fight.tables.defenses[name]
    missile = MISSILES.get(maneuver.weapon or "")
    if maneuver.defenses and name not in maneuver.defenses:
        return f"{titled(name)} does not work against {titled(attack.maneuver)}."
    if missile and missile not in defense.missiles:
        return f"Nobody can {name} {'thrown weapons' if missile == 'thrown' else missile + 's'}."
    if not (missile or defense.melee):
        return f"{titled(name)} works only against missiles."
    if defense.armed_roll and attack.weapon and not melee_weapon(fight, fight.fighter(attack.target)):
        return f"Only a melee weapon can {name} a weapon."
    return ""


def open_defenses(fight: Brawl, attack: Attack) -> list[str]:
    if fight.tables.maneuvers[attack.maneuver].resist or helplessness(fight, attack):
        return []
    return [name for name in fight.tables.defenses if not why_not(fight, attack, name)]


def _skill(fight: Brawl, fighter: Brawler, name: str) -> str:
    defense = fight.tables.defenses[name]
    return defense.armed_roll if defense.armed_roll and melee_weapon(fight, fighter) else defense.roll


def _against_missile(fight: Brawl, maneuver: Maneuver, name: str) -> int:
    missile = MISSILES.get(maneuver.weapon or "")
    return fight.tables.defenses[name].missiles[missile] if missile else 0


def defense_skill(fight: Brawl, fighter: Brawler, name: str) -> tuple[Term, ...]:
    return build_of(fight, fighter).terms(_skill(fight, fighter, name), name)


def defense_bonus(fight: Brawl, attack: Attack, name: str) -> int:
    """From the sheet and the kind of attack alone."""
    target, maneuver = fight.fighter(attack.target), fight.tables.maneuvers[attack.maneuver]
    return build_of(fight, target).value(_skill(fight, target, name)) + _against_missile(fight, maneuver, name)


def own_defense_terms(fight: Brawl, fighter: Brawler, name: str) -> list[Term]:
    """The part of a defense roll that is the same against any attack."""
    terms = [*defense_skill(fight, fighter, name)]
    terms += hindrances(fight, fighter, economy.defense_penalty(fight, fighter), injury=True)
    if fighter.body.spent.stance == "defense":
        terms.append(FULL_DEFENSE)
    return terms + any_roll_terms(fighter, "defense")


def defense_terms(fight: Brawl, attack: Attack, name: str | None) -> list[Term] | None:
    """The target's side: the named defense, else the free roll against a maneuver or a called shot, else None."""
    target, maneuver = fight.fighter(attack.target), fight.tables.maneuvers[attack.maneuver]
    if name:
        terms = own_defense_terms(fight, target, name)
        if modifier := _against_missile(fight, maneuver, name):
            terms.append(Term("Against a missile", modifier, "combat maneuvers"))
        return terms
    if maneuver.resist:
        skill = build_of(fight, target).terms(maneuver.resist, attack.maneuver)
    elif attack.called and fight.options["called"] == "contested" and not _caught_out(fight, attack):
        skill = defense_skill(fight, target, "dodge")
    else:
        return None
    return [*skill, *hindrances(fight, target, 0, injury=True), *any_roll_terms(target, "defense")]


def best_defense(fight: Brawl, attack: Attack) -> str | None:
    """The likeliest to work. Of equals, one that is safe to fail, and then one that hurts the attacker."""

    def worth(name: str) -> tuple[int, int, bool]:
        skill, defense = _skill(fight, fight.fighter(attack.target), name), fight.tables.defenses[name]
        return defense_bonus(fight, attack, name), -defense.failing, skill == defense.armed_roll and not attack.weapon

    return max(open_defenses(fight, attack), key=worth, default=None)


def chance_to_hit(fight: Brawl, attack: Attack, bonus: int, defense: str | None) -> float:
    """`bonus` is the total of `attack_terms`, which callers already have."""
    ties, minimum = fight.options["ties"], int(fight.options["minimum"])
    against = defense_terms(fight, attack, defense)
    chance = chance_to_land(bonus, None if against is None else total(against), ties, minimum)
    if fight.tables.maneuvers[attack.maneuver].lead_in:
        chance *= chance_to_land(total(lead_in_terms(fight, attack)), None, ties, SUCCESS)
    return chance
