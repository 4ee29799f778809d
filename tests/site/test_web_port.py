"""The portal's side of the website, on a real server."""

import http.client
import re
from urllib.parse import urlencode

import pytest
from twisted.internet.testing import StringTransport
from twisted.web.test.requesthelper import DummyRequest

from server.portal import web
from tests.support.server import PASSWORD


def ask(server, path, *, method="GET", body=None, headers=None, source="127.0.0.1"):
    connection = http.client.HTTPConnection("127.0.0.1", server.web_port, timeout=60, source_address=(source, 0))
    try:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.text = response.read().decode()
        return response
    finally:
        connection.close()


def test_static_files_are_served_and_revalidated(server):
    response = ask(server, "/static/site/replay.js")
    assert (response.status, response.headers["Content-Type"]) == (200, "text/javascript")
    again = ask(server, "/static/site/replay.js", headers={"If-Modified-Since": response.headers["Last-Modified"]})
    assert again.status == 304


@pytest.mark.parametrize(
    "path",
    [
        "/static/",
        "/static/site/",
        "/static/../urls.py",
        "/static/%2e%2e/urls.py",
        "/static/admin/css/base.css",
        f"/static/{'x' * 300}",
        "/media/",
        "/webclientdata",
    ],
)
def test_nothing_else_is_served(server, path):
    response = ask(server, path)
    assert response.status == 404
    assert "Go to the front page" in response.text


def test_a_large_body_is_refused(server):
    assert ask(server, "/login/", method="POST", body=b"x" * (web.MOST_BODY_BYTES + 1)).status == 413


def sign_in(server, name, password, source, **claims):
    form = ask(server, "/login/")
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form.text)[1]
    headers = {"Cookie": form.headers["Set-Cookie"].split(";")[0], "Content-Type": "application/x-www-form-urlencoded"}
    body = urlencode({"name": name, "password": password, "csrfmiddlewaretoken": token})
    return ask(server, "/login/", method="POST", body=body, headers=headers | claims, source=source)


def test_guesses_are_counted_by_the_true_address(server):
    server.create("Webguess")
    for attempt in range(5):
        claims = {"X-Forwarded-For": f"192.0.2.{attempt}", "X_Forwarded_For": f"192.0.2.{attempt}"}
        assert "not the password" in sign_in(server, "Webguess", "wrong", "127.0.0.9", **claims).text
    assert "Too many failed logins" in sign_in(server, "Webguess", PASSWORD, "127.0.0.9").text
    through_proxy = sign_in(server, "Webguess", PASSWORD, "127.0.0.1", **{"X-Forwarded-For": "192.0.2.1, 127.0.0.9"})
    assert "Too many failed logins" in through_proxy.text
    assert sign_in(server, "Webguess", PASSWORD, "127.0.0.10").status == 302


@pytest.mark.parametrize("connected", [False, True])
def test_with_the_server_away_a_visitor_is_asked_to_wait(connected):
    request = DummyRequest([b""])
    request.visitor_left = False
    factory = web._RelayFactory(b"GET", b"/", b"HTTP/1.1", {}, b"", request)
    if connected:
        relay = factory.buildProtocol(None)
        relay.makeConnection(StringTransport())
        relay.connectionLost(None)
    else:
        factory.clientConnectionFailed(None, None)
    assert (request.responseCode, request.finished) == (503, 1)
    assert b"Back in a moment" in b"".join(request.written)
