"""The manual's second setting, as its founder and its players meet it."""

import re
import tomllib

import pytest

from tests.extending.manual import blocks
from tests.sheets.steps import said
from typeclasses import librarian
from world.sheets import library

*_, SETTINGS, SPACE = blocks("house-tables.md", "toml")
GONE = re.compile(
    r".{,30}\b(vampire|slayer|thug|demon|sword|stake|chain mail|gun fu|getting medieval|GF|occultism|jiffy|horizon)\b",
    re.IGNORECASE,
)


@pytest.fixture
def found(house, configure, game):
    librarian.look(starting=True)

    def found():
        configure(**tomllib.loads(SETTINGS))
        house.write("tables/cinematic/space.toml", SPACE)
        librarian.look()
        assert library.mistakes() == []

    return found


def test_a_newcomer_fights_a_pirate_by_the_prompts(found, game):
    found()
    cyd = game.player("Cyd")
    assert "Blasters 3 and Piloting 2" in said(cyd, "+sheet/set blasters=3, pilot=2")
    assert "Piloting" in said(cyd, "+roll dex+piloting")
    for line in ("+sheet/set vampire=1", "+wield sword", "+sheet/template slayer", "+sheet/set gun fu=1"):
        assert "There is no" in said(cyd, line)
    assert "jiffy" not in said(cyd, "+combat/start jiffy").replace("'jiffy'", "")
    read = [said(cyd, line) for line in ("+combat/start", "+combat/join", "+combat/add pirate", "+combat/actions")]
    while not (state := cyd.last("combat_state"))["decided"]:
        read += [said(cyd, state["prompt"]["choices"][0]["command"]), said(cyd, "+combat/why")]
    assert "blaster" in " ".join(read)
    assert "Blasters" in " ".join(read)
    assert not GONE.findall(" ".join(read))


def test_help_news_and_the_site_name_only_what_the_game_has(found, game, client):
    found()
    cyd = game.staff("Cyd")
    topics = library.news(library.default_ruleset())
    commands = [each for each in cyd.character.cmdset.current.commands if each.auto_help]
    names = [name for each in commands for name in (each.key, *getattr(each, "help_topics", list)())]
    lines = ["+help", "+help start", "+sheet", *(f"news {topic}" for topic in topics), *(f"+help {n}" for n in names)]
    read = {line: said(cyd, line) for line in lines}
    for address in ("/", "/rules/", "/webclient/", *(f"/rules/cinematic/{t.replace(' ', '-')}/" for t in topics)):
        read[address] = client.get(address).content.decode()
    assert {line: GONE.findall(text) for line, text in read.items() if GONE.search(text)} == {}
    assert "+combat/add pirate" in read["+help start"]
    assert client.get("/rules/jiffy/").status_code == 404


def test_those_who_were_there_before_keep_what_they_had(found, game, ann, bob, boss):
    said(ann, "+sheet/template slayer")
    said(boss, "+combat/start jiffy")
    said(bob, "+combat/join")
    said(boss, "+combat/add thug")
    said(boss, "+combat/pause")
    before = said(ann, "+sheet").replace("Getting Medieval", "Melee")
    found()
    assert said(ann, "+sheet").split("Skills")[0] == before.split("Skills")[0]
    assert re.search("Melee: 5.*Occultism: 2.*Slayer.*stake", said(ann, "+sheet"))
    assert "resumes" in said(boss, "+combat/resume")
    assert "Bob" in said(bob, "+combat")


def test_a_new_starting_template_reaches_only_new_characters(house, game, ann):
    librarian.look(starting=True)
    assert "26/26" in said(ann, "+sheet")
    house.write("tables/cinematic/own.toml", "[templates.newcomer]\nattributes = { str = 1, con = 1 }\n")
    house.forget()
    librarian.look(starting=True)
    assert "26/26" in said(ann, "+sheet")
    assert "18/18" in said(game.player("Cyd"), "+sheet")


def test_the_welcome_and_the_message_of_the_day_stay_text(house, game, ann, client):
    house.write("text/welcome.txt", "|r <b>The Long Dark</b> %r\r\n")
    house.write("text/MOTD.txt", "Docking fees are up.".encode("utf-16"))
    librarian.look()
    assert game.connect().type("look").startswith("|r <b>The Long Dark</b> %r\n")
    assert "&lt;b&gt;The Long Dark" in client.get("/").content.decode()
    assert "Docking fees are up." in ann.reconnect()
    assert said(ann, "+motd") == "Docking fees are up."


def test_a_games_own_template_takes_nothing_from_a_shipped_foe_of_the_same_name(house, game):
    house.write("tables/cinematic/own.toml", "[templates.templar]\nattributes = { str = 3 }\n")
    librarian.look(starting=True)
    ruleset = library.default_ruleset()
    assert ruleset.sheets.template(library.tables(ruleset), "templar").weapon == ""
    assert "templar" not in library.lore(ruleset).threats
