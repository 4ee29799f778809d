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
from world.engine.errors import Refused

SECTIONS = (("/rules/", "Rules"), ("/fights/", "Fights"), ("/scenes/", "Scenes"), ("/sheet/", "Your sheet"))


def masthead(request: HttpRequest) -> dict[str, Any]:
    """The part that needs no database, so that it can be shown when all else has failed."""
    sections = [(path, name, request.path.startswith(path)) for path, name in SECTIONS]
    return {"game": settings.SERVERNAME, "sections": sections}


def show(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    context = masthead(request) | {"visitor": visitor_of(request), "knows_visitor": True} | context
    return render(request, f"site/{template}.html", context, status=status)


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
