"""Characters' pages. A stranger sees a name, and what its owner has made public."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse

from web.fights.billing import bill_of
from web.site.forms import Form, found, leaf, signed_in, with_form
from web.site.layout import page_view, show
from web.site.visitor import visitor_of
from world.core.errors import Refused
from world.core.pacing import ask_game
from world.core.person import Person
from world.fights import history
from world.people import finding, pictures, profiles, service
from world.scenes import listing

MOST_LISTED = 10
_BLANK_FIELDS = 2


@page_view
def cast(request: HttpRequest) -> HttpResponse:
    start = request.GET.get("q", "").strip().replace("\0", "")
    names = leaf(request, partial(profiles.cast_list, start))
    pictured = profiles.pictured(visitor_of(request), [each for each, _ in names.rows])
    return show(request, "people/cast.html", {"leaf": names, "pictured": pictured, "start": start})


def _named(name: str) -> Any:
    return found(finding.called(name) if name.isprintable() else None)


def _take_down(form: Form, name: str) -> str:
    profiles.remove(form.character, _named(name), form["part"])
    return profiles.address(name)


@with_form(_take_down)
def page(request: HttpRequest, name: str) -> HttpResponse:
    visitor = visitor_of(request)
    who = ask_game(lambda: profiles.dossier(visitor, _named(name)))
    context = {
        "who": who,
        "scenes": listing.shared_with(who.id, MOST_LISTED),
        "bills": [bill_of(record) for record in history.public_fights_of(who.id)[:MOST_LISTED]],
    }
    return show(request, "people/character.html", context)


@page_view
def picture(request: HttpRequest, name: str) -> HttpResponse:
    image = found(pictures.picture(visitor_of(request), ask_game(lambda: _named(name).id)))
    return HttpResponse(image, pictures.CONTENT_TYPE)


def _rows(form: Any) -> list[tuple[str, str, bool]]:
    places = [place for place in range(service.MOST_FIELDS + _BLANK_FIELDS) if f"name{place}" in form]
    return [(form[f"name{at}"], form.get(f"text{at}", ""), f"public{at}" in form) for at in places]


def _save(form: Form) -> None:
    if form["do"] == "relate":
        profiles.relate(form.character, finding.player(form.character, form["other"]), form["text"])
    else:
        profiles.rewrite(form.character, _rows(form), [part for part in profiles.PARTS if part in form])


def _edit(form: Form, request: HttpRequest) -> str:
    if form["do"] != "picture":
        ask_game(_save, form)
    elif upload := request.FILES.get("picture"):
        pictures.UPLOADS.spend(form.person)
        ask_game(pictures.store, form.person, pictures.redrawn(upload, upload.size))
    else:
        raise Refused("Choose a picture's file first.")
    return "/profile/?saved=1"


def _own(account: Any, visitor: Person) -> tuple[profiles.Dossier, dict[str, tuple[str, bool]]]:
    return profiles.dossier(visitor, account.own_character), profiles.publicity(account.own_character)


@with_form(_edit, in_thread=True)
@signed_in
def edit(request: HttpRequest, visitor: Person) -> HttpResponse:
    who, publicity = ask_game(_own, request.user, visitor)
    if rows := _rows(request.POST):
        parts = [(part, part in request.POST) for part in profiles.PARTS]
    else:
        parts = [publicity[part] for part in profiles.PARTS]
        rows = [(name, text, publicity[service.field_key(name)][1]) for name, text in who.fields]
        rows += [("", "", False)] * _BLANK_FIELDS
    context = {"who": who, "rows": rows, "parts": parts, "megabytes": pictures.MOST_BYTES // 10**6}
    return show(request, "people/edit.html", context)
