"""Events. A stranger sees those that are not private, and not who has signed up."""

from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from web.site.forms import Form, found, leaf, with_form
from web.site.layout import page_view, show, zone_of
from web.site.visitor import visitor_of
from world.calendar import dates, feed, service
from world.calendar.models import Occasion
from world.core.leaves import leaf_of
from world.core.pacing import ask_game
from world.people import personas, presence

_ICALENDAR = "text/calendar; charset=utf-8"


def _starts(form: Form) -> datetime:
    return dates.moment(form["when"], personas.zone_of(form.character), timezone.now())


def _arrange(form: Form) -> str:
    if form["do"] == "zone":
        presence.set_zone(form.character, form["zone"])
        return "/events/"
    return str(service.create(form.person, form["title"], _starts(form), form["text"], private="private" in form).path)


@with_form(_arrange)
def index(request: HttpRequest) -> HttpResponse:
    visitor, past = visitor_of(request), request.GET.get("show") == "past"
    events = leaf(request, partial(leaf_of, (service.past if past else service.upcoming)(visitor)))
    context = {"leaf": events, "past": past, "signed": service.signed_up_for(visitor, events.rows)}
    return show(request, "calendar/index.html", context)


def _as_typed(occasion: Occasion, zone: str) -> str:
    return f"{occasion.starts.astimezone(ZoneInfo(zone)):%Y-%m-%d %H:%M}"


def _attend(form: Form, number: int) -> str:
    occasion = found(service.find(form.person, number))
    if form["do"] == "signup":
        service.sign_up(form.person, occasion)
    elif form["do"] == "withdraw":
        service.withdraw(form.person, occasion)
    elif form["do"] == "cancel":
        service.change(form.person, occasion, cancelled=True)
    else:
        moved = (
            {} if form["when"] == _as_typed(occasion, personas.zone_of(form.character)) else {"starts": _starts(form)}
        )
        service.change(
            form.person, occasion, title=form["title"], text=form["text"], private="private" in form, **moved
        )
    return str(occasion.path)


@with_form(_attend)
def read(request: HttpRequest, number: int) -> HttpResponse:
    visitor = visitor_of(request)
    occasion = found(service.find(visitor, number))
    guests = service.guests(visitor, occasion)
    if visitor and visitor.id in guests:
        ask_game(lambda: service.mark_read(request.user.own_character, occasion))
    context = {"event": occasion, "guests": guests, "names": list(guests.values())}
    context |= {"when": _as_typed(occasion, zone_of(request)), "may_change": service.may_change(visitor, occasion)}
    return show(request, "calendar/event.html", context)


def _site(request: HttpRequest) -> str:
    return str(request.build_absolute_uri("/")).removesuffix("/")


@page_view
def everything(request: HttpRequest) -> HttpResponse:
    return HttpResponse(feed.public_feed(_site(request)), _ICALENDAR)


@page_view
def download(request: HttpRequest, number: int) -> HttpResponse:
    return HttpResponse(feed.feed([found(service.find(visitor_of(request), number))], _site(request)), _ICALENDAR)
