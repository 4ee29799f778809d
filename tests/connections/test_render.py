"""Pages fit their window, lose nothing, and read well aloud."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from world.core.page import Fields, Heading, Page, Table, Text
from world.present.markup import plain
from world.present.reader import Reader
from world.present.render import render

words = st.lists(st.sampled_from(["7", "a|r", "日本語", "{{x}}", "1d10+-2", "w" * 30]), max_size=6).map(" ".join)
tables = st.builds(
    Table,
    st.just(["Name", "Note", "More"]),
    st.lists(st.lists(words, min_size=3, max_size=3), max_size=3),
    st.sampled_from([(), (0,)]),
)
blocks = st.builds(Heading, words) | st.builds(Text, words) | st.builds(Fields, st.lists(st.tuples(words, words)))
pages = st.builds(Page, words, st.lists(blocks | tables, max_size=3))


def lines(page, **reader):
    return plain(render(page, Reader(**reader))).split("\n")


@given(pages, st.integers(20, 120))
def test_a_page_fits_and_loses_nothing(page, width):
    shown = lines(page, width=width)
    assert max(map(wcswidth, shown)) <= width
    given_counts, shown_counts = Counter(repr(page)), Counter("".join(shown))
    assert [shown_counts[sign] for sign in "|日{+w"] == [given_counts[sign] for sign in "|日{+"] + [
        repr(page).count("w" * 30) * 30
    ]


def test_a_board_of_thirteen_fits_a_small_terminal():
    rows = [[f"Fighter{number}", "Hunters", "17", "2 left, next at -4", "badly hurt"] for number in range(13)]
    table = Table(["Name", "Team", "Init", "Actions", "Health"], rows, [0])
    assert len(lines(Page("Fight 1", [table, *[Text("Type attack <target>.")] * 4]))) == 19


def test_columns_line_up_past_wide_characters_and_empty_ones_go():
    table = Table(["Name", "Team", "LP"], [["日本", "", "5"], ["Ann", "", "12"]], [1])
    assert lines(Page("", [table])) == ["  Name  LP", "  日本  5", "* Ann   12"]


def test_a_table_too_wide_becomes_sentences():
    table = Table(["Weapon", "Damage", "Range", "Capacity"], [["rifle", "20", "100", "30"]])
    assert lines(Page("", [table]), width=24) == ["rifle: Damage 20, Range", "  100, Capacity 30."]


def test_a_wide_window_is_used_for_tables_but_not_for_paragraphs():
    long = "word " * 20
    table, paragraph = (Page("", [block]) for block in (Table([""], [[long]]), Text(long)))
    assert len(lines(table, width=120)) == 1
    assert len(lines(paragraph, width=120)) == 2


def test_read_aloud_there_is_no_art_and_no_sign_is_lost():
    table = Table(["Name", "Roll", "Note"], [["Ann", "1d10+-2", ""], ["Bob", "-4", "prone"]], [0], "to act")
    page = Page("Fight 1", [Heading("Order"), table, Fields([("Dex", "+3")]), Text("a --- b")])
    assert render(page, Reader(width=20, screen_reader=True)).split("\n") == [
        "Fight 1.",
        "Order.",
        "Ann, to act: Roll 1d10+-2.",
        "Bob: Roll -4, Note prone.",
        "Dex: +3.",
        "a --- b",
    ]


def test_wrapping_cannot_bring_the_trackers_mark_to_the_start_of_a_line():
    forged = "x" * 76 + " [Combat] Bob falls.\n[Combat] Again."
    page = Page("[Combat]", [Text(forged), Fields([("Quote", forged)]), Table(["Name"], [[forged]])])
    for reader in ({}, {"screen_reader": True}):
        assert not [line for line in lines(page, **reader) if line.lstrip().startswith("[Combat]")]
