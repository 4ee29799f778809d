"""The rulesets, tables, options and news in force. A broken file leaves the last good tables standing."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from typing import Any

from django.conf import settings
from evennia.objects.models import ObjectDB

from world.core.errors import Refused
from world.core.matching import fold, match
from world.core.page import Page
from world.core.saving import insert_many, saving
from world.engine import growth, stored
from world.engine.lore import Lore
from world.engine.news import shared_news, with_threats
from world.engine.orders import read_options
from world.engine.ruleset import AnyRuleset
from world.engine.tables import BadTables, load_all
from world.engine.vocabulary import reworded_page
from world.rulesets import house, registry
from world.sheets.models import UNTOUCHED, Sheet, TableSet


@dataclass
class Shelf:
    """What was read from the game's files when they last changed."""

    files: object = None
    tables: dict[str, Any] = field(default_factory=dict)
    lore: dict[str, Lore] = field(default_factory=dict)
    news: dict[str, dict[str, Page]] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    mistakes: list[str] = field(default_factory=list)
    kept: bool = False
    """Whether its tables are stored for a restart to fall back on."""


_shelf = Shelf()


def installed() -> dict[str, AnyRuleset]:
    """All under which something may be stored."""
    return registry.rulesets(settings.SKIRMUSH.extra_rulesets)


def rulesets() -> dict[str, AnyRuleset]:
    """Those for new fights and sheets."""
    every = installed()
    return {key: every[key] for key in settings.SKIRMUSH.rulesets} or every


def default_ruleset() -> AnyRuleset:
    return rulesets()[fold(settings.SKIRMUSH.ruleset)]


def ruleset_named(typed: str) -> AnyRuleset:
    return rulesets()[match(typed, rulesets(), "ruleset")]


def stored_ruleset(key: str) -> AnyRuleset:
    if key not in installed():
        raise Refused(f"That uses the {key} rules, which this game no longer has. Ask staff to put them back.")
    return installed()[key]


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


def lore(ruleset: AnyRuleset) -> Lore:
    tables(ruleset)
    return _shelf.lore[ruleset.key]


def own_text(name: str) -> str:
    """The game's "welcome" or "motd", or nothing."""
    return _current().texts.get(name, "")


def mistakes() -> list[str]:
    return _current().mistakes


def news(ruleset: AnyRuleset, in_force: Any = None, chosen: dict[str, str] | None = None) -> dict[str, Page]:
    """Pages by topic, from the game's tables and options or else from those of a fight."""
    in_force, chosen = in_force or tables(ruleset), chosen or options(ruleset)
    shared = shared_news(ruleset, in_force, chosen, rulesets().values())
    own = {topic: reworded_page(page, in_force) for topic, page in ruleset.news(in_force, chosen).items()}
    prices = lore(ruleset).prices
    pages = (
        shared
        | ({"experience": growth.news_page(ruleset.key, prices, ruleset.sheets.price_notes)} if prices else {})
        | own
    )
    pages["templates"] = with_threats(
        pages["templates"], lore(ruleset).threats, ruleset.sheets.template_names(in_force)
    )
    return pages | _current().news[ruleset.key]


def _files() -> object:
    found, folders = [], [settings.SKIRMUSH_HOME / name for name in ("tables", "news", "text")]
    shipped = registry.rulesets().values()
    folders += [each.folder / "tables" for each in installed().values() if each not in shipped]
    for folder in folders:
        for path in house.visible_files(folder):
            try:
                found.append((path, path.stat().st_mtime_ns, path.stat().st_size))
            except OSError:
                continue
    return found, list(installed())


def refresh() -> None:
    """Read the game's files again if any has changed."""
    global _shelf
    files = _files()
    if files == _shelf.files:
        return
    home = settings.SKIRMUSH_HOME
    texts, bad_texts = house.own_texts(home)
    shelf = Shelf(files, texts=texts, mistakes=house.stray_files(home, list(installed())) + bad_texts)
    for key, ruleset in installed().items():
        shelf.news[key], bad_news = house.house_news(home, key)
        shelf.mistakes += [mistake for mistake in bad_news if mistake not in shelf.mistakes]
        try:
            shelf.tables[key], shelf.lore[key] = load_all(ruleset, home)
        except BadTables as bad:
            shelf.mistakes += bad.mistakes
            shelf.tables[key], shelf.lore[key] = _last_good(ruleset)
    _shelf = shelf


def keep_current() -> bool:
    """Bring the tables up to date with the files and store them. Says whether there was anything new."""
    refresh()
    if _shelf.kept:
        return False
    for ruleset in installed().values():
        freeze(ruleset)
    _shelf.kept = True
    return True


def _last_good(ruleset: AnyRuleset) -> tuple[Any, Lore]:
    if ruleset.key in _shelf.tables:
        return _shelf.tables[ruleset.key], _shelf.lore[ruleset.key]
    kept = TableSet.objects.filter(ruleset=ruleset.key, in_force=True).first()
    with suppress(Refused):
        if kept:
            return thaw(ruleset, kept), stored.decode_lore(kept.tables) or load_all(ruleset)[1]
    return load_all(ruleset)


def _pin_starting_sheets(ruleset: AnyRuleset) -> None:
    """Whoever has never changed their sheet has no stored one. A new starting template must not reach them."""
    earlier = TableSet.objects.filter(ruleset=ruleset.key, in_force=True).first()
    if not earlier or earlier.version > ruleset.state_version:
        return
    old = ruleset.sheets.starting(thaw(ruleset, earlier))
    if old != ruleset.sheets.starting(tables(ruleset)):
        sheet = {"ruleset": ruleset.key, "version": ruleset.state_version, "sheet": stored.encode(old), **UNTOUCHED}
        sheet |= {"vitals": stored.encode(ruleset.sheets.vitals_type()), "since": time.time()}
        characters = ObjectDB.objects.filter(db_typeclass_path=settings.BASE_CHARACTER_TYPECLASS)
        rows = [sheet | {"character_id": each} for each in characters.values_list("pk", flat=True)]
        insert_many(Sheet._meta.db_table, rows, "ON CONFLICT DO NOTHING")


def freeze(ruleset: AnyRuleset) -> TableSet:
    """The stored copy of the tables in force, which is also what a restart falls back on."""
    text = stored.encode_tables(tables(ruleset), lore(ruleset))
    digest = sha256(f"{ruleset.key} {ruleset.state_version} {text}".encode()).hexdigest()
    with saving():
        fields = {"ruleset": ruleset.key, "version": ruleset.state_version, "tables": text}
        kept: TableSet = TableSet.objects.get_or_create(digest=digest, defaults=fields)[0]
        if not kept.in_force:
            _pin_starting_sheets(ruleset)
            TableSet.objects.filter(ruleset=ruleset.key).update(in_force=False)
            TableSet.objects.filter(pk=kept.pk).update(in_force=True)
    return kept


@lru_cache(maxsize=16)
def _decoded(ruleset: AnyRuleset, text: str, version: int) -> Any:
    return stored.decode(ruleset, "tables", text, version)


def thaw(ruleset: AnyRuleset, kept: TableSet) -> Any:
    return _decoded(ruleset, kept.tables, kept.version)
