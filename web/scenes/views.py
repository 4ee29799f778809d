"""Scene logs: the shared ones, and the visitor's own."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from web.site.layout import page_view, show
from web.site.visitor import visitor_of
from world.scenes import queries
from world.scenes.exports import FORMATS
from world.scenes.models import Scene


def reader_of(request: HttpRequest) -> list[int]:
    visitor = visitor_of(request)
    return [visitor.id] if visitor else []


def _scene_or_404(request: HttpRequest, number: int) -> Scene:
    scene = queries.scene_for(reader_of(request), number)
    if scene is None:
        raise Http404
    return scene


@page_view
def index(request: HttpRequest) -> HttpResponse:
    return show(request, "scenes", {"scenes": queries.scenes_page(reader_of(request), request.GET.get("page"))})


@page_view
def read(request: HttpRequest, number: int) -> HttpResponse:
    scene = _scene_or_404(request, number)
    lines = queries.lines_page(scene, request.GET.get("page"))
    context = {"scene": scene, "cast": queries.cast(scene), "lines": lines, "formats": FORMATS.items()}
    return show(request, "scene", context)


@page_view
def download(request: HttpRequest, number: int, extension: str) -> HttpResponse:
    scene = _scene_or_404(request, number)
    chosen = next((each for each in FORMATS.values() if each.extension == extension), None)
    if chosen is None:
        raise Http404
    saved_as = content_disposition_header(True, f"scene-{scene.pk}.{extension}")
    return HttpResponse(chosen.write(scene), chosen.content_type, headers={"Content-Disposition": saved_as})
