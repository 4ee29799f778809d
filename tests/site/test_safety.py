"""Players' text stays text, pages load nothing from elsewhere, and Evennia's own site is gone."""

import logging

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.site.pages import Visitor, parse
from world.scenes.models import Scene
from world.sheets import library

HOSTILE = "<u onclick='x()'>&amp;\"</u>"
NAME = "Z<u>&amp'"


@pytest.fixture
def everything(game, settings, tmp_path, monkeypatch):
    """A player, and the addresses of pages that each hold hostile text."""
    settings.SKIRMUSH_HOME = tmp_path
    (tmp_path / "news").mkdir()
    (tmp_path / "news/<u>.txt").write_text(HOSTILE)
    monkeypatch.setattr(library, "_shelf", library.Shelf())
    room = game.make_room(HOSTILE)
    player, staff = game.player("Zed", room=room), game.staff(room=room)
    player.character.key = NAME
    for who, line in (
        (player, f"@doing {HOSTILE}"),
        (player, f"+scene/start {HOSTILE}"),
        (player, f"@emit {HOSTILE}"),
        (staff, "+combat/start"),
        (player, "+combat/join"),
        (staff, f"+combat/mod Z=1/{NAME}"),
        (staff, f"+damage Z=1//{NAME}"),
        (staff, "+combat/stop"),
    ):
        who.type(line)
    fight, scene = f"/fights/{staff.last('combat_state')['id']}/", f"/scenes/{Scene.objects.get().pk}/"
    return player, ["/", "/fights/", fight, "/scenes/", scene, f"{scene}log.html", "/sheet/", "/rules/horror/<u>/"]


def test_hostile_text_is_shown_and_is_never_markup(everything):
    player, addresses = everything
    visitor = Visitor(player)
    for address in addresses:
        page = visitor.page(address)
        assert HOSTILE in page.text, address
        assert not page.all("u"), address
    refused = parse(Visitor().post("/login/", {"name": HOSTILE, "password": "x"}))
    assert (refused.one("#name").attrs["value"], refused.all("u")) == (HOSTILE, [])
    assert not visitor.page(f"/{HOSTILE}/?page={HOSTILE}", 404).all("u")


def test_pages_have_nothing_inline_and_nothing_from_elsewhere(everything):
    player, addresses = everything
    visitor = Visitor(player)
    for address in {*addresses, "/rules/"} - {addresses[5]}:
        for element in visitor.page(address).walk():
            assert not [name for name in element.attrs if name == "style" or name.startswith("on")]
            assert element.tag != "style"
            assert element.tag != "script" or not element.text
            target = element.attrs.get("src") or element.attrs.get("href") or "/"
            assert target[0] in "/?#"
            assert not target.startswith("//")


def test_reading_writes_nothing(everything):
    player, addresses = everything
    visitor = Visitor(player)
    with CaptureQueriesContext(connection) as queries:
        for address in addresses:
            visitor.page(address)
    assert {query["sql"].split()[0] for query in queries} <= {"SELECT", "DECLARE"}
    without_forms = [address for address in addresses if not address.startswith("/scenes/")]
    assert {visitor.post(address).status_code for address in without_forms} == {405}


def policy_of(response):
    return dict(part.strip().split(" ", 1) for part in response["Content-Security-Policy"].split(";"))


@pytest.mark.parametrize("path", ["/", "/webclient/", "/login/", "/nowhere/", "/session/"])
def test_every_answer_has_the_policy(stranger, settings, path):
    response = stranger.get(path, headers={"Host": "localhost:4001"})
    policy = policy_of(response)
    assert (policy["default-src"], policy["script-src"], policy["frame-ancestors"]) == ("'none'", "'self'", "'none'")
    assert policy["connect-src"] == f"'self' ws://localhost:{settings.WEBSOCKET_CLIENT_PORT}"
    assert response["X-Content-Type-Options"] == "nosniff"
    assert "no-store" in response["Cache-Control"]


@pytest.mark.parametrize("host", ["mush.example.org", "www.example.org:8443"])
def test_behind_a_proxy_the_websocket_has_the_pages_own_name(stranger, settings, configure, host):
    configure(https_proxy=True, hostnames=["mush.example.org", "www.example.org:8443"])
    settings.ALLOWED_HOSTS, settings.WEBSOCKET_CLIENT_URL = [".example.org"], "wss://mush.example.org/ws"
    response = stranger.get("/webclient/", headers={"Host": host})
    assert policy_of(response)["connect-src"] == f"'self' wss://{host}"
    assert f"wss://{host}/ws" in response.content.decode()


def test_an_unknown_host_name_gets_our_own_page(stranger):
    response = stranger.get("/", headers={"Host": "example.org; script-src *"})
    assert (response.status_code, parse(response).one("h1").text) == (400, "Not understood")
    assert policy_of(response)["connect-src"] == "'self'"


@pytest.mark.parametrize(
    "path",
    [
        "admin/",
        "api/",
        "auth/register",
        "auth/login/",
        "auth/password_reset/",
        "channels/",
        "characters/create/",
        "help/",
    ],
)
def test_evennias_own_pages_are_gone(game, path):
    visitor = Visitor(game.staff(rank="Developer"))
    assert visitor.page(f"/{path}", 404).one("h1").text == "Not found"
    assert visitor.post(f"/{path}", {"username": "Eve", "password1": "x", "password2": "x"}).status_code == 404


def test_a_fault_is_logged_and_not_shown(game, monkeypatch, capsys):
    monkeypatch.setattr(library, "default_ruleset", lambda: 1 / 0)
    monkeypatch.setattr(logging.getLogger("django.request"), "handlers", [])
    page = Visitor(raise_request_exception=False).page("/rules/", 500)
    assert page.one("h1").text == "Something broke"
    assert "ZeroDivisionError" not in page.source
    assert "ZeroDivisionError" in capsys.readouterr().err
