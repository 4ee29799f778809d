"""The pages for what went wrong. Something private gets the very page of something that does not exist."""

import sys

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from web.site.layout import masthead, show
from web.site.signing_in import despite_its_age
from world.core.outages import FAILURES, cause_of


def _plainly(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    context = masthead(request) | {"status": status, "title": title, "advice": advice}
    return render(request, "site/error.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "The game could not read that request, or does not go by that host name. Check the address."
    return _plainly(request, 400, "Not understood", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _plainly(request, 403, "Not allowed", "You may not do that here.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = (
        "It was opened before your latest sign-in, came from another site, or had no cookie with it. "
        "Go back, copy what you wrote, reload the page and try again."
    )
    return despite_its_age(request) or _plainly(request, 403, "That form was not accepted", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "There is nothing at this address, or it is private to those who took part."
    return show(request, "error", {"status": 404, "title": "Not found", "advice": advice}, status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(error := sys.exception(), FAILURES):
        advice = f"The game cannot answer just now, because {cause_of(error)}. Refresh the page soon, or tell staff."
        return _plainly(request, 503, "Not just now", advice)
    advice = "The fault is the game's, and it is in the game's log. Nothing was changed. If it goes on, tell staff."
    return _plainly(request, 500, "Something broke", advice)
