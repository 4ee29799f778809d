"""What a simple system asks, what it offers, and how its NPCs answer."""

from collections.abc import Callable, Iterator

from world.core.errors import Refused
from world.core.words import listed
from world.engine.modifiers import net
from world.engine.odds import percent
from world.engine.orders import Choice
from world.engine.state import Prompt
from world.kit.simple import attacks
from world.kit.simple.data import TURN, Fight, Fighter
from world.kit.simple.flow import hooks_of
from world.kit.simple.verbs import takes_target, try_action

MOST_TARGETS = 12
_MOST_TRIED = 3
"""Targets of each kind on which an action is tried, since each try copies the fight."""


def _allows(attempt: Callable[..., object], *arguments: object) -> bool:
    try:
        attempt(*arguments)
    except Refused:
        return False
    return True


def _modified(throw: attacks.Throw) -> str:
    return net([term for term in throw[1] if term.topic != "characters"])


def _targets(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The worst hurt first, as far as anyone can see."""
    foes = sorted(fight.foes(fighter), key=lambda foe: fight.ruleset.health(fight, foe).level)[:MOST_TARGETS]
    return [foe for foe in foes if _allows(attacks.attack_throw, fight, fighter, foe)]


def _actions(fight: Fight, fighter: Fighter, others: list[Fighter]) -> Iterator[Choice]:
    for name, method in hooks_of(fight).own_actions.items():
        if takes_target(method):
            allowed = (other for other in others if _allows(try_action, fight, name, fighter, other))
            yield from (Choice(name.title(), f"{name} {other.name}", other.name) for other in allowed)
        elif _allows(try_action, fight, name, fighter):
            yield Choice(name.title(), name)


def turn_choices(fight: Fight, fighter: Fighter, only: Fighter | None = None) -> list[Choice]:
    foes = _targets(fight, fighter)
    others = [*fight.foes(fighter)[:_MOST_TRIED], *fight.allies(fighter)[:_MOST_TRIED]]
    if only:
        able = only in fight.foes(fighter) and _allows(attacks.attack_throw, fight, fighter, only)
        foes, others = [only] * able, [only]
    found = [
        Choice("Attack", f"attack {foe.name}", foe.name, detail=_modified(attacks.attack_throw(fight, fighter, foe)))
        for foe in foes
    ]
    return [*found, *_actions(fight, fighter, others), Choice("Done", "done")]


def defense_choices(fight: Fight) -> list[Choice]:
    pair = attacks.open_attack(fight)
    found = [
        Choice(name.title(), name, chance=percent(chance), detail=_modified(attacks.defense_throw(fight, *pair, name)))
        for name, chance in attacks.open_defenses(fight, *pair).items()
    ]
    return [*found, Choice("No defense", "defend none")]


def question(fight: Fight, prompt: Prompt) -> str:
    if prompt.kind != TURN:
        answers = [
            f"{each.command} ({each.chance}% to avoid it{each.detail and '; '}{each.detail})"
            for each in defense_choices(fight)[:-1]
        ]
        return f"{attacks.deed(fight, *attacks.open_attack(fight))}. Type {listed([*answers, 'defend none'], 'or')}."
    fighter = fight.fighter(prompt.fighter)
    if not fight.foes(fighter):
        return "No foe is standing. Type +combat/stop to end the fight, or done to pass."
    first: dict[str, Choice] = {}
    for choice in turn_choices(fight, fighter):
        first.setdefault(choice.label, choice)
    modified = "Attack" in first and first["Attack"].detail
    answers = [each.command for each in first.values()]
    return (
        f"Your turn, with one action. {f'This attack is {modified}. ' if modified else ''}Type {listed(answers, 'or')}."
    )


def ordered(fight: Fight, prompt: Prompt) -> str | None:
    order = fight.standing_order(fight.fighter(prompt.fighter), "defense")
    if prompt.kind == TURN or order == "ask":
        return None
    is_open = order == attacks.NONE or order in attacks.open_defenses(fight, *attacks.open_attack(fight))
    return f"defend {order}" if is_open else "defend"


def tactic(fight: Fight, prompt: Prompt) -> str:
    if prompt.kind != TURN:
        return "defend"
    foes = _targets(fight, fight.fighter(prompt.fighter))
    return f"attack {foes[0].name}" if foes else "done"
