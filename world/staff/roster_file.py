"""Reading a roster as a spreadsheet saves it. Nothing here writes."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

from world.core.errors import Refused, Unrecognized
from world.core.files import read_text
from world.core.matching import fold, is_number
from world.engine import trait_editing
from world.engine.ruleset import AnyRuleset
from world.engine.state import NO_TRAITS
from world.kit.fields import is_on
from world.logins import names, players
from world.people import profiles, service
from world.present.speech import as_plain, within
from world.sheets import editing, library

MOST_PLAYERS = 1000
NAME, FIGURE, PROFILE = "name", "sheet figure", "profile field"
_OWN_COLUMNS = {
    **dict.fromkeys((NAME, "character", "character name"), NAME),
    **dict.fromkeys(("description", "desc"), "description"),
    **dict.fromkeys(("background", "bg"), "background"),
    **dict.fromkeys(("weapon", "wield"), "wield"),
    **dict.fromkeys(("armor", "armour", "wear"), "wear"),
    **{name: name for name in ("template", "alias", "approved")},
}
_FORCED_PROFILE = ("profile:", "finger:")


class Column(NamedTuple):
    letter: str
    heading: str
    means: str


@dataclass
class Newcomer:
    name: str
    sheet: Any
    traits: Any = NO_TRAITS
    own: dict[str, str] = field(default_factory=dict)
    """Their description, background and alias, where given."""
    fields: dict[str, str] = field(default_factory=dict)
    approved: bool = False


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _rows(path: Path) -> list[tuple[int, list[str]]]:
    """From the headings on, each with its number in the spreadsheet."""
    text, tables = read_text(path), []
    for delimiter in ",;\t":
        with suppress(csv.Error):
            rows = [
                [cell.strip() for cell in row] for row in csv.reader(StringIO(text), delimiter=delimiter, strict=True)
            ]
            headed = [at for at, row in enumerate(rows[:20]) if NAME in (_OWN_COLUMNS.get(fold(cell)) for cell in row)]
            tables += [(sum(map(bool, rows[at])), list(enumerate(rows, 1))[at:]) for at in headed]
    if not tables:
        raise Refused(
            f"{path.name}: no row near the top has the heading Name, or a quotation mark is never closed. "
            "Save the sheet as CSV, with one row of headings."
        )
    return [(number, row) for number, row in max(tables, key=lambda table: table[0])[1] if any(row)]


class Roster:
    """All of a file, tried out. Its `mistakes` name the row and the column."""

    def __init__(self, path: Path, ruleset: AnyRuleset) -> None:
        self.ruleset, self.tables, self.file = ruleset, library.tables(ruleset), path.name
        self.mistakes: list[str] = []
        self.newcomers: list[Newcomer] = []
        self._taken: dict[str, int] = {}
        (heading_row, headings), *rows = _rows(path)
        if not 0 < len(rows) <= MOST_PLAYERS:
            raise Refused(f"{path.name}: a roster has from 1 to {MOST_PLAYERS:,} players, and this has {len(rows):,}.")
        width = max(len(cells) for cells in (headings, *(row for _, row in rows)))
        rows = [(number, row + [""] * (width - len(row))) for number, row in rows]
        self.columns: list[Column] = []
        for index, heading in enumerate(headings + [""] * (width - len(headings))):
            column = Column(_letter(index), " ".join(heading.split()), "")
            with self._at(heading_row, column):
                column = self._understood(column, [row[index] for _, row in rows if row[index]])
            self.columns.append(column)
        for number, row in rows:
            self._read(number, [(column, cell) for column, cell in zip(self.columns, row, strict=True) if column.means])

    @contextmanager
    def _at(self, row: int, column: Column) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            heading = f" ({column.heading})" if column.heading else ""
            self.mistakes.append(f"{self.file}, row {row}, column {column.letter}{heading}: {refusal}")

    def _understood(self, column: Column, cells: list[str]) -> Column:
        key = fold(column.heading.replace("_", " "))
        if not key:
            if cells:
                raise Refused("This column has cells and no heading. Give it one, or empty it.")
            return column
        means = _OWN_COLUMNS.get(key) or (FIGURE if self._is_figure(key) else PROFILE)
        heading = column.heading.replace("_", " ")
        if key.startswith(_FORCED_PROFILE):
            heading, means = heading.partition(":")[2].strip(), PROFILE
        elif means == PROFILE:
            self._require_no_slip(key, cells)
        if means == PROFILE:
            heading = service.tidy_field(heading, "")[0]
        for other in self.columns:
            if other.means == means and (means not in (FIGURE, PROFILE) or fold(other.heading) == fold(heading)):
                raise Refused(f"Column {other.letter} has the same heading. Keep one.")
        return Column(column.letter, heading, means)

    def _is_figure(self, name: str) -> bool:
        try:
            trait_editing.edited(self.ruleset, self.tables, self._starting(), NO_TRAITS, [(name, "1")], staff=True)
        except Unrecognized as refusal:
            return "'1'" in str(refusal)  # Then it knew the field, and wanted a name for its value.
        except Refused:
            pass
        return True

    def _require_no_slip(self, name: str, cells: list[str]) -> None:
        """A misspelled heading must not quietly become a profile field."""
        figures = [fold(blank.name) for blank in self.ruleset.sheets.blanks(self.tables, self._starting())]
        known = [*_OWN_COLUMNS, *(figures if cells and all(map(is_number, cells)) else ())]
        if near := get_close_matches(name, known, n=1, cutoff=0.82):
            raise Refused(f"Did you mean {near[0]}? If it is a profile field, head it Profile: {name.capitalize()}")

    def _starting(self) -> Any:
        return self.ruleset.sheets.starting(self.tables)

    def _claim(self, name: str, row: int) -> str:
        if (earlier := self._taken.setdefault(fold(name), row)) != row:
            raise Refused(f"Row {earlier} has {name} already. Choose another.")
        return name

    def _read(self, number: int, cells: list[tuple[Column, str]]) -> None:
        comer = Newcomer("", self._starting())
        order: dict[str, Callable[[Newcomer, Column, str, int], None]] = {
            NAME: self._name,
            "template": self._template,
            FIGURE: self._figure,
        }
        figures = {column.heading: (column, cell) for column, cell in cells if column.means == FIGURE and cell}
        in_order = self.ruleset.sheets.in_order(
            self.tables, [(heading, cell) for heading, (_, cell) in figures.items()]
        )
        steps = [each for means in (NAME, "template") for each in cells if each[0].means == means]
        steps += [figures[heading] for heading, _ in in_order] + [each for each in cells if each[0].means not in order]
        for column, cell in steps:
            with self._at(number, column):
                if cell or column.means == NAME:
                    order.get(column.means, self._other)(comer, column, cell, number)
        self.newcomers.append(comer)

    def _name(self, comer: Newcomer, column: Column, cell: str, row: int) -> None:
        if fold(cell) in ("total", "totals", "sum", "average"):
            raise Refused("This looks like a row of totals. Delete it, or make a character of that name with @pcreate.")
        comer.name = self._claim(names.checked(cell), row)
        players.require_free(comer.name)

    def _template(self, comer: Newcomer, column: Column, cell: str, row: int) -> None:
        name, comer.sheet = editing.template_named(self.ruleset, self.tables, cell)
        comer.traits = editing.template_traits(self.ruleset, name)

    def _figure(self, comer: Newcomer, column: Column, cell: str, row: int) -> None:
        fields = [(column.heading, re.sub(r"(?<=\d)[.,]0+$", "", cell))]
        comer.sheet, comer.traits, _ = trait_editing.edited(
            self.ruleset, self.tables, comer.sheet, comer.traits, fields, staff=True
        )

    def _other(self, comer: Newcomer, column: Column, cell: str, row: int) -> None:
        if column.means in ("wield", "wear"):
            slot: Any = column.means
            comer.sheet, _ = self.ruleset.sheets.equip(self.tables, comer.sheet, slot, cell)
        elif column.means == "approved":
            comer.approved = is_on("approved", cell)
        elif column.means == "alias":
            comer.own["alias"] = self._claim(profiles.checked_alias(cell, comer.name), row)
        elif column.means == PROFILE:
            comer.fields[column.heading] = service.tidy_field(column.heading, as_plain(cell))[1]
            if len(comer.fields) == service.MOST_FIELDS + 1:
                raise Refused(f"A profile holds {service.MOST_FIELDS} fields. Empty some of this row's.")
        else:
            comer.own[column.means] = within(cell, profiles.LONGEST_DESCRIPTION, f"A {column.means}")
