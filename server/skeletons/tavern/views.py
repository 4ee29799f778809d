from django.http import HttpRequest, HttpResponse

from web.site.layout import page_view, show

from . import service


@page_view
def index(request: HttpRequest) -> HttpResponse:
    return show(request, "tavern/index.html", {"rumors": service.latest()})
