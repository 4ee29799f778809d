"""The page that plays the game."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from web.security import websocket_url
from world.logins import names
from world.sheets import library


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = {
        "game": settings.SERVERNAME,
        "welcome": library.own_text("welcome"),
        "socket": websocket_url(request),
        "rulesets": library.rulesets().values(),
        "default_ruleset": library.default_ruleset(),
        "shortest_name": names.SHORTEST,
        "longest_name": names.LONGEST,
    }
    return render(request, "client/page.html", context)
