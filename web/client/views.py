"""The page that plays the game."""

import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from web.security import websocket_url
from world.logins import names
from world.sheets import library

_A_YEAR = 365 * 86_400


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
    response = render(request, "client/page.html", context)
    response.set_cookie(
        settings.BROWSER_COOKIE_NAME,
        request.COOKIES.get(settings.BROWSER_COOKIE_NAME) or secrets.token_urlsafe(),
        max_age=_A_YEAR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """What a phone needs to put the game on its home screen."""
    icons = [
        {"src": f"/static/skirmush/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    described = {
        "name": settings.SERVERNAME,
        "start_url": "/webclient/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#fbf7ee",
        "theme_color": "#9c2a1c",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker serves only the folder that it comes from, so it cannot be a static file."""
    return render(request, "client/worker.js", content_type="text/javascript")
