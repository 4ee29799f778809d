"""The browser's connection, and the login that it shares with the website."""

from types import SimpleNamespace

import pytest
from django.contrib.sessions.middleware import SessionMiddleware
from websockets.exceptions import ConnectionClosedOK, InvalidStatus

from commands import login
from server.portal.websocket import client_address, origin_is_ours
from tests.connections.wires import Browser
from tests.support.server import PASSWORD
from world.logins import browser, players


@pytest.mark.parametrize(
    ("origin", "host", "ours"),
    [
        ("http://game.example:4001", "game.example:4002", True),
        ("https://game.example", "game.example", True),
        ("https://play.example", "127.0.0.1:4002", True),
        ("http://game.example:8000", "game.example:4002", False),
        ("http://other.example:4001", "game.example:4002", False),
        ("http://rebound.example:4001", "rebound.example:4002", False),
        ("null", "game.example:4002", False),
        ("http://[", "game.example:4002", False),
    ],
)
def test_origins(settings, origin, host, ours):
    settings.ALLOWED_HOSTS, settings.WEBSERVER_PORTS = ["game.example"], [(4001, 4005)]
    settings.CSRF_TRUSTED_ORIGINS = ["https://play.example"]
    assert origin_is_ours(origin, host) is ours


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("192.0.2.1", "192.0.2.2", "192.0.2.1"),
        ("127.0.0.1", "192.0.2.2", "192.0.2.2"),
        ("127.0.0.1", "192.0.2.3, 192.0.2.2", "192.0.2.2"),
        ("127.0.0.1", "nonsense", "127.0.0.1"),
    ],
)
def test_only_a_trusted_proxy_may_name_the_client(settings, peer, forwarded, address):
    settings.UPSTREAM_IPS = ["127.0.0.1"]
    assert client_address(peer, {"x-forwarded-for": forwarded}) == address


@pytest.fixture
def tabs(game, rf, settings):
    def open_tab(cookie="", name=""):
        tab = game.connect()
        tab.session.protocol_key = "websocket"
        login.greet(tab.session, cookie, "", name)
        return tab

    def redeem(ticket, cookie=""):
        rf.cookies[settings.SESSION_COOKIE_NAME] = cookie
        response = SessionMiddleware(browser.redeem_ticket)(rf.post("/session/", headers={"X-Ticket": ticket}))
        return response.cookies[settings.SESSION_COOKIE_NAME].value if response.status_code == 204 else None

    first = open_tab()
    first.type(f"create Ann {PASSWORD}")
    return SimpleNamespace(open=open_tab, redeem=redeem, first=first, ticket=first.last("login")["ticket"])


def test_a_ticket_buys_one_cookie_which_resumes_the_login(tabs):
    assert tabs.redeem("guess") is None
    cookie = tabs.redeem(tabs.ticket)
    assert tabs.redeem(tabs.ticket) is None
    assert tabs.open(cookie).last("login") == {"state": "in", "name": "Ann", "ticket": None}
    assert tabs.open("x" * 32).last("login")["state"] == "out"


@pytest.mark.parametrize("line", ["LOGOUT", "QUIT"])
def test_leaving_ends_the_cookie(tabs, line):
    cookie = tabs.redeem(tabs.ticket)
    tabs.first.type(line)
    assert tabs.open(cookie).last("login")["state"] == "out"


@pytest.fixture
def two(tabs):
    """Ann and then Bob, in two tabs of one browser. Gives Bob's, and the cookie."""
    bob = tabs.open(cookie := tabs.redeem(tabs.ticket), "*")
    bob.type(f"create Bob {PASSWORD}")
    return bob, tabs.redeem(bob.last("login")["ticket"], cookie)


def test_a_tab_gets_the_character_that_it_names_or_nobody(tabs, two, game):
    _, cookie = two
    cyd = game.player("Cyd")
    cyd.type(f"+alt/link Ann={PASSWORD}")
    entered = {name: tabs.open(cookie, name).last("login").get("name") for name in ("", "Ann", "Bob", "Cyd")}
    assert entered == {"": "Bob", "Ann": "Ann", "Bob": "Bob", "Cyd": None}


def test_quit_signs_out_one_character_and_logout_all(tabs, two):
    bob, cookie = two
    twin, ann = tabs.open(cookie, "Bob"), tabs.first
    bob.type("QUIT")
    assert [tab.last("login")["state"] for tab in (twin, ann)] == ["out", "in"]
    assert [tabs.open(cookie, name).last("login")["state"] for name in ("", "Bob", "Ann")] == ["out", "out", "in"]
    tabs.open(cookie, "Ann").type("LOGOUT")
    assert "not logged in" in ann.type("@mail")


def test_one_characters_new_password_leaves_the_other_signed_in(tabs, two):
    players.set_password(tabs.first.session.account, "another-good-one")
    assert [tabs.open(two[1], name).last("login")["state"] for name in ("Ann", "Bob")] == ["out", "in"]


def test_a_new_password_ends_the_cookie(tabs):
    cookie = tabs.redeem(tabs.ticket)
    players.set_password(tabs.first.session.account, "another-good-one")
    assert tabs.open(cookie).last("login")["state"] == "out"


def test_a_ticket_dies_with_its_login(tabs):
    tabs.first.type("LOGOUT")
    assert tabs.redeem(tabs.ticket) is None


def test_playing_over_a_real_websocket(server):
    page = Browser(server)
    assert page.next("login") == {"state": "out", "registration": True}
    page.send("create Webby short")
    assert "at least 8" in page.next("login")["reason"]
    page.send(f"create Webby {PASSWORD}")
    assert page.next("room_info")["name"]
    assert page.next("login")["name"] == "Webby"
    assert page.next("preferences") == {"screen_reader": False, "color": True}
    page.send("think %xr<script>|r%xn&%rx\nthink two")
    assert page.next("text") == '<span class="fg-red">&lt;script&gt;|r</span>&amp;\nx'
    assert page.next("text") == "two"
    for frame in ("{", '["text", [1], {}]', '["login", [], {}]', b"\xff", "[" * 50_000):
        page.socket.send(frame)
        assert "could not read" in page.next("text")
    page.socket.send('["client_options", [], {"screenwidth": 44}]')
    page.send("+width")
    assert "44 columns" in page.next("text")
    page.send("QUIT")
    assert page.next("text") == "Goodbye."
    with pytest.raises(ConnectionClosedOK):
        page.next("text")


def test_another_sites_page_is_turned_away(server):
    with pytest.raises(InvalidStatus, match="403"):
        Browser(server, origin="http://other.example")
