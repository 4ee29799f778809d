"""The sentences of an attack."""

from world.core.words import bracketed, ordinal, with_article
from world.engine.events import Roll
from world.rulesets.cinematic.damage import Blow
from world.rulesets.cinematic.economy import PENALTY_STEP
from world.rulesets.cinematic.rolls import MULTI_ACTION, too_low
from world.rulesets.cinematic.state import Attack, Brawl, Brawler, health_of, life_left
from world.rulesets.cinematic.stats import titled

DEFENSE_VERBS = ("dodge", "parry", "catch")


def defense_command(name: str) -> str:
    return name if name in DEFENSE_VERBS else f"defend {name}"


def roll_notes(fight: Brawl, rolled: Roll | None) -> list[str]:
    """The modifiers worth a mention in the story. +combat/why has them all."""
    notes = []
    for term in rolled.terms if rolled else ():
        if term.name == MULTI_ACTION and fight.options["penalty"] != "all":
            notes.append(f"extra action, {term.value}")
        elif term.name == MULTI_ACTION:
            notes.append(f"{ordinal(term.value // PENALTY_STEP + 1)} action, {term.value}")
        elif term.topic == "drama points":
            notes.append(f"{term.name}, {term.value:+}")
    return notes


def deed(fight: Brawl, attack: Attack, rolled: Roll | None = None) -> str:
    """'Ann shoots at Bob with a pistol (3 shots; extra action, -2)'."""
    attacker, target = fight.fighter(attack.attacker).name, fight.fighter(attack.target).name
    maneuver = fight.tables.maneuvers[attack.maneuver]
    if maneuver.weapon == "thrown":
        text = f"{attacker} throws {with_article(attack.weapon)} at {target}"
    else:
        text = f"{attacker} {maneuver.verb or f'uses {titled(attack.maneuver)} on'} {target}"
        text += f" with {with_article(attack.weapon)}" if attack.weapon else ""
    notes = [
        "from behind" if attack.behind else "",
        "burst" if attack.burst else f"{attack.shots} shots" if attack.shots > 1 else "",
        f"{attack.band} range" if attack.band != "short" else "",
        attack.limb or attack.called,
    ]
    return text + bracketed([*filter(None, notes), *roll_notes(fight, rolled)])


def clash(fight: Brawl, attack: Attack, rolled: Roll, against: Roll | None, helpless: str) -> str:
    """The deed and both totals."""
    text = f"{deed(fight, attack, rolled)}: {rolled.total}"
    if against:
        text += f" against {against.label} {against.total}{bracketed(roll_notes(fight, against))}"
    else:
        text += f", undefended ({fight.fighter(attack.target).name} is {helpless})" if helpless else ", undefended"
    minimum = int(fight.options["minimum"])
    return text + (f", under the minimum of {minimum}." if too_low(rolled.total, minimum) else ".")


def hit(blow: Blow) -> str:
    text = f"Hit for {blow.amount} {blow.kind}" + (f" ({blow.hits} hits)" if blow.hits > 1 else "")
    return f"{text}." if blow.amount else f"{text}: no harm done."


def condition(fight: Brawl, fighter: Brawler) -> str:
    """How a wound leaves someone. At 0 Life Points or less, what follows it says so instead."""
    return f"{fighter.name} is {health_of(fight, fighter).words}." if life_left(fight, fighter) > 0 else ""
