"""The front page: how to connect, who is on, and what is being fought."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.views.decorators.http import require_safe

from web.fights.billing import bill_of
from web.scenes.views import reader_of
from web.site.layout import page_of, page_view, show
from web.site.visitor import visitor_of
from world.core import online
from world.core.pacing import ask_game
from world.core.ranks import is_staff
from world.fights import history
from world.people.service import doing
from world.scenes import listing
from world.sheets import library

PEOPLE_A_PAGE = 30
MOST_LISTED = 4


class Connected(NamedTuple):
    """No more than WHO tells at the welcome screen."""

    name: str
    staff: bool
    doing: str


def _who_is_on(request: HttpRequest) -> object:
    page = page_of(request, online.connected(), PEOPLE_A_PAGE)
    page.object_list = [Connected(each.key, is_staff(each), doing(each)) for each in page]
    return page


@page_view
def front(request: HttpRequest) -> HttpResponse:
    fights = history.visible_to(visitor_of(request))
    going_on = fights.filter(status="active")
    context = {
        "welcome": library.own_text("welcome"),
        "host": split_domain_port(request.get_host())[0],
        "port": settings.TELNET_PORTS[0],
        "tls_port": settings.SKIRMUSH_TLS_PORT if settings.SKIRMUSH.tls_certificate else None,
        "registration": settings.SKIRMUSH.registration,
        "people": ask_game(_who_is_on, request),
        "going_on": [bill_of(record) for record in going_on[:MOST_LISTED]],
        "more_going_on": going_on[MOST_LISTED:].count(),
        "finished": [bill_of(record) for record in fights.filter(status="ended")[:MOST_LISTED]],
        "scenes": listing.scenes(reader_of(request), size=MOST_LISTED).rows,
        "rulesets": library.rulesets().values(),
    }
    return show(request, "home", context)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """A fight has an address for each of its steps, and a crawler would ask for them all."""
    return HttpResponse("User-agent: *\nDisallow: /*?\nDisallow: /scenes/*/log.\n", "text/plain")
