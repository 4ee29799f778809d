"""The rulesets, tables, options and news in force. A broken file leaves the last good tables standing."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from typing import Any

from django.conf import settings

from world.engine import stored
from world.engine.errors import Refused
from world.engine.matching import fold, match
from world.engine.news import shared_news
from world.engine.orders import read_options
from world.engine.page import Page
from world.engine.ruleset import AnyRuleset
from world.engine.tables import BadTables, load_tables
from world.rulesets import house, registry
from world.sheets.models import TableSet
from world.sheets.saving import saving


@dataclass
class Shelf:
    """What was read from the game's files when they last changed."""

    files: object = None
    tables: dict[str, Any] = field(default_factory=dict)
    news: dict[str, dict[str, Page]] = field(default_factory=dict)
    mistakes: list[str] = field(default_factory=list)
    kept: bool = False
    """Whether its tables are stored for a restart to fall back on."""


_shelf = Shelf()


def rulesets() -> dict[str, AnyRuleset]:
    return registry.rulesets(settings.SKIRMUSH.extra_rulesets)


def default_ruleset() -> AnyRuleset:
    return rulesets()[fold(settings.SKIRMUSH.ruleset)]


def ruleset_named(typed: str) -> AnyRuleset:
    return rulesets()[match(typed, rulesets(), "ruleset")]


def stored_ruleset(key: str) -> AnyRuleset:
    if key not in rulesets():
        raise Refused(f"That uses the {key} rules, which this game no longer has. Ask staff to put them back.")
    return rulesets()[key]


def options(ruleset: AnyRuleset) -> dict[str, str]:
    """The game's own choice of house options, over the defaults."""
    given = settings.SKIRMUSH.options.get(ruleset.key, {})
    return ruleset.default_options | read_options(ruleset.all_options, ruleset.presets, given)


def _current() -> Shelf:
    if _shelf.files is None:
        refresh()
    return _shelf


def tables(ruleset: AnyRuleset) -> Any:
    if ruleset.key not in _current().tables:
        refresh()
    return _shelf.tables[ruleset.key]


def mistakes() -> list[str]:
    return _current().mistakes


def news(ruleset: AnyRuleset, in_force: Any = None, chosen: dict[str, str] | None = None) -> dict[str, Page]:
    """Pages by topic, from the game's tables and options or else from those of a fight."""
    in_force, chosen = in_force or tables(ruleset), chosen or options(ruleset)
    shared = shared_news(ruleset, in_force, chosen, rulesets().values())
    return shared | ruleset.news(in_force, chosen) | _current().news[ruleset.key]


def _files() -> object:
    found = []
    for folder in ("tables", "news"):
        for path in house.visible_files(settings.SKIRMUSH_HOME / folder):
            try:
                found.append((path, path.stat().st_mtime_ns, path.stat().st_size))
            except OSError:
                continue
    return found, list(rulesets())


def refresh() -> None:
    """Read the game's files again if any has changed."""
    global _shelf
    files = _files()
    if files == _shelf.files:
        return
    home = settings.SKIRMUSH_HOME
    shelf = Shelf(files, mistakes=house.stray_files(home, list(rulesets())))
    for key, ruleset in rulesets().items():
        shelf.news[key], bad_news = house.house_news(home, key)
        shelf.mistakes += [mistake for mistake in bad_news if mistake not in shelf.mistakes]
        try:
            shelf.tables[key] = load_tables(ruleset, home)
        except BadTables as bad:
            shelf.mistakes += bad.mistakes
            shelf.tables[key] = _last_good(ruleset)
    _shelf = shelf


def keep_current() -> bool:
    """Bring the tables up to date with the files and store them. Says whether there was anything new."""
    refresh()
    if _shelf.kept:
        return False
    for ruleset in rulesets().values():
        freeze(ruleset)
    _shelf.kept = True
    return True


def _last_good(ruleset: AnyRuleset) -> Any:
    if ruleset.key in _shelf.tables:
        return _shelf.tables[ruleset.key]
    kept = TableSet.objects.filter(ruleset=ruleset.key, in_force=True).first()
    with suppress(Refused):
        if kept:
            return thaw(ruleset, kept)
    return load_tables(ruleset)


def freeze(ruleset: AnyRuleset) -> TableSet:
    """The stored copy of the tables in force, which is also what a restart falls back on."""
    text = stored.encode(tables(ruleset))
    digest = sha256(f"{ruleset.key} {ruleset.state_version} {text}".encode()).hexdigest()
    with saving():
        fields = {"ruleset": ruleset.key, "version": ruleset.state_version, "tables": text}
        kept: TableSet = TableSet.objects.get_or_create(digest=digest, defaults=fields)[0]
        if not kept.in_force:
            TableSet.objects.filter(ruleset=ruleset.key).update(in_force=False)
            TableSet.objects.filter(pk=kept.pk).update(in_force=True)
    return kept


@lru_cache(maxsize=16)
def _decoded(ruleset: AnyRuleset, text: str, version: int) -> Any:
    return stored.decode(ruleset, "tables", text, version)


def thaw(ruleset: AnyRuleset, kept: TableSet) -> Any:
    return _decoded(ruleset, kept.tables, kept.version)
