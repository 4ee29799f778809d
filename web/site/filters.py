"""The game's wording, for templates."""

from datetime import UTC, datetime
from typing import Any

from django import template
from django.core.paginator import Page

from web.fights import chart
from world.core import words
from world.present.fights.board import health_text
from world.scenes import queries

register = template.Library()
register.filter("counted", words.counted)
register.filter("health", health_text)
register.filter("fullness", chart.fullness)
register.filter("cast", queries.cast)


@register.filter
def listed(names: list[str], limit: int = 0) -> str:
    return words.listed(names, limit=limit)


@register.filter
def day(moment: float | datetime) -> str:
    date = moment if isinstance(moment, datetime) else datetime.fromtimestamp(moment, UTC)
    return f"{date:%b}\N{NO-BREAK SPACE}{date.day},\N{NO-BREAK SPACE}{date.year}"


@register.simple_tag(takes_context=True)
def at_step(context: Any, number: int) -> str:
    """The address of a step of the fight on this page, with the same fighters charted."""
    charted = context["strips"].number
    return f"?step={number}{f'&fighters={charted}' if charted > 1 else ''}#replay"


@register.inclusion_tag("site/pager.html", takes_context=True)
def pager(context: Any, page: "Page[Any]", label: str, parameter: str = "page", anchor: str = "") -> dict[str, Any]:
    """Links to the other pages of a list, which keep the rest of the query."""

    def address(number: int) -> str:
        query = context.request.GET.copy()
        query[parameter] = str(number)
        return f"?{query.urlencode()}{anchor}"

    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
    return {
        "page": page,
        "label": label,
        "numbers": [(number, address(number) if isinstance(number, int) else "") for number in numbers],
        "previous": page.has_previous() and address(page.number - 1),
        "next": page.has_next() and address(page.number + 1),
    }
