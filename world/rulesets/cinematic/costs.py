"""The action economy in words: what is free, what takes an extra action, and all that a roll will be at."""

from collections.abc import Sequence

from world.core.words import counted, listed
from world.engine.events import Term
from world.engine.modifiers import net
from world.rulesets.cinematic import economy
from world.rulesets.cinematic.rolls import MULTI_ACTION
from world.rulesets.cinematic.state import Brawl, Brawler

_MOST_PENALTIES = 4


def modifiers(fight: Brawl, terms: Sequence[Term], skill: Sequence[Term] = ()) -> list[Term]:
    """The terms of a roll that follow its `skill`, named as a sentence names them."""
    extra = "earlier actions" if fight.options["penalty"] == "all" else "extra action"
    return [Term(extra if term.name == MULTI_ACTION else _spoken(term), term.value) for term in terms[len(skill) :]]


def _spoken(term: Term) -> str:
    """A referee's reason, which has no topic, stays as it was typed. So does a title such as Full Defense."""
    is_title = " " in term.name and term.name.istitle()
    return term.name.lower() if term.topic and not is_title else term.name


def _extras(fight: Brawl, fighter: Brawler) -> str:
    return counted(economy.extras_left(fight, fighter), "extra action")


def _ladder(fight: Brawl, fighter: Brawler) -> str:
    """'-2, -4 and -6': the penalties of the extra attacks still to come."""
    first, left = economy.extra_penalties(fight, fighter)[0], economy.extras_left(fight, fighter)
    steps = [str(first + economy.PENALTY_STEP * later) for later in range(min(left, _MOST_PENALTIES))]
    return f"{', '.join(steps)} and so on" if left > _MOST_PENALTIES else listed(steps)


def turn_budget(fight: Brawl, fighter: Brawler) -> str:
    left = economy.extras_left(fight, fighter)
    if fighter.body.spent.attacks:
        return f"{_extras(fight, fighter)} left, to attack or defend with."
    then = f", then {_extras(fight, fighter)} (at {_ladder(fight, fighter)}) to attack or defend with" if left else ""
    return f"Your turn: 1 free attack{then}."


def defense_budget(fight: Brawl, fighter: Brawler, shared: Sequence[Term]) -> str:
    """`shared` is the modifiers that every defense against this attack has."""
    at, free, extras = (
        f", {net(shared)}" if shared else "",
        economy.free_defenses_left(fighter),
        _extras(fight, fighter),
    )
    if free:
        return f"{'Your defense is free' if free == 1 else 'This defense and the next are free'}{at}."
    last = economy.extras_left(fight, fighter) == 1
    return f"A defense takes {'your last extra action' if last else f'one of your {extras}'}{at}."


def whole_budget(fight: Brawl, fighter: Brawler) -> str:
    free_attacks = economy.free_attacks_left(fight, fighter)
    free_defenses = min(economy.free_defenses_left(fighter), economy.defenses_left(fight, fighter))
    return (
        f"Left this round: {counted(free_attacks, 'free attack')}, {counted(free_defenses, 'free defense')}, and "
        f"{_extras(fight, fighter)} for either."
    )


def of_action(fight: Brawl, fighter: Brawler, terms: Sequence[Term] = ()) -> str:
    """What something that is paid for like an attack takes, and with `terms` what its roll is at."""
    cost = "an extra action" if fighter.body.spent.attacks else "your free attack"
    return f"takes {cost}, {net(modifiers(fight, terms))}" if terms else f"takes {cost}"
