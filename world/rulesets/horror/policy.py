"""Declaring for NPCs, for the absent and by standing order. No rule here reads another fighter's plan."""

from collections.abc import Iterator

from world.rulesets.horror import appraisal, figures, guards
from world.rulesets.horror.figures import REACH
from world.rulesets.horror.reading import plan_if_legal
from world.rulesets.horror.state import Fight, Fighter, conscious, loaded
from world.rulesets.horror.tables import GRAPPLE

MEDIC_SKILL = 50


def default(fight: Fight, fighter: Fighter) -> str:
    keeps_hold = fighter.body.holds is not None and not fighter.away
    idle = fight.standing_order(fighter, "defense") == "none" or fight.decided
    return "done" if keeps_hold or idle else "defend"


def ordered(fight: Fight, fighter: Fighter) -> str | None:
    command = fighter.body.last_attack
    if command and fight.standing_order(fighter, "repeat") == "on" and plan_if_legal(fight, fighter, command):
        return command
    return None


def volley(fight: Fight, fighter: Fighter, name: str) -> int:
    """The most shots or blows that this weapon manages this round."""
    weapon = fight.tables.weapons[name]
    return min(weapon.shots, loaded(fight, fighter, name)) if weapon.gun and name == fighter.body.weapon else 1


def attack_command(target: Fighter, name: str, shots: int = 1) -> str:
    return f"attack {target.name}={name}{f'/shots {shots}' if shots > 1 else ''}"


def _ways_to_use(fight: Fight, fighter: Fighter, foe: Fighter, name: str) -> Iterator[str]:
    if name in fight.tables.spells:
        yield f"cast {foe.name}={name}"
    elif name == GRAPPLE:
        yield f"grapple {foe.name}"
    elif (item := fighter.body.item(name)).lodged_in is not None:
        yield f"free {name}"
    elif item.dropped:
        yield f"wield {name}"
    elif item.fired >= fight.tables.weapons[name].holds:
        yield f"reload {name}"
    else:
        yield (
            attack_command(foe, name, volley(fight, fighter, name)) + "/knockout" * fight.tables.weapons[name].knockout
        )
    if fight.distance(fighter, foe) > REACH:
        yield "stand" if fighter.body.prone else f"move {foe.name}"


def _ideas(fight: Fight, fighter: Fighter, foes: list[Fighter]) -> Iterator[str]:
    body, sheet = fighter.body, fight.sheet(fighter)
    if body.holds is not None:
        held = fight.fighter(body.holds).name
        yield f"grapple {held}=disarm"
        yield f"grapple {held}=knockout"
        yield f"grapple {held}=injure"
    if body.held_by is not None:
        holder = fight.fighter(body.held_by)
        if sheet.strength > fight.sheet(holder).strength:
            yield "escape"
        foes = [holder]
    yield from _first_aid(fight, fighter, MEDIC_SKILL)
    # Starting from different foes spreads a crowd's attacks.
    turn = fighter.id % len(foes)
    foe = min(foes[turn:] + foes[:turn], key=lambda f: (max(REACH, fight.distance(fighter, f)), f.id != body.assailant))
    for name in appraisal.ranked(fight, fighter, foe):
        yield from _ways_to_use(fight, fighter, foe, name)
    yield "escape"


def _first_aid(fight: Fight, fighter: Fighter, least_skill: int) -> Iterator[str]:
    bleeding = [ally.name for ally in fight.allies(fighter) if ally.body.bleeds_from]
    tables, sheet = fight.tables, fight.sheet(fighter)
    if bleeding and any(
        skill.heals and figures.skill(tables, sheet, name).value >= least_skill for name, skill in tables.skills.items()
    ):
        yield from (f"{verb} {name}" for verb in ("treat", "move") for name in bleeding)


def tactic(fight: Fight, fighter: Fighter) -> str:
    foes = fight.foes(fighter)
    if not conscious(fight, fighter):
        return "done"
    if not foes:
        return next((aid for aid in _first_aid(fight, fighter, 1) if plan_if_legal(fight, fighter, aid)), "done")
    for command in _ideas(fight, fighter, foes):
        if plan := plan_if_legal(fight, fighter, command):
            if plan.parry is None and fight.standing_order(fighter, "defense") != "none":
                guards.add_best_parry(fight, fighter, plan)
            return command if plan.parry is None else f"{command} /parry {fight.fighter(plan.parry).name}"
    return default(fight, fighter)
