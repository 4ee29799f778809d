"""What a phone or a word processor has typeset means what it would from a plain keyboard. Prose is left alone."""

import re

import pytest
from evennia.utils.create import create_object

from server.portal.output import Terminal, for_telnet
from tests.fights.scenes import RULESETS, row, state, templates
from world.engine.tables import load_tables
from world.rulesets.registry import rulesets

ADDRESS = "https://example.org/M%C3%BCnchen"


@pytest.mark.parametrize(
    ("name", "typed"), [("O'Brien", "o’brien"), ("O’Brien", "O'Bri"), ("Mary Jane", "“Mary Jane”")]
)
def test_a_person_is_found_however_their_name_is_typeset(game, ann, name, typed):
    other = game.player(name)
    for line in ("page {}=it’s “me”", "whisper {}=it’s “me”", "page {} Ann=it’s “me”"):
        ann.type(line.format(typed))
        assert "it’s “me”" in other.heard(), line
    assert ann.type(f"look {typed}").startswith(name)
    assert f"== {name} ==" in ann.type(f"+finger {typed}")
    assert f"Your letter to {name} is sent" in ann.type(f"@mail {typed}=Hi/There")
    boss = game.staff()
    for player, line in ((boss, "+combat/start"), (ann, "+combat/join"), (other, "+combat/join")):
        player.type(line)
    assert f"gives {name} and Ann -1" in boss.type(f"+combat/mod {typed} Ann=-1")
    boss.type("+combat/init Ann=40")
    assert f"Ann punches {name}" in ann.type(f"attack {typed}")


def test_stored_names_that_fold_alike_are_each_reached_by_their_own_spelling(game, ann):
    twins = [game.player(name) for name in ("O’Brien", "O'Brien")]
    twins[0].type("@desc me=Curly.")
    assert "Curly." in twins[1].type("look O’Brien")
    ann.type("+combat/start")
    for twin in twins:
        assert f"You paged {twin.name} with" in ann.type(f"page {twin.name}=hi")
        twin.type("+combat/join")
    assert {fighter["name"] for fighter in state(ann)["fighters"]} == {"O’Brien", "O'Brien"}
    assert "gives O’Brien -1" in ann.type("+combat/mod O’Brien=-1")


def test_rooms_exits_and_things_are_found_likewise(game, boss):
    boss.type("@dig Église=St. Mary’s Door;mary’s")
    boss.type("@create/drop Bob's lamp")
    assert "Église" in boss.type("@find église")
    assert "picks up Bob's lamp" in boss.type("get bob’s lamp")
    for typed in ("st. mary's door", "Mary's"):
        boss.type(typed)
        assert boss.character.location.key == "Église"
        boss.type("@tel Arena")


def test_a_games_own_table_keeps_the_names_that_stored_sheets_hold(tmp_path):
    (tmp_path / "tables/cinematic").mkdir(parents=True)
    (tmp_path / "tables/cinematic/own.toml").write_text('[armor."Hunter’s Coat"]\nbash = 1\nslash = 1\nbullet = 1\n')
    ruleset = rulesets()["cinematic"]
    tables = load_tables(ruleset, tmp_path)
    assert ruleset.sheets.equip(tables, ruleset.sheets.starting(tables), "wear", "hunter's coat")[1] == "hunter’s coat"


@pytest.mark.parametrize("minus", "−–—")
def test_a_typeset_minus_is_a_minus(ann, boss, minus):
    assert re.search(r"d6 \(\d\) - 1 =", ann.type(f"+roll 1d6 {minus} 1"))
    assert "Dexterity 4 - 1" in ann.type(f"+roll dex{minus}1")
    assert "-1" in boss.type(f"+sheet/set/horizon Ann/bonus={minus}1")
    boss.type("+combat/start")
    ann.type("+combat/join")
    assert "gives Ann -2 on rolls (smoke—thick)" in boss.type(f"+combat/mod Ann={minus}2/smoke—thick")


@pytest.mark.parametrize("key", RULESETS)
def test_moving_takes_a_typeset_minus_in_every_ruleset(game, ann, boss, key):
    boss.type(f"+combat/start {key}")
    ann.type("+combat/join")
    boss.type(f"+combat/add {templates(key)[0]}=Foe")
    for _ in range(12):
        if row(ann, "Ann")["position"] != -5:
            ann.type("move −5") if state(ann)["prompt"] else boss.type("+combat/skip Foe")
    assert row(ann, "Ann")["position"] == -5


@pytest.mark.parametrize(("typed", "sign"), [("1d6 + -1", "-"), ("1d6+-1", "-"), ("1d6 - -1", "+"), ("1d6 - +1", "-")])
def test_a_roll_takes_a_signed_modifier(ann, typed, sign):
    face, total = map(int, re.search(rf"d6 \((\d)\) \{sign} 1 = (\d)", ann.type(f"+roll {typed}")).groups())
    assert total == face + int(f"{sign}1")


def test_staff_describe_and_see_a_room_by_its_number_and_players_cannot(game, ann, boss):
    attic = game.make_room("Attic")
    assert f"Type look {attic.dbref}" in boss.type(f"@desc {attic.dbref}=Dust.")
    assert "Dust." in boss.type(f"look {attic.dbref}")
    assert "There is no" in ann.type(f"@desc {attic.dbref}=Mine.")
    assert "Dust." not in ann.type(f"look {attic.dbref}")
    assert attic.db.desc == "Dust."


def test_what_a_player_asks_of_their_own_fighter_can_be_asked_as_an_npc(ann, boss):
    boss.type("+combat/start")
    ann.type("+combat/join")
    for line in ("+combat/add demon=Dragon", "+combat/init Dragon=40"):
        boss.type(line)
    for asked, answer in (
        ("actions", "Dragon: actions"),
        ("+combat/actions", "Dragon: actions"),
        ("against Ann", "Dragon against Ann"),
        ("+odds Ann", "Odds for Dragon"),
        ("+sheet", "Dragon: cinematic NPC"),
    ):
        assert answer in boss.type(f"+combat/as Dragon={asked}")
        assert answer not in ann.type(f"+combat/as Dragon={asked}")


def test_a_web_address_arrives_as_typed_everywhere(ann, bob):
    ann.type("+scene/start Links")
    for line in (":shows {}", "say {}", "say/noeval {}", "page Bob={}", "ooc {}", "@emit {}"):
        ann.type(line.format(ADDRESS))
        assert ADDRESS in bob.heard(), line
    ann.type(f"@mail Bob=Link/{ADDRESS}")
    assert ADDRESS in bob.type("@mail 1")
    assert bob.type("+scene/log").count(ADDRESS) == bob.type("+recap").count(ADDRESS) == 4


def test_an_exit_whose_name_cannot_go_in_a_link_still_has_one_that_works(game, ann):
    create_object("typeclasses.exits.Exit", "Crypt [C]", location=game.room, destination=game.make_room("Crypt"))
    sent = for_telnet(ann.character.at_look(game.room), Terminal(False, False, True, "utf-8")).decode()
    command = re.search(r'<SEND HREF="([^]"]+)">Crypt \[C\]', sent)[1]
    ann.type(command)
    assert ann.character.location.key == "Crypt"


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("+combat/mod " + "Ann " * 201 + "=1", "at most 200 words"),
        ("+defense " + "best " * 100, "at most 400 characters"),
        ("+combat/start " + "mock " * 100, "at most 400 characters"),
        ("+sheet" + "/set" * 9, "at most 8 switches"),
    ],
)
def test_a_list_too_long_to_read_quickly_is_refused_by_its_limit(ann, boss, line, limit):
    boss.type("+combat/start")
    ann.type("+combat/join")
    assert limit in boss.type(line)
