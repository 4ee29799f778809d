"""A Page's blocks as HTML. All their text is escaped; commands are set apart, and news topics become links."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from world.core.page import Block, Fields, Heading, Table, Text

_COMMAND = r"(?<![\w+])[+@][a-z]{2,}(?:/[a-z]+){0,2}(?: <[a-z ]{1,30}>)*"
_LONGEST_UNBROKEN = 20
# It scrolls sideways in a narrow window, which a keyboard can do only if it takes the focus.
_TABLE = '<div class="scrolls" tabindex="0" role="group" aria-label="Table"><table>{}<tbody>{}</tbody></table></div>'


def _joined(parts: Iterable[str]) -> SafeString:
    """Whatever is not yet HTML is escaped."""
    return format_html_join("", "{}", ((part,) for part in parts))


def _size(text: str) -> str:
    return "long" if len(text) > _LONGEST_UNBROKEN else "short"


class Typesetter:
    def __init__(self, topics: Mapping[str, str] | None = None, *, level: int = 2) -> None:
        """`topics` has the address of each news topic, and `level` is that of a Heading."""
        self.topics = topics or {}
        self.level = level
        topic = "|".join(map(re.escape, sorted(filter(None, self.topics), key=len, reverse=True))) or "(?!)"
        self._topic = re.compile(rf"\b({topic})\b")
        # "news range", and also "news range, armor and healing".
        self._special = re.compile(rf"({_COMMAND})|(\bnews (?:{topic})\b(?:(?:, | and )(?:{topic})\b)*)")

    def html(self, blocks: Sequence[Block]) -> SafeString:
        return _joined(map(self._block, blocks))

    def _block(self, block: Block) -> SafeString:
        match block:
            case Heading():
                return format_html("<h{0}>{1}</h{0}>", self.level, block.text)
            case Text():
                paragraphs = (each for each in re.split(r"\n{2,}", block.text) if each.strip())
                return format_html_join("", "<p>{}</p>", ((self._inline(each),) for each in paragraphs))
            case Fields():
                pairs = ((_size(label + value), label, self._inline(value)) for label, value in block.pairs if value)
                fields = format_html_join("", '<div class="{}"><dt>{}</dt><dd>{}</dd></div>', pairs)
                return format_html("<dl>{}</dl>", fields)
            case Table():
                return self._table(block)

    def _table(self, table: Table) -> SafeString:
        rows = [[*row, *[""] * (len(table.columns) - len(row))] for row in table.rows]
        used = [index for index in range(len(table.columns)) if any(row[index] for row in rows)]
        names = [table.columns[index] for index in used]
        head = _joined(format_html('<th scope="col">{}</th>' if name else "<td>{}</td>", name) for name in names)
        body = format_html_join(
            "", "<tr>{}</tr>", ((_joined(self._cell(row[index], index) for index in used),) for row in rows)
        )
        head = format_html("<thead><tr>{}</tr></thead>", head) if any(names) else ""
        return format_html(_TABLE, head, body) if used else SafeString()

    def _cell(self, text: str, column: int) -> SafeString:
        cell = '<td class="{}">{}</td>' if column else '<th scope="row" class="{}">{}</th>'
        return format_html(cell, _size(text), self._inline(text))

    def _inline(self, text: str) -> SafeString:
        return _joined(self._pieces(text))

    def _pieces(self, text: str) -> Iterator[str]:
        done = 0
        for found in self._special.finditer(text):
            yield text[done : found.start()]
            done = found.end()
            if found[1]:
                yield format_html("<code>{}</code>", found[1])
                continue
            for index, part in enumerate(self._topic.split(found[2])):
                yield format_html('<a href="{}">{}</a>', self.topics[part], part) if index % 2 else part
        yield text[done:]
