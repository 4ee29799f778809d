"""The website's login, which shares telnet's gate."""

import pytest
from django.conf import settings

from tests.site.pages import Visitor, parse
from tests.support.server import PASSWORD


def sign_in(visitor, name="Ann", password=PASSWORD, path="/login/", address="127.0.0.1"):
    """Gives the refusal, or else where the visitor is sent."""
    response = visitor.post(path, {"name": name, "password": password}, headers={"X-Forwarded-For": address})
    return response["Location"] if response.status_code == 302 else parse(response).one(".refusal").text


def is_in(visitor):
    return visitor.get("/sheet/").status_code == 200


def test_in_and_out(ann, stranger):
    assert sign_in(stranger, " aNN ", path="/login/?next=/sheet/") == "/sheet/"
    assert is_in(stranger)
    assert stranger.cookies[settings.SESSION_COOKIE_NAME]["httponly"]
    assert stranger.get("/logout/").status_code == 405
    stranger.post("/logout/")
    assert not is_in(stranger)


@pytest.mark.parametrize("wanted", ["//example.org", "https://example.org", "/%5Cexample.org", "/%0Aa", "javascript:a"])
def test_signing_in_never_leads_off_the_site(ann, stranger, wanted):
    assert sign_in(stranger, path=f"/login/?next={wanted}") == "/"


@pytest.mark.parametrize(
    ("name", "password", "refusal"),
    [
        ("Ann", "wrong-password", "That is not the password for Ann."),
        ("Anne", PASSWORD, "There is no character called 'Anne'. To make one, choose Play."),
        ("Ann", "", "Give both a name and a password"),
        ("A\0nn", PASSWORD, "Give both a name and a password"),
        ("Ann", "x" * 257, "Give both a name and a password, of at most 256"),
    ],
)
def test_a_refusal_names_its_cause(ann, stranger, name, password, refusal):
    assert sign_in(stranger, name, password).startswith(refusal)
    assert not is_in(stranger)


def test_closed_registration_is_not_offered(stranger, configure):
    configure(registration=False)
    assert sign_in(stranger, "Eve").endswith("To make one, ask staff.")
    assert "Create a character" not in stranger.page("/login/").text


def test_wrong_passwords_count_together_with_telnets(ann, stranger, game):
    telnet = game.connect()
    for _ in range(2):
        assert "not the password" in telnet.type("connect Ann wrong-password")
    for _ in range(3):
        assert "not the password" in sign_in(stranger, password="wrong-password")
    assert sign_in(stranger).startswith("Too many failed logins")
    assert "Too many failed logins" in telnet.type(f"connect Ann {PASSWORD}")
    assert sign_in(stranger, address="192.0.2.7") == "/"


def test_a_ban_refuses_a_login_and_ends_one(ann, stranger, game):
    already = Visitor(ann)
    assert is_in(already)
    game.staff().type("@ban Ann=Spam")
    assert "banned" in sign_in(stranger)
    assert not is_in(already)


def test_a_banned_address_is_refused(ann, stranger, game):
    game.staff().type("@ban 192.0.2.0/24=Spam")
    assert "banned" in sign_in(stranger, address="192.0.2.7")


def test_a_new_password_signs_browsers_out(ann):
    visitor = Visitor(ann)
    ann.type(f"@password {PASSWORD}=another-horse-43")
    assert not is_in(visitor)


def test_forms_need_their_token_and_their_origin(ann):
    visitor = Visitor(enforce_csrf_checks=True)
    token = next(each.attrs["value"] for each in visitor.page("/login/").all("input"))
    form = {"name": "Ann", "password": PASSWORD}
    signed = form | {"csrfmiddlewaretoken": token}
    assert parse(visitor.post("/login/", form)).one("h1").text == "That form was not accepted"
    assert visitor.post("/login/", signed, headers={"Origin": "http://example.org"}).status_code == 403
    assert not is_in(visitor)
    visitor.post("/login/", signed)
    assert visitor.post("/logout/").status_code == 403
    assert is_in(visitor)
