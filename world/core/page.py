"""A board, sheet or chart as data, so that one source gives screen text, spoken sentences and HTML.

Every string is plain text. Presenters do the escaping, wrapping and fitting.
"""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

PROSE_COLUMNS = frozenset({"Effect", "Notes", "Meaning", "What it does", "What happens", "Used for", "Each level"})
"""A last column under one of these is read aloud as a sentence of its own, without its head."""


class Heading(Struct, frozen=True, tag="heading"):
    text: str


class Text(Struct, frozen=True, tag="text"):
    """A paragraph. Its line breaks are kept."""

    text: str


class Fields(Struct, frozen=True, tag="fields"):
    """Labels with values, set side by side where they fit."""

    pairs: Sequence[tuple[str, str]]


class Table(Struct, frozen=True, tag="table"):
    """The first column names the row. Read aloud, a row is 'first cell: column value, ...', without its empty cells."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: Sequence[int] = ()
    """Indexes of the rows to point at, such as whose move it is."""
    mark_means: str = ""
    """What a screen reader says of a marked row."""
    says: Sequence[str] = ()
    """For each column, the words around its cell: ('{}', ' does {} damage'). A row is then read aloud as these."""
    typed: bool = False
    """Whether the first column is commands to copy, which are kept on one line where the screen allows."""


Block = Heading | Text | Fields | Table


class Page(Struct, frozen=True):
    title: str
    blocks: Sequence[Block] = ()


def map_text(page: Page, change: Callable[[str], str]) -> Page:
    def each(block: Block) -> Block:
        match block:
            case Heading() | Text():
                return replace(block, text=change(block.text))
            case Fields():
                return Fields([(change(label), change(value)) for label, value in block.pairs])
        columns, says, *rows = ([change(cell) for cell in cells] for cells in (block.columns, block.says, *block.rows))
        return replace(block, columns=columns, says=says, rows=rows)

    return Page(page.title, list(map(each, page.blocks)))
