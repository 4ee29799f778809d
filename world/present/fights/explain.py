"""Logs, sums and chances."""

from collections.abc import Sequence
from fractions import Fraction

from world.core.page import Block, Heading, Page, Table, Text
from world.engine.events import Roll, Term
from world.engine.odds import Odds, percent
from world.engine.rolling import THROWN
from world.fights.history import Told

_OPERATIONS = {"x": "times", "/": "divided by"}


def _amount(term: Term) -> str:
    return f"{term.value:+}" if term.op == "+" else f"{_OPERATIONS[term.op]} {term.value}"


def _dice(roll: Roll) -> str:
    return f"{len(roll.faces) if len(roll.faces) > 1 else ''}d{roll.sides}"


def _spelled(term: Term) -> str:
    """Dice keep the sign that they were typed with, since Fate dice can come to less than nothing."""
    taken_away = term.name.startswith("-") if term.name.endswith(THROWN) else term.value < 0
    name = "" if term.name == "modifier" else f"{term.name.removeprefix('-')} "
    return f"- {name}{-term.value}" if taken_away else f"+ {name}{term.value}"


def roll_summary(roll: Roll) -> str:
    """One line, for +roll: 'd10 (7) + Dexterity 4 - 1 = 10, 1 Success Level'."""
    named = list(map(_spelled, roll.terms))
    rolled = [f"{_dice(roll)} ({', '.join(map(str, roll.faces))})"] if roll.faces else []
    if roll.needs is None:
        sum_text = f"{' '.join([*rolled, *named]).removeprefix('+ ')} = {roll.total}"
    else:
        sum_text = f"{' '.join(rolled)} against {roll.needs} ({' '.join(named).removeprefix('+ ')})"
    return f"{sum_text}, {roll.outcome}" if roll.outcome else sum_text


def _roll_blocks(roll: Roll) -> list[Block]:
    rolled = [(f"{_dice(roll)} rolled", ", ".join(map(str, roll.faces)), "")] if roll.faces else []
    terms = [(term.name, _amount(term), f"news {term.topic}" if term.topic else "") for term in roll.terms]
    if roll.needs is None:
        rows = [*rolled, *terms, ("Total", str(roll.total), "")]
    else:
        rows = [*terms, ("Needed, or less", str(roll.needs), ""), *rolled]
    return [Heading(f"{roll.label}: {roll.outcome}" if roll.outcome else roll.label), Table(("", "", ""), rows)]


def why(fight_id: int, step: Told) -> Page:
    blocks: list[Block] = []
    for seen in step.events:
        if seen.rolls:
            blocks += [Text(seen.line), *(block for roll in seen.rolls for block in _roll_blocks(roll))]
    return Page(f"Fight {fight_id}, step {step.number}{' (taken back)' if step.voided else ''}", blocks)


def log(title: str, steps: Sequence[Told], footer: str) -> Page:
    rows = [
        (str(step.number) if index == 0 else "", f"(Taken back) {seen.line}" if step.voided else seen.line)
        for step in steps
        for index, seen in enumerate(step.events)
    ]
    return Page(title, [Table(("Step", ""), rows), Text(footer)])


def _chance(chance: Fraction) -> str:
    exact = f"{float(chance * 100):.2f}".rstrip("0").rstrip(".")
    return f"{percent(chance)}%" if exact in ("0", "100") else f"{exact}%"


def defense_odds_page(title: str, rows: Sequence[tuple[str, Odds]], note: str) -> Page:
    """It leads with the figure that the prompt gives."""
    cells = [
        (name, _chance(1 - odds.hit), _chance(odds.hit), _chance(odds.fell), f"{float(odds.damage):.2f}")
        for name, odds in rows
    ]
    return Page(title, [Table(("", "Avoids it", "Is hit", "Is felled", "Expected damage"), cells), Text(note)])


def odds_page(title: str, rows: Sequence[tuple[str, Odds]], *, felling: bool, note: str) -> Page:
    """The chance to fell would give a health figure away, so it is shown only to those who know that figure."""
    cells = [
        (name, _chance(odds.hit), _chance(odds.fell) if felling else "", f"{float(odds.damage):.2f}")
        for name, odds in rows
    ]
    withheld = "" if felling else " The chance to fell is kept back, since it would give away their health."
    return Page(title, [Table(("", "Hits", "Fells", "Expected damage"), cells), Text(note + withheld)])
