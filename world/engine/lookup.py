"""Finding one entry of the charts, or some words, in the news."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import candidates, fold, match
from world.core.page import Block, Fields, Heading, Page, Table, Text
from world.core.words import capitalized, counted, quoted

MOST_FOUND = 20
LONGEST_SEARCH = 100
Pages = Mapping[str, Page]


def _charts(pages: Pages) -> Iterator[tuple[str, Table]]:
    return ((topic, block) for topic, page in pages.items() for block in page.blocks if isinstance(block, Table))


def entry_names(pages: Pages) -> list[str]:
    return list(dict.fromkeys(fold(row[0]) for _, chart in _charts(pages) for row in chart.rows if row[0]))


def entry(pages: Pages, name: str) -> Page:
    """Its row in every chart that has one."""
    blocks: list[Block] = []
    for topic, chart in _charts(pages):
        if rows := [row for row in chart.rows if fold(row[0]) == name]:
            blocks += [Heading(f"From news {topic}"), replace(chart, rows=rows, marked=())]
    return Page(capitalized(name), blocks)


def _passages(block: Block) -> Iterator[tuple[str, Block]]:
    match block:
        case Table():
            yield from ((" ".join(row), replace(block, rows=[row], marked=())) for row in block.rows)
        case Fields():
            yield from ((" ".join(pair), Fields([pair])) for pair in block.pairs)
        case Text():
            yield from ((line, Text(line)) for line in block.text.split("\n"))


def search(pages: Pages, typed: str) -> Page:
    """The paragraphs and rows that hold all the words."""
    if not 0 < len(typed) <= LONGEST_SEARCH:
        raise Refused(f"Give a few words, of up to {LONGEST_SEARCH} characters in all: news/search prone")
    words, blocks, count = fold(typed).strip('"').split(), list[Block](), 0
    for topic, page in pages.items():
        passages = (passage for block in page.blocks for passage in _passages(block))
        found = [block for text, block in passages if all(word in fold(text) for word in words)]
        if (found or candidates(typed, [topic])) and count < MOST_FOUND:
            blocks.append(Heading(f"news {topic}"))
        for block in found[: max(0, MOST_FOUND - count)]:
            last = blocks[-1]
            if isinstance(block, Table) and isinstance(last, Table) and last.columns == block.columns:
                blocks[-1] = replace(last, rows=[*last.rows, *block.rows])
            else:
                blocks.append(block)
        count += len(found)
    if not blocks:
        raise Refused(f"No news has {quoted(typed)}. Try fewer words, or type news for the topics.")
    rest = [Text(f"{counted(count - MOST_FOUND, 'more passage')} left out. Add a word.")] * (count > MOST_FOUND)
    return Page(f"News with {quoted(typed)}", [*blocks, *rest])


def topic_or_entry(pages: Pages, typed: str) -> Page:
    if candidates(typed, pages):
        return pages[match(typed, pages, "news topic")]
    names, singular = entry_names(pages), fold(typed).removesuffix("s")
    typed = singular if singular in names and not candidates(typed, names) else typed
    return entry(pages, match(typed, [*pages, *names], "news topic", "Type news for the list, or news/search <words>."))
