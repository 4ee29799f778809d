"""What every page has: the masthead, paging, and a refusal shown as a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from web.site.visitor import visitor_of
from world.core import zones
from world.core.errors import Refused
from world.core.features import installed
from world.core.pacing import ask_game
from world.people import personas
from world.present import notices


def masthead(request: HttpRequest) -> dict[str, Any]:
    """The part that needs no database, so that it can be shown when all else has failed."""
    links = (link for feature in installed().values() for link in feature.navigation)
    menus: dict[bool, list[tuple[str, str, bool]]] = {False: [], True: []}
    for link in {link.path: link for link in links}.values():
        menus[link.personal].append((link.path, link.label, request.path.startswith(link.path)))
    return {"game": settings.SERVERNAME, "sections": menus[False], "own_sections": menus[True], "zone": zones.UTC}


def show(
    request: HttpRequest, template: str, context: dict[str, Any], status: int = 200, *, inbox: bool = True
) -> HttpResponse:
    """`template` is a path such as "tavern/page.html", or the bare name of one in site/."""
    visitor = visitor_of(request)
    waiting = ask_game(lambda: notices.waiting_for(request.user.own_character)) if visitor and inbox else []
    own = {"visitor": visitor, "knows_visitor": True, "notices": waiting, "waiting_count": notices.count(waiting)}
    own["zone"] = zone = zone_of(request)
    name = template if "/" in template else f"site/{template}.html"
    with timezone.override(zone):
        return render(request, name, masthead(request) | own | context, status=status)


def zone_of(request: HttpRequest) -> str:
    visitor = visitor_of(request)
    return str(personas.of_id(visitor.id).zone) if visitor else zones.UTC


def cannot_show(request: HttpRequest, refusal: Refused) -> HttpResponse:
    return show(request, "error", {"title": "That cannot be shown", "advice": str(refusal)}, status=409)


def page_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A view that only reads."""

    @require_safe
    @wraps(view)
    def reading(request: HttpRequest, **parts: Any) -> HttpResponse:
        try:
            return view(request, **parts)
        except Refused as refusal:
            return cannot_show(request, refusal)

    return reading


def page_of(request: HttpRequest, items: Any, size: int, parameter: str = "page") -> "Page[Any]":
    """A page number that is no number gives the first page; one out of range gives the last."""
    return Paginator(items, size).get_page(request.GET.get(parameter))
