"""The rules and their charts."""

from commands.sheets.base import SheetCommand
from typeclasses import librarian
from typeclasses.tracker import tracker_of
from world.core.matching import match
from world.core.page import Page, Text
from world.sheets import library


class CmdNews(SheetCommand):
    """Read the rules and charts.

    Usage: news[/<ruleset>] [<topic>]

    The charts come from the tables in force; during a fight, from those that it started with. Alone, news lists the
    topics.

    Example: news
    Example: news combat maneuvers
    Example: news/horizon weapons
    """

    key = "news"
    aliases = ("+news",)
    help_category = "guides"

    def run(self) -> None:
        ruleset, tracker = self.ruleset, tracker_of(self.caller.location)
        if not tracker:
            librarian.look()
        fight = tracker.live.fight if tracker and tracker.live.ruleset is ruleset else None
        pages = library.news(ruleset, fight.tables, fight.options) if fight else library.news(ruleset)
        if self.args:
            self.show(pages[match(self.args, pages, "news topic", "Type news for the list.")])
        else:
            advice = "Type news <topic>, such as news combat. For another system: news/<ruleset> <topic>."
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
