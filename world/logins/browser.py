"""Sharing logins between a browser's websockets and the website.

Logging in over the websocket earns a ticket, which the page trades for Django's session cookie. The next websocket
presents that cookie, so the page never keeps a password and its scripts never see a lasting secret. The session lists
each character whose password this browser has given, so that every tab can keep its own. The website is the latest.
"""

import secrets
import time
from importlib import import_module
from typing import Any, NamedTuple

import evennia
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from evennia.accounts.models import AccountDB

from world.core.pacing import ask_game

TICKET_SECONDS = 60
MOST_CHARACTERS = 20
BROWSER = "BROWSER"
"""A protocol flag: the cookie that ties a browser's tabs together, whatever becomes of its session."""
_CHARACTERS = "characters"


class _Ticket(NamedTuple):
    session: Any
    account: Any
    expires: float


_tickets: dict[str, _Ticket] = {}


def is_browser(session: Any) -> bool:
    return bool(session.protocol_key == "websocket")


def issue_ticket(session: Any) -> str:
    now = time.monotonic()
    for code, ticket in list(_tickets.items()):
        if ticket.expires < now:
            _tickets.pop(code, None)
    code = secrets.token_urlsafe()
    _tickets[code] = _Ticket(session, session.account, now + TICKET_SECONDS)
    return code


@csrf_exempt  # Another site's page cannot set the header.
@require_POST
def redeem_ticket(request: HttpRequest) -> HttpResponse:
    """The view that takes a ticket, once, in the X-Ticket header."""
    ticket = _tickets.pop(request.headers.get("X-Ticket", ""), None)
    if ticket is None or ticket.expires < time.monotonic() or ticket.session.get_account() != ticket.account:
        return HttpResponse("That ticket is used or too old. Log in again.", status=403, content_type="text/plain")
    sign_in(request, ticket.account, ticket.session)
    return HttpResponse(status=204)


def sign_in(request: HttpRequest, account: Any, *tabs: Any) -> None:
    """From a page's thread. The browser's other characters stay signed in."""
    before, proofs = _marks(request), _proofs(request.session)
    proofs.pop(str(account.pk), None)
    auth.login(request, account, settings.AUTHENTICATION_BACKENDS[0])
    request.session[_CHARACTERS] = dict(list(proofs.items())[1 - MOST_CHARACTERS :])
    request.session.save()
    request.session.clear_expired()

    def follow_the_new_key() -> None:
        for tab in {*tabs, *_tabs(*before)}:
            if tab.account:
                tab.csessid = request.session.session_key
                tab.sessionhandler.sync_login(tab)

    ask_game(follow_the_new_key)


def _marks(request: HttpRequest) -> tuple[str, str]:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""), request.COOKIES.get(settings.BROWSER_COOKIE_NAME, "")


def _tabs(session_key: str, browser: str) -> list[Any]:
    return [
        each
        for each in evennia.SESSION_HANDLER.get_sessions()
        if (session_key and each.csessid == session_key) or (browser and each.protocol_flags.get(BROWSER) == browser)
    ]


def tabs_behind(request: HttpRequest) -> list[Any]:
    """The logged-in connections of the browser that made a request."""
    return _tabs(*_marks(request))


def tabs_beside(session: Any) -> list[Any]:
    """The other logged-in connections of the same browser."""
    return [each for each in _tabs(session.csessid, session.protocol_flags.get(BROWSER, "")) if each is not session]


def _proofs(store: Any) -> dict[str, str]:
    """By account, a hash that holds until its password changes."""
    site = {store[auth.SESSION_KEY]: store.get(auth.HASH_SESSION_KEY, "")} if auth.SESSION_KEY in store else {}
    return {**store.get(_CHARACTERS, {}), **site}


class SignedIn(NamedTuple):
    accounts: list[Any]
    on_the_site: Any
    """The one whom the website takes the browser to be, or None."""


def signed_in(session_key: str) -> SignedIn:
    """With a Django session. Changing a password ends that account's part in it."""
    store = _store(session_key) if session_key else {}
    proofs = _proofs(store)
    found = AccountDB.objects.filter(id__in=proofs, is_active=True) if proofs else ()
    accounts = [each for each in found if constant_time_compare(each.get_session_auth_hash(), proofs[str(each.pk)])]
    return SignedIn(accounts, next((each for each in accounts if str(each.pk) == store.get(auth.SESSION_KEY)), None))


def account_for(session_key: str) -> Any:
    return signed_in(session_key).on_the_site


def forget(session: Any) -> None:
    """End the website login that goes with a connection, for all its characters."""
    if session.csessid:
        _store(session.csessid).delete()


def forget_character(session: Any) -> None:
    """As `forget`, for the connection's own character alone."""
    if not session.csessid:
        return
    store, leaving = _store(session.csessid), str(session.account.pk)
    if not (others := {account: proof for account, proof in _proofs(store).items() if account != leaving}):
        store.delete(session.csessid)
        return
    if store.get(auth.SESSION_KEY) == leaving:
        store.clear()
    store[_CHARACTERS] = others
    store.save()


def _store(session_key: str) -> Any:
    return import_module(settings.SESSION_ENGINE).SessionStore(session_key)
