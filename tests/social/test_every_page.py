"""Every board, sheet, chart and list, for a screen reader and in a narrow window."""

import re

import pytest

from tests.fights.scenes import RULESETS
from world.present.columns import width
from world.present.markup import TRACKER_MARK

LISTS = ["+who", "+where", "+staff", "+finger", "+block", "@mail", "@channel", "+scene", "+scene/list", "+po", "i"]
LISTS += ["+help", "+help start", "+help +combat", "+help talking", "@find", "@ban"]
LISTS += ["+bbread", "+bbread 2", "+bbread 2/1", "+bblist", "+bbsearch duel", "+jobs", "+job 1", "+myjobs", "+events"]
LISTS += ["+event 1", "+app", "+xp", "+xp/costs", "+alts", "+friends", "+profile", "+players", "+staff/log", "+bg"]
CHARTS = ["+combat", "+combat/actions", "+combat/log", "+sheet", "+health", "+gear", "news", "news weapons"]
ART = re.compile(r"[-=_*#.|~]{4}|\S {2,}\S")


@pytest.fixture
def readers(game):
    return game.staff("Aloud", screen_reader=True), game.staff("Narrow", width=30)


def check(readers, typed):
    aloud, narrow = (reader.type(typed) for reader in readers)
    assert aloud.count("\n"), (typed, aloud)
    assert not ART.search(aloud), (typed, aloud)
    assert all(width(line) <= 30 for line in narrow.split("\n") if not line.startswith(TRACKER_MARK)), (typed, narrow)


def test_lists(readers, community):
    for typed in (
        "+bbpost 2/A Duel=At dawn.",
        "+bbreply 2/1=Yes.",
        "+request Rope=Some.",
        "+event/create A=2035-01-15 8pm/B",
    ):
        readers[0].type(typed)
    for typed in ("@mail Aloud Narrow=Hello/Text", "+scene/start A Duel", ":bows.", "@ban 203.0.113.7=Spam"):
        readers[0].type(typed)
    for typed in LISTS:
        check(readers, typed)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_boards_sheets_and_charts(readers, ruleset):
    readers[0].type(f"+combat/start {ruleset}")
    for reader in readers:
        reader.type("+combat/join")
    for reader, foe in zip(readers, ("Narrow", "Aloud"), strict=True):
        reader.type(f"attack {foe}")
    for typed in CHARTS:
        check(readers, typed)
