"""The game's wording, for templates."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from django import template
from django.conf import settings
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.core.paginator import Page
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParserError
from django.utils import timezone

from web.fights import chart
from world.core import words, zones
from world.core.leaves import Leaf
from world.people import profiles
from world.present.fights.board import health_text
from world.scenes import queries

_PROSE_FIELDS = ("subject", "title", "text", "description", "background")

register = template.Library()
register.filter("profile_path", profiles.address)
register.filter("counted", words.counted)
register.filter("health", health_text)
register.filter("fullness", chart.fullness)
register.filter("cast", queries.cast)


@register.filter
def listed(names: list[str], limit: int = 0) -> str:
    return words.listed(names, limit=limit)


@register.filter
def day(moment: float | datetime) -> str:
    date = timezone.localtime(moment if isinstance(moment, datetime) else datetime.fromtimestamp(moment, UTC))
    return f"{date:%b}\N{NO-BREAK SPACE}{date.day},\N{NO-BREAK SPACE}{date.year}"


@register.filter
def on_clock(moment: datetime) -> str:
    return zones.on_clock(moment, timezone.get_current_timezone_name())


@register.filter
def written(request: HttpRequest) -> list[str]:
    """The prose of a form that could not be taken. Another site's form must not put words on our page."""
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin" or request.path == settings.LOGIN_URL:
        return []
    with suppress(SuspiciousOperation, MultiPartParserError, BadRequest):
        return [text for name in _PROSE_FIELDS if (text := request.POST.get(name, "").strip())]
    return []


@register.simple_tag(takes_context=True)
def kept(context: Any, name: str, stored: object = "") -> str:
    """What was typed into a field of a form that was refused, or else what is stored."""
    return str(context.request.POST.get(name, stored))


@register.inclusion_tag("site/leaves.html", takes_context=True)
def leaves(context: Any, leaf: Leaf, label: str) -> dict[str, Any]:
    back, on = (_with_query(context.request, "page", leaf.number + step) for step in (-1, 1))
    return {"label": label, "number": leaf.number, "previous": leaf.number > 1 and back, "next": leaf.more and on}


def _with_query(request: HttpRequest, parameter: str, number: int) -> str:
    query = request.GET.copy()
    query[parameter] = str(number)
    return f"?{query.urlencode()}"


@register.simple_tag(takes_context=True)
def at_step(context: Any, number: int, part: int = 1) -> str:
    """The address of a step of the fight on this page, with the same fighters charted."""
    charted = context["strips"].number
    return f"?step={number}{f'&part={part}' if part > 1 else ''}{f'&fighters={charted}' if charted > 1 else ''}#replay"


@register.inclusion_tag("site/pager.html", takes_context=True)
def pager(context: Any, page: "Page[Any]", label: str, parameter: str = "page", anchor: str = "") -> dict[str, Any]:
    """Links to the other pages of a list, which keep the rest of the query."""

    def address(number: int) -> str:
        return _with_query(context.request, parameter, number) + anchor

    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
    return {
        "page": page,
        "label": label,
        "numbers": [(number, address(number) if isinstance(number, int) else "") for number in numbers],
        "previous": page.has_previous() and address(page.number - 1),
        "next": page.has_next() and address(page.number + 1),
    }
