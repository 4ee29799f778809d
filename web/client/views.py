"""The page that plays the game."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from web.security import websocket_url


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "client/page.html", {"game": settings.SERVERNAME, "socket": websocket_url(request)})
