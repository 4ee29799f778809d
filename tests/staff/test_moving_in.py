import csv
import io
import re

import pytest

from world.core.errors import Refused
from world.logins.players import find_account
from world.sheets import library
from world.staff.moving_in import move_in
from world.staff.roster_file import Roster

ROWS = [
    ["Name", "Description", "Template", "Dex", "Kung Fu", "Pronouns", "Alias", "Approved"],
    ["Zoë", 'Tall; "weathered",\nand grim.', "hero", "7", "", "she/her", "Zo", "yes"],
    ["Mary Jane", "", "", "", "4", "", "", ""],
]


def saved(rows=ROWS, delimiter=",", encoding="utf-8"):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


@pytest.fixture
def read(game, tmp_path):
    def read_(content, key="cinematic"):
        (file := tmp_path / "roster.csv").write_bytes(content)
        return Roster(file, library.rulesets()[key])

    return read_


@pytest.mark.parametrize(
    "content",
    [
        saved(delimiter=";"),
        saved(delimiter="\t", encoding="utf-16"),
        saved(encoding="utf-8-sig"),
        saved(delimiter=";", encoding="cp1252"),
        b"sep=;\r\n" + saved(delimiter=";"),
        saved([["Our roster, by name", *[""] * 7], [], *ROWS]),
        saved([[f" {heading.upper()} " for heading in ROWS[0][:5]] + ROWS[0][5:], [""] * 8, ROWS[1], [], ROWS[2], []]),
        saved([["", *row, "", ""] for row in ROWS]),
        saved([row[::-1] for row in ROWS]),
        saved().replace(b",7,", b",7.0,").replace(b"hero", b"HERO"),
    ],
    ids=range(10),
)
def test_however_a_spreadsheet_saves_it(read, content):
    roster = read(content)
    assert (roster.mistakes, roster.newcomers) == ([], read(saved()).newcomers)


def test_every_mistake_is_named_by_row_and_column(read, ann):
    rows = [
        ["Title"],
        ["Name", "Dex", "Template", "Dexterty"],
        ["Ann", "4"],
        [],
        ["Eve", "high", "heero", "3"],
        ["EVE"],
        ["", "3"],
        ["Total", "10"],
    ]
    places = [
        re.match(r"roster.csv, row (\d), column (\w)", mistake).groups() for mistake in read(saved(rows)).mistakes
    ]
    assert places == [("2", "D"), ("3", "A"), ("5", "C"), ("5", "B"), ("6", "A"), ("7", "A"), ("8", "A")]
    assert find_account("Eve") is None


@pytest.mark.parametrize("content", [b"", b"Who,What\nAnn,x", b'Name,Desc\nAnn,"open\nBob,x', b"Name\n", b"PK\3\4\0\0"])
def test_what_is_no_roster_is_refused(read, content):
    with pytest.raises(Refused, match=r"roster\.csv: "):
        read(content)


@pytest.mark.parametrize(
    ("key", "figure"), [("jiffy", "Dagger"), ("horror", "DEX"), ("horizon", "Might"), ("immortals", "sword")]
)
def test_each_ruleset_knows_its_own_figures(read, key, figure):
    roster = read(saved([["Name", figure, "Age", f"Profile: {figure}"], ["Eve", "17", "30", "x"]]), key)
    values = {
        blank.name.lower(): blank.value
        for blank in roster.ruleset.sheets.blanks(roster.tables, roster.newcomers[0].sheet)
    }
    assert (roster.mistakes, values[figure.lower()], len(roster.newcomers[0].fields)) == ([], 17, 2)


def test_each_player_gets_their_character_by_a_password_that_works_once(game, read):
    passwords = move_in(read(saved()))
    zoe, password = game.connect(), passwords["Zoë"]
    assert "type @password <new password>" in zoe.type(f"connect Zoë {password}")
    assert "has been used" in game.connect().type(f"connect Zoë {password}")
    assert re.search(r"(?s)Dexterity: +7.*Approved", zoe.type("+sheet"))
    assert "she/her" in zoe.type("+finger Zo")
    assert 'Tall; "weathered",\nand grim.' in zoe.type("look me")
    assert "type QUIT again" in zoe.type("QUIT")
    assert "is changed" in zoe.type("@password quiet-river-stone")
    assert "one-time" not in (again := game.connect().type("connect Zoë quiet-river-stone"))
    assert "Arena" in again
    assert "<old>=<new>" in zoe.type("@password another-good-one")


def test_the_command_on_a_real_home(make_server, tmp_path):
    server = make_server(start=False)
    (file := tmp_path / "roster.csv").write_bytes(saved(delimiter=";", encoding="utf-8-sig"))
    assert "would make 2 players" in server.run("import", str(file), "--dry-run").stdout
    password = re.search(r"Mary Jane\t(\S+)", server.run("import", str(file)).stdout)[1]
    server.start()
    assert "running" in server.run("import", str(file), check=False).stdout
    mary = server.connect()
    mary.send(f'connect "Mary Jane" {password}')
    mary.expect("one-time password")
    assert "Announcements" in mary.type("+bbread")
    assert "Mary Jane says" in mary.type("+pub Hello.")
    mary.type("+bbpost General/Hello=The harbor is burning.")
    assert "2/1" in mary.type("+bbsearch burns")
