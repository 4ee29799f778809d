"""What a situation adds to a roll, in words, so that nobody chooses without knowing it."""

from collections.abc import Sequence

from world.engine.events import Term, total


def causes(terms: Sequence[Term]) -> str:
    """'injured -2, long range -3'."""
    return ", ".join(
        f"{term.name} {f'{term.value:+}' if term.op == '+' else f'{term.op}{term.value}'}" for term in terms
    )


def net(terms: Sequence[Term]) -> str:
    """'at -5 (injured -2, long range -3)', 'at -2 (injured)', or nothing. The terms are all added."""
    if not terms:
        return ""
    return f"at {total(terms):+} ({terms[0].name if len(terms) == 1 else causes(terms)})"
