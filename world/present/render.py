"""A Page as markup: fitted to a window, or as short sentences for a screen reader."""

from collections.abc import Iterator, Sequence
from itertools import chain

from world.core.page import PROSE_COLUMNS, Block, Fields, Heading, Page, Table, Text
from world.core.words import capitalized
from world.present.columns import pad, width, wrap
from world.present.markup import QUOTE_MARK, clean, escape, guarded, resembles_mark
from world.present.reader import STANDARD_WIDTH, Reader

_GAP = "  "
_POINTER = "* "
_NARROWEST_CELL = 12
_LONGEST_WHOLE_WORD = 24
_MOST_FIELDS_ACROSS = 4


def render(page: Page, reader: Reader) -> str:
    return "\n".join(line for piece in rendering(page, reader) for line in piece)


def rendering(page: Page, reader: Reader) -> Iterator[list[str]]:
    """The lines, a few at a time, so that a long page can be made between other work."""
    if reader.screen_reader:
        for line in chain([_sentence(page.title)], *map(_spoken, page.blocks)):
            yield [escape(guarded(part)) for part in line.split("\n") if part.strip()]
        return
    room = min(reader.width, STANDARD_WIDTH)
    yield _ruled(page.title, "=", "|w", room)
    for block in page.blocks:
        match block:
            case Heading():
                yield _ruled(block.text, "-", "|c", room)
            case Text():
                yield from (_paragraph(paragraph, room) for paragraph in block.text.split("\n"))
            case Fields():
                yield _fields(block, room)
            case Table():
                yield from _table(block, reader.width)


def _one_line(text: str) -> str:
    return " ".join(clean(text).split())


def _sentence(text: str) -> str:
    text = _one_line(text)
    return text if not text or text[-1] in ".!?:" else f"{text}."


def _spoken(block: Block) -> Iterator[str]:
    match block:
        case Heading():
            yield _sentence(block.text)
        case Text():
            yield from (line.strip() for line in clean(block.text).split("\n"))
        case Fields():
            yield from (_sentence(f"{label}: {value}") for label, value in block.pairs if value)
        case Table():
            for index, row in enumerate(block.rows):
                yield _spoken_row(block, row, block.mark_means if index in block.marked else "")


def _spoken_row(table: Table, row: Sequence[str], note: str) -> str:
    if table.says:
        return _sentence(
            "".join(words.replace("{}", cell) for words, cell in zip(table.says, row, strict=True) if cell)
        )
    if len(row) == len(table.columns) > 1 and table.columns[-1] in PROSE_COLUMNS:
        return f"{_row_sentence(table.columns, row[:-1], note)} {_sentence(capitalized(row[-1]))}".strip()
    return _row_sentence(table.columns, row, note)


def _row_sentence(columns: Sequence[str], row: Sequence[str], note: str = "") -> str:
    name = ", ".join(filter(None, (*row[:1], note)))
    cells = [f"{column} {cell}".strip() for column, cell in zip(columns[1:], row[1:], strict=False) if cell.strip()]
    details = ", ".join([*(cell.removesuffix(".") for cell in cells[:-1]), *cells[-1:]])
    return _sentence(": ".join(filter(None, (name, details))))


def _ruled(text: str, rule: str, color: str, room: int) -> list[str]:
    text = _one_line(text)
    if not text:
        return []
    spare = room - width(text) - 4
    if spare < 2:
        return [f"{color}{line}|n" for line in _paragraph(text, room)]
    return [f"|B{rule * 2}|n {color}{escape(text)}|n |B{rule * spare}|n"]


def _paragraph(text: str, room: int, hang: str = "") -> list[str]:
    lines = wrap(clean(text), room, hang)
    if any(map(resembles_mark, lines)):
        lines = [guarded(line) for line in wrap(clean(text), room - len(QUOTE_MARK), hang)]
    return [escape(line) for line in lines]


def _fields(fields: Fields, room: int) -> list[str]:
    pairs = [(f"{guarded(_one_line(label))}:", clean(value).strip()) for label, value in fields.pairs]
    if not any("\n" in value or "\t" in value for _, value in pairs):
        for across in range(min(len(pairs), _MOST_FIELDS_ACROSS), 0, -1):
            if lines := _grid(pairs, across, room):
                return lines
    lines = []
    for label, value in pairs:
        first, *rest = _paragraph(f"{label} {value}", room, _GAP)
        name = escape(label)
        lines += [f"|c{name}|n{first[len(name) :]}" if first.startswith(name) else first, *rest]
    return lines


def _grid(pairs: Sequence[tuple[str, str]], across: int, room: int) -> list[str]:
    """The pairs in so many aligned columns, or nothing if they do not fit."""
    sizes = [[max(width(pair[side]) for pair in pairs[start::across]) for side in (0, 1)] for start in range(across)]
    gap = _GAP * 2
    if sum(label + 1 + value for label, value in sizes) + len(gap) * (across - 1) > room:
        return []
    return [
        gap.join(
            f"|c{escape(pad(label, size[0]))}|n {escape(pad(value, size[1]))}"
            for (label, value), size in zip(pairs[start : start + across], sizes, strict=False)
        ).rstrip()
        for start in range(0, len(pairs), across)
    ]


def _table(table: Table, room: int) -> Iterator[list[str]]:
    rows = []
    for given in table.rows:
        rows.append([_one_line(cell) for cell in given] + [""] * (len(table.columns) - len(given)))
        yield []
    kept = [index for index in range(len(table.columns)) if any(row[index] for row in rows)]
    if not kept:
        return
    header = [_one_line(table.columns[index]) for index in kept]
    rows = [[row[index] for index in kept] for row in rows]
    margin = " " * len(_POINTER) if table.marked else ""
    sizes = _column_sizes([header, *rows], room - len(margin) - len(_GAP) * (len(kept) - 1), typed=table.typed)
    yield [f"{margin}|c{line}|n" for line in _row(header, sizes)] if sizes and any(header) else []
    for index, row in enumerate(rows):
        first, *rest = _row(row, sizes) if sizes else _paragraph(_row_sentence(header, row), room - len(margin), _GAP)
        yield [f"|w{_POINTER}{first}|n" if index in table.marked else margin + first, *(margin + line for line in rest)]


def _column_sizes(rows: Sequence[Sequence[str]], room: int, *, typed: bool) -> list[int]:
    """Widths that share the room, taken from the widest columns first. Empty if the table cannot fit."""
    columns = list(zip(*rows, strict=True))
    sizes = [max(map(width, column)) for column in columns]
    if sum(sizes) <= room:
        return sizes
    longest_words = [max(map(width, set(" ".join(column).split(" ")))) for column in columns]
    least = [
        min(size, max(_NARROWEST_CELL, min(word, _LONGEST_WHOLE_WORD)))
        for size, word in zip(sizes, longest_words, strict=True)
    ]
    if sum(least) > room:
        return []
    if typed and sizes[0] + sum(least[1:]) <= room:
        least[0] = sizes[0]
    sizes = [min(size, room) for size in sizes]
    while sum(sizes) > room:
        sizes[max((index for index, size in enumerate(sizes) if size > least[index]), key=sizes.__getitem__)] -= 1
    return sizes


def _row(cells: Sequence[str], sizes: Sequence[int]) -> list[str]:
    wrapped = [wrap(cell, size) for cell, size in zip(cells, sizes, strict=True)]
    lines = (
        _GAP.join(pad(cell[line] if line < len(cell) else "", size) for cell, size in zip(wrapped, sizes, strict=True))
        for line in range(max(map(len, wrapped)))
    )
    return [escape(guarded(line.rstrip())) for line in lines]
