"""One fighter's roll against a figure, by the ruleset's own check."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.words import quoted
from world.engine.events import Roll, Term
from world.engine.fight import AnyFight, AnyFighter
from world.engine.rolling import free_roll, read_roll, rolls_under, without_figure
from world.engine.ruleset import AnyRuleset


def readable(ruleset: AnyRuleset, tables: Any, sheet: Any, typed: str, *, needs_figure: bool = True) -> str:
    """The check as it is kept, or a refusal that says what is wrong with it."""
    text, figure = without_figure(" ".join(typed.lower().split()))
    calls, _ = read_roll(ruleset, tables, sheet, text)
    if figure is not None:
        return f"{text} vs {figure}"
    if needs_figure and (calls or not rolls_under(ruleset)):
        raise Refused(f"{quoted(typed)} needs a figure to reach. Type it like {text} vs 12.")
    return text


def check(fight: AnyFight, fighter: AnyFighter, text: str, terms: Sequence[Term]) -> Roll:
    """It never refuses: whoever lacks what the check names rolls it bare."""
    ruleset, sheet = fight.ruleset, fight.sheet(fighter)
    try:
        roll = free_roll(ruleset, fight.tables, sheet, text, fight, terms, always=True)
    except Refused:
        figure = without_figure(text)[1]
        roll = free_roll(ruleset, fight.tables, sheet, "0" if figure is None else f"0 vs {figure}", fight, terms)
    return replace(roll, label=f"{fighter.name}'s {text}", owner=None if ruleset.open_numbers else fighter.id)


def shown(roll: Roll) -> str:
    """' (14)', unless the rules keep the figure private."""
    if roll.owner is not None:
        return ""
    return f" ({roll.total})" if roll.needs is None else f" ({roll.total} against {max(0, roll.needs)}%)"
