"""The rules and their charts."""

from commands.sheets.base import SheetCommand
from typeclasses import librarian
from world.core.matching import candidates
from world.core.page import Page, Text
from world.engine import lookup
from world.present.speech import as_plain, as_typed
from world.sheets import library, own_news
from world.sheets.examples import naming_its_rules


class CmdNews(SheetCommand):
    """Read the rules and charts.

    Usage: news[/<ruleset>] [<topic or entry>]
           news/search[/<ruleset>] <words>
           news/set[/<ruleset>] <topic>[=<text>]
           news/delete[/<ruleset>] <topic>

    The charts come from the tables in force; during a fight, from those that it started with. Name a weapon, a
    maneuver or anything else in a chart to get its line alone. Alone, news lists the topics. An Admin writes the
    game's own pages with /set, which without = shows one ready to copy and edit.

    Example: news
    Example: news combat maneuvers
    Example: news sword
    Example: news/horizon weapons
    Example: news/search armor
    """

    key = "news"
    aliases = ("+news",)
    help_category = "guides"
    later_switches = ("search", "set", "delete")
    switches_allowed = later_switches

    def _switch_named(self, typed: str) -> str:
        """/s and /se meant search before there was /set."""
        is_search = typed.lower() in ("s", "se") and not candidates(typed, library.rulesets())
        return "search" if is_search else super()._switch_named(typed)

    def _write(self) -> None:
        key = self.ruleset.key if self.names_ruleset else ""
        if self.action == "delete":
            done = f"The news page {own_news.delete(self.caller, self.args, key)} is deleted."
        elif self.rhs is None:
            done = f"news/set{'/' * bool(key)}{key} {self.lhs}={as_typed(own_news.text_of(self.caller, self.lhs, key))}"
        else:
            done = f"Saved. Type news {own_news.write(self.caller, self.lhs, as_plain(self.rhs), key)} to read it."
            done += " It is on the website too."
        library.keep_current()
        self.reply(done)

    def run(self) -> None:
        if self.action in ("set", "delete"):
            self._write()
            return
        ruleset = self.ruleset
        pages = librarian.news_for(self.caller, ruleset)
        if self.action or self.args:
            page = (lookup.search if self.action else lookup.topic_or_entry)(pages, self.args)
            self.show_rules(page if ruleset is self.caller.ruleset_here() else naming_its_rules(page, ruleset), ruleset)
        else:
            advice = (
                "Type news <topic>, such as news combat, or name one entry of a chart. news/search <words> searches. "
                "For another system: news/<ruleset> <topic>."
            )
            self.show(Page(f"News: {ruleset.key}", [Text(", ".join(sorted(pages))), Text(advice)]))


class CmdTables(SheetCommand):
    """Read the game's own tables and news again, and list any mistakes in them.

    Usage: +tables

    The game also notices a changed file by itself, within a few seconds.

    Example: +tables
    """

    key = "+tables"
    help_category = "staff tools"
    staff_only = True
    takes_ruleset = False

    def run(self) -> None:
        self.require_staff()
        self.require_no_args()
        librarian.look()
        mistakes = [f"- {mistake}" for mistake in library.mistakes()]
        verdict = (
            "Where tables are broken, the last good ones stay." if mistakes else "The game's files are all in order."
        )
        self.show(Page("The game's own tables and news", [Text("\n".join([*mistakes, verdict]))]))
