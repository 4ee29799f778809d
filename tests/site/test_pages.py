"""The front page, the rules, scenes and sheets."""

import re

import pytest

from tests.site.pages import RULESETS, Visitor
from web.site.blocks import Typesetter
from world.core.page import Table, Text
from world.scenes.models import Line, Scene
from world.sheets import library


def test_the_front_page_says_how_to_connect_who_is_on_and_what_is_fought(begin, ann, ref, game, stranger, settings):
    address = begin()
    ann.type("@doing Looking for a duel")
    game.staff()
    ref.disconnect()
    page = stranger.page("/")
    assert f"telnet testserver {settings.TELNET_PORTS[0]}" in page.texts("code")
    assert page.one(".people").texts("li") == ["Ann Looking for a duel", "Bob", "Boss Staff"]
    assert (page.one(".name").text, page.one(".name").attrs["href"]) == ("Ann vs. Bob", address)


def test_the_front_page_offers_only_what_is_open(stranger, configure, settings):
    page = stranger.page("/")
    assert ("create Name password" in page.text, "TLS" in page.text) == (True, False)
    configure(registration=False, tls_certificate="chain.pem")
    page = stranger.page("/")
    assert "create Name password" not in page.text
    assert f"With TLS{settings.TELNET_PORTS[0] + 3}" in page.text


def test_every_news_topic_has_a_page_with_all_its_text(stranger):
    listed = {link.attrs["href"] for each in stranger.page("/rules/").all(".topics") for link in each.all("a")}
    for key, ruleset in library.rulesets().items():
        for topic, news in library.news(ruleset).items():
            address = f"/rules/{key}/{topic.replace(' ', '-')}/"
            page = stranger.page(address)
            assert address in listed
            assert page.one("h1").text == news.title
            cells = [cell for block in news.blocks if isinstance(block, Table) for row in block.rows for cell in row]
            prose = [line for block in news.blocks if isinstance(block, Text) for line in block.text.split("\n")]
            shown = page.one(".typeset")
            assert {link.attrs["href"] for link in shown.all("a")} <= listed
            assert not re.search(r"\+(sheet/set|sheet/template|wield|wear)(?!/)", shown.text)
            text = re.sub(rf"(\+(?:sheet/set|sheet/template|wield|wear))/{key}", r"\1", shown.text)
            assert [each for each in cells + prose if " ".join(each.split()) not in text] == []


def test_topics_are_found_as_the_game_spells_them(stranger):
    assert stranger.page("/rules/cinematic/drama points/").one("h1").text == "Drama Points"
    assert stranger.page("/rules/cinematic/").one("h1").text == "Combat"
    assert stranger.get("/rules/cinematic/knitting/").status_code == stranger.get("/rules/chess/").status_code == 404


def test_commands_and_topics_are_picked_out_of_prose():
    html = Typesetter({"range": "/r/", "drama points": "/d/"}).html(
        [Text("In range, d6+dex or +wield <weapon>.\n\nSee news range and drama points, & more.")]
    )
    assert html == (
        "<p>In range, d6+dex or <code>+wield &lt;weapon&gt;</code>.</p>"
        '<p>See news <a href="/r/">range</a> and <a href="/d/">drama points</a>, &amp; more.</p>'
    )


@pytest.fixture
def scene(ann, bob):
    for player, line in ((ann, "+scene/start A Quiet Drink"), (ann, ":pours."), (bob, "@emit Thunder.")):
        player.type(line)
    ann.type("page Bob=a private word")
    ann.type("+scene/stop")
    return f"/scenes/{Scene.objects.get().pk}/"


def test_a_scene_is_found_only_by_its_cast_until_it_is_shared(scene, ann, game):
    addresses = [scene, *(f"{scene}log.{extension}" for extension in ("txt", "md", "html"))]
    outsiders = [Visitor(), Visitor(game.player("Cy")), Visitor(game.staff())]
    for line, status in (("+scene", 404), ("+scene/share", 200), ("+scene/unshare", 404)):
        ann.type(line)
        for visitor in outsiders:
            assert [visitor.get(address).status_code for address in addresses] == [status] * 4
            for listing in ("/", "/scenes/"):
                assert ("A Quiet Drink" in visitor.page(listing).text) == (status == 200)
        assert [Visitor(ann).get(address).status_code for address in addresses] == [200] * 4
    assert outsiders[0].page(scene, 404).text == outsiders[0].page("/scenes/999999/", 404).text


def test_a_scene_reads_and_downloads(scene, bob):
    visitor = Visitor(bob)
    page = visitor.page(scene)
    assert (page.texts(".pose"), page.texts(".emit")) == (["Ann pours."], ["Thunder."])
    assert page.one(".byline").text == "Narrated by Bob"
    assert "a private word" not in page.source
    links = [link.attrs["href"] for link in page.all("a") if "download" in link.attrs]
    assert len(links) == 3
    for link in links:
        response = visitor.get(link)
        assert "Ann pours." in response.content.decode()
        assert response["Content-Disposition"].startswith('attachment; filename="scene-')
    assert visitor.get(f"{scene}log.exe").status_code == 404


def test_a_long_scene_is_paged(scene, bob):
    logged = Scene.objects.get()
    Line.objects.bulk_create(Line(scene=logged, kind="pose", text=f"Pose {n}.") for n in range(3, 151))
    visitor = Visitor(bob)
    assert visitor.page(scene).texts(".pose")[-1] == "Pose 100."
    assert visitor.page(f"{scene}?page=2").texts(".pose") == [f"Pose {n}." for n in range(101, 151)]


def test_a_sheet_needs_signing_in(stranger):
    assert stranger.get("/sheet/jiffy/")["Location"] == "/login/?next=/sheet/jiffy/"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_sheet_shows_its_owners_health(ann, game, ruleset):
    game.staff().type(f"+damage/{ruleset} Ann=1")
    page = Visitor(ann).page(f"/sheet/{ruleset}/")
    health = ann.character.profile(library.rulesets()[ruleset]).health
    assert page.one("h1").text == "Ann"
    assert f"{health.maximum - 1} of {health.maximum}" in page.one(".aside").text
    assert page.one("#ledger").one("tbody").texts("td")[1] == "-1"


def test_in_a_fight_the_sheet_is_the_fights(begin, ref, ann, bob):
    ann.type("+sheet/set dex=5")
    address = begin()
    ref.type("+damage Ann=7")
    page = Visitor(ann).page("/sheet/")
    assert "Dexterity5" in page.texts("div")
    assert "19 of 26" in page.one(".aside").text
    assert page.one(".heading").all("a")[-1].attrs["href"] == address
    assert "26 of 26" in Visitor(bob).page("/sheet/?name=Ann").one(".aside").text
    assert Visitor(bob).get("/sheet/Ann/").status_code == 404
