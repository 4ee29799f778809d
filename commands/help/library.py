"""Everything that one reader can get help on, and finding the topic that they mean."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from evennia.help.models import HelpEntry

from commands.base import Command, earlier_first
from commands.help.guides import GUIDES, START
from commands.help.layout import help_page, summary
from typeclasses import librarian
from world.core.errors import Refused
from world.core.matching import candidates, fold, match
from world.core.page import Fields, Page, Table, Text
from world.core.ranks import is_staff
from world.core.words import capitalized
from world.engine import lookup
from world.engine.vocabulary import spelled_out
from world.present import markup
from world.sheets.examples import localized

_GUIDES = "guides"
_FIRST = (
    _GUIDES,
    "talking",
    "getting around",
    "people",
    "channels",
    "boards",
    "requests",
    "scenes",
    "sheets",
    "fighting",
)
_LAST = ("connection", "settings", "staff tools", "building", "server")
_LONGEST_SUMMARY = 120
_HINT = "Type +help for the index."


class _Topic(NamedTuple):
    title: str
    page: Callable[[], Page]


def _bare(name: str) -> str:
    return name.lstrip("+@") or name


class Library:
    def __init__(self, reader: Any, commands: Iterable[Any], *, by_ear: bool = False) -> None:
        self.reader, self.by_ear = reader, by_ear
        self.ruleset, self.is_staff = reader.ruleset_here(), is_staff(reader)
        self.commands = sorted(filter(self._is_offered, commands), key=lambda command: _bare(command.key))
        self.articles: dict[str, Callable[[], Page]] = {
            name: partial(self._page, capitalized(name), text) for name, text in GUIDES.items()
        }
        self.shelves = {_GUIDES: dict(GUIDES)}
        for entry in HelpEntry.objects.order_by("db_key"):
            name, text = fold(entry.key), markup.plain(markup.prose(entry.entrytext))
            self.articles[name] = partial(Page, capitalized(name), [Text(text)])
            self.shelves.setdefault(fold(entry.help_category), {})[name] = text.partition("\n")[0][:_LONGEST_SUMMARY]
        for command in [each for each in self.commands if getattr(each, "is_listed_under", bool)(self.ruleset)]:
            self.shelves.setdefault(command.help_category, {})[command.key] = _documentation(command)

    def _page(self, title: str, text: str) -> Page:
        return help_page(title, localized(text, self.ruleset))

    def _is_offered(self, command: Any) -> bool:
        hidden = getattr(command, "staff_only", False) and not self.is_staff
        offered = getattr(command, "is_offered_under", bool)(self.ruleset)
        return bool(command.auto_help and offered and not hidden and command.access(self.reader, "cmd"))

    def index(self) -> Page:
        middle = sorted(set(self.shelves) - {*_FIRST, *_LAST})
        shelves = [name for name in (*_FIRST, *middle, *_LAST) if name in self.shelves]
        rows = [(capitalized(name), ", ".join(self.shelves[name])) for name in shelves]
        advice = Text("Type +help and a command or a category, such as +help page or +help scenes.")
        return Page("Help", [Text(START + "\n"), Table(("", ""), rows), advice])

    def look_up(self, typed: str) -> Page:
        typed, topics = fold(typed), self._topics()
        if typed in topics:
            return topics[typed].page()
        name, slash, switch = typed.partition("/")
        try:
            topic = self._closest(name, topics)
        except Refused:
            if page := self._from_the_news(typed):
                return page
            raise
        command = next((each for each in self.commands if each.key == topic.title), None)
        return self._switch_page(command, switch) if slash and switch and command else topic.page()

    def _from_the_news(self, typed: str) -> Page | None:
        ruleset = self.ruleset
        pages = librarian.news_for(self.reader, ruleset)
        if typed not in (*pages, *lookup.entry_names(pages)):
            return None
        page = lookup.topic_or_entry(pages, typed)
        return spelled_out(page, ruleset) if self.by_ear else page

    def _topics(self) -> dict[str, _Topic]:
        """By every name that each answers to. Of two with one name, the later wins."""
        topics = {name: _Topic(name, partial(self._shelf_page, name)) for name in self.shelves}
        topics |= {name: _Topic(name, page) for name, page in self.articles.items()}
        for command in self.commands:
            own = _subtopics(command)
            for name in (*command.aliases, *own, command.key):
                title = name if name in own else command.key
                topics[fold(name)] = _Topic(title, partial(self._command_page, command, name))
        return topics

    def _closest(self, typed: str, topics: dict[str, _Topic]) -> _Topic:
        bare = _bare(typed)
        for name in (typed, f"+{bare}", bare, f"@{bare}"):
            if name in topics:
                return topics[name]
        by_bare_name = {_bare(name): topic for name, topic in topics.items() if "/" not in name}
        found = {by_bare_name[name].title: by_bare_name[name] for name in candidates(bare, by_bare_name)}
        if len(found) == 1:
            return next(iter(found.values()))
        if found:
            raise Refused(f"That could be {', '.join(sorted(found))}. Type +help and one of those.")
        # A switch may be asked for without its command: +help undo.
        switches = {name.partition("/")[2]: topic for name, topic in topics.items() if "/" in name}
        everything = {**switches, **by_bare_name}
        return everything[match(bare, everything, "help topic", _HINT)]

    def _switch_page(self, command: Any, typed: str) -> Page:
        prefix = f"{command.key}/"
        switches = [*getattr(command, "switch_names", tuple)(), *(getattr(command, "switch_options", None) or ())]
        switches += [name.removeprefix(prefix) for name in _subtopics(command) if name.startswith(prefix)]
        if not switches:
            return self._command_page(command, command.key)
        meant = earlier_first(typed, switches, getattr(command, "later_switches", ()))
        switch = match(typed, dict.fromkeys(meant), "switch", f"Type +help {command.key} for the list.")
        return self._command_page(command, prefix + switch)

    def _command_page(self, command: Any, name: str) -> Page:
        if hasattr(command, "help_for") and (text := command.help_for(name, self.reader)):
            return self._page(name, text)
        page = self._page(command.key, _documentation(command))
        others = sorted(set(command.aliases) - set(_subtopics(command)))
        return Page(page.title, [*page.blocks, *([Fields([("Also", "  ".join(others))])] if others else [])])

    def _shelf_page(self, shelf: str) -> Page:
        rows = [(name, summary(text)) for name, text in self.shelves[shelf].items()]
        advice = Text(f"For more on one, type +help and its name, such as +help {rows[-1][0]}.")
        return Page(capitalized(shelf), [Table(("", ""), rows), advice])


def _subtopics(command: Any) -> list[str]:
    return list(command.help_topics()) if hasattr(command, "help_topics") else []


def _documentation(command: Any) -> str:
    """Ours are plain text; Evennia's hold markup."""
    text = command.__doc__ or ""
    return text if isinstance(command, Command) else markup.plain(text)
