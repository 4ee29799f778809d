"""What waits for the visitor."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from web.site.layout import page_view, show
from web.site.visitor import visitor_of


@page_view
def waiting(request: HttpRequest) -> HttpResponse:
    return show(request, "inbox", {}) if visitor_of(request) else redirect_to_login(request.path)
