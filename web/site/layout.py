"""What every page has: the masthead, paging, and a refusal shown as a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from web.site.visitor import visitor_of
from world.core.errors import Refused
from world.core.features import installed
from world.core.pacing import ask_game
from world.present import notices


def masthead(request: HttpRequest) -> dict[str, Any]:
    """The part that needs no database, so that it can be shown when all else has failed."""
    links = (link for feature in installed().values() for link in feature.navigation)
    sections = [(path, label, request.path.startswith(path)) for path, label in links]
    return {"game": settings.SERVERNAME, "sections": sections}


def show(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    """`template` is a path such as "tavern/page.html", or the bare name of one in site/."""
    visitor = visitor_of(request)
    waiting = ask_game(lambda: notices.waiting_for(request.user.own_character)) if visitor else []
    own = {"visitor": visitor, "knows_visitor": True, "notices": waiting, "waiting_count": notices.count(waiting)}
    name = template if "/" in template else f"site/{template}.html"
    return render(request, name, masthead(request) | own | context, status=status)


def page_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A view that only reads."""

    @require_safe
    @wraps(view)
    def reading(request: HttpRequest, **parts: Any) -> HttpResponse:
        try:
            return view(request, **parts)
        except Refused as refusal:
            return show(request, "error", {"title": "That cannot be shown", "advice": str(refusal)}, status=409)

    return reading


def page_of(request: HttpRequest, items: Any, size: int, parameter: str = "page") -> "Page[Any]":
    """A page number that is no number gives the first page; one out of range gives the last."""
    return Paginator(items, size).get_page(request.GET.get(parameter))
