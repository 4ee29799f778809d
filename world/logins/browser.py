"""Sharing one login between a browser's websocket and the website.

Logging in over the websocket earns a ticket, which the page trades for Django's session cookie. The next websocket
presents that cookie, so the page never keeps a password and its scripts never see a lasting secret.
"""

import secrets
import time
from importlib import import_module
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from twisted.internet import reactor

TICKET_SECONDS = 60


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
    auth.login(request, ticket.account, settings.AUTHENTICATION_BACKENDS[0])
    request.session.save()
    request.session.clear_expired()
    ticket.session.csessid = request.session.session_key
    reactor.callFromThread(ticket.session.sessionhandler.sync_login, ticket.session)
    return HttpResponse(status=204)


def account_for(session_key: str) -> Any:
    """Who a Django session is logged in as, or None. Changing a password ends its sessions."""
    request = HttpRequest()
    request.session = _store(session_key)
    account = auth.get_user(request)
    return account if account.is_authenticated else None


def forget(session: Any) -> None:
    """End the website login that goes with a connection."""
    if session.csessid:
        _store(session.csessid).delete()


def _store(session_key: str) -> Any:
    return import_module(settings.SESSION_ENGINE).SessionStore(session_key)
