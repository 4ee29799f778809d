"""The list of scenes, and one scene to read and to play."""

import secrets
from contextlib import suppress
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from typeclasses import turns
from web.scenes import playing
from web.site.blocks import Typesetter
from web.site.forms import Form, found, leaf, with_form
from web.site.layout import page_view, show
from web.site.visitor import visitor_of
from world.core.errors import Refused
from world.core.leaves import Leaf
from world.core.matching import is_number
from world.core.pacing import ask_game, slow_reading_for_page
from world.core.page import Page, Text
from world.core.person import Person
from world.core.saving import NotSaved
from world.scenes import listing, members, queries, reading
from world.scenes.exports import FORMATS
from world.scenes.models import Scene

_MOST_FRESH_LINES = 5 * queries.LINES_A_PAGE


def reader_of(request: HttpRequest) -> list[int]:
    visitor = visitor_of(request)
    return [visitor.id] if visitor else []


def _begin(form: Form) -> str:
    pace = Scene.Pace.SLOW if "slow" in form else Scene.Pace.LIVE
    return f"{members.new(form.character, form['title'], is_open='open' in form, pace=pace).path}about/"


def _moves(visitor: Person, rows: list[listing.Listed]) -> list[int]:
    own = (row.scene for row in rows if row.role == "member" and row.scene.goes_on)
    return [scene.pk for scene in own if turns.awaits(scene.room_id, visitor.id)]


@with_form(_begin)
def index(request: HttpRequest) -> HttpResponse:
    reader, visitor = reader_of(request), visitor_of(request)
    sought = listing.Sought(*(request.GET.get(name, "")[:200].strip() for name in ("q", "character", "tag", "plot")))
    fetch = (
        partial(slow_reading_for_page, listing.search, reader, sought)
        if any(sought)
        else partial(listing.scenes, reader)
    )
    try:
        scenes = leaf(request, fetch)
    except Refused as refusal:
        scenes, request.refusal = Leaf([]), str(refusal)
    moves = ask_game(_moves, visitor, scenes.rows) if visitor else []
    return show(
        request,
        "scenes",
        {"leaf": scenes, "scenes": scenes.rows, "sought": sought, "searched": any(sought), "moves": moves},
    )


def _play(form: Form, number: int) -> str:
    scene = found(queries.scene_for([form.person.id], number))
    if form["do"] == "join":
        members.join(form.character, scene)
    else:
        playing.play(form, scene)
    return str(scene.path)


def _whole_number(request: HttpRequest, name: str) -> int | None:
    typed = request.GET.get(name, "")
    return min(int(typed), queries.LARGEST_ID) if is_number(typed) and typed.isascii() and int(typed) >= 0 else None


def _lines(request: HttpRequest, scene: Scene, unread: int | None, *, story: bool) -> dict[str, Any]:
    """It opens at the first unread line, and otherwise at the end of a scene that is going on."""
    after, oldest = _whole_number(request, "after"), _whole_number(request, "from") or 0
    if after is not None:  # The page's script asks for what it lacks.
        replaces = _whole_number(request, "revision") != scene.revision
        fresh = queries.lines_of(scene, story=story).filter(number__gte=oldest if replaces else after + 1)
        return {"lines": list(fresh[:_MOST_FRESH_LINES]), "replaces": replaces, "at_end": True}
    line = _whole_number(request, "line") or unread or (queries.LARGEST_ID if scene.goes_on else 0)
    wanted = request.GET.get("page") or (queries.page_of_line(scene, line, story=story) if line else 1)
    page = queries.lines_page(scene, wanted, story=story)
    return {"lines": list(page), "page": page, "at_end": not page.has_next()}


def _reply(reply: str | Page) -> str:
    return Typesetter(level=3).html([Text(reply.title), *reply.blocks] if isinstance(reply, Page) else [Text(reply)])


def _scene_page(request: HttpRequest, number: int, **more: Any) -> HttpResponse:
    visitor, story = visitor_of(request), request.GET.get("view") == "story"
    scene = found(queries.scene_for(reader_of(request), number))
    # First, so that a line which comes meanwhile leaves the page out of date, and not short.
    vantage = ask_game(lambda: playing.vantage_of(request.user.own_character, visitor, scene)) if visitor else None
    scene.refresh_from_db(fields=["revision", "last_line"])
    part = visitor and queries.part_of(visitor.id, scene.pk)
    unread = reading.first_unread(part) if part and part.read_to < scene.last_line else None
    context = _lines(request, scene, unread if part and part.member else None, story=story)
    numbers = [line.number for line in context["lines"]]
    if visitor and part and numbers and part.read_to < numbers[-1] and not story:
        context["receipt"] = playing.receipt_for(visitor, scene, numbers[0], numbers[-1])
    context |= {
        "scene": scene,
        "cast": queries.cast(scene),
        "formats": FORMATS.items(),
        "story": story,
        "part": part,
        "unread": "page" in context and unread,
        "first": numbers[0] if numbers else 0,
        "last": numbers[-1] if numbers else 0,
        "vantage": vantage,
        "plays": vantage and not vantage.barrier,
        "replies": vantage and [*map(_reply, vantage.replies)],
        "once": secrets.token_hex(8),
        "trouble": vars(request).pop("refusal", ""),
    }
    return show(request, "scene", context | more, inbox="page" in context)


_with_forms = with_form(_play)(_scene_page)


def read(request: HttpRequest, number: int) -> HttpResponse:
    if request.POST.get("do") != "preview" or not (visitor := visitor_of(request)):
        return _with_forms(request, number=number)
    try:
        seen = ask_game(lambda: playing.preview(request.user.own_character, Form(request, visitor)))
    except Refused as refusal:
        seen = str(refusal)
    return _scene_page(request, number, preview=seen)


@page_view
def confirm(request: HttpRequest, number: int) -> HttpResponse:
    """An image after a page's lines asks for this, so it needs no script."""
    if visitor_of(request):
        with suppress(NotSaved):
            ask_game(lambda: playing.confirm(request.user.own_character, request.GET.get("lines", "")))
    return HttpResponse('<svg xmlns="http://www.w3.org/2000/svg"/>', "image/svg+xml")


@page_view
def download(request: HttpRequest, number: int, extension: str) -> HttpResponse:
    scene = found(queries.scene_for(reader_of(request), number))
    chosen = next((each for each in FORMATS.values() if each.extension == extension), None)
    if chosen is None:
        raise Http404
    saved_as = content_disposition_header(True, f"scene-{scene.pk}.{extension}")
    text = chosen.write(scene, story=request.GET.get("view") == "story")
    return HttpResponse(text, chosen.content_type, headers={"Content-Disposition": saved_as})
