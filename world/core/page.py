"""A board, sheet or chart as data, so that one source gives screen text, spoken sentences and HTML.

Every string is plain text. Presenters do the escaping, wrapping and fitting.
"""

from collections.abc import Sequence

from msgspec import Struct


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


Block = Heading | Text | Fields | Table


class Page(Struct, frozen=True):
    title: str
    blocks: Sequence[Block] = ()
