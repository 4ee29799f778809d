"""Signing in and out. Passwords go through the same gate as telnet's, with the same limits and bans."""

from django import forms
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from web.site.layout import show
from web.site.visitor import address_of, visitor_of
from world.core.errors import Refused
from world.core.pacing import ask_game
from world.logins import browser, gate, players
from world.present import welcome


class _Credentials(forms.Form):
    name = forms.CharField(max_length=players.LONGEST_PASSWORD)
    password = forms.CharField(max_length=players.LONGEST_PASSWORD, strip=False)


def _destination(request: HttpRequest) -> str:
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and wanted.isprintable() and url_has_allowed_host_and_scheme(wanted, None)
    return str(wanted) if is_ours else "/"


def _enter(request: HttpRequest) -> None:
    form = _Credentials(request.POST)
    if not form.is_valid():
        raise Refused(f"Give both a name and a password, of at most {players.LONGEST_PASSWORD} characters.")
    name, password = form.cleaned_data["name"], form.cleaned_data["password"]
    browser.sign_in(request, ask_game(gate.authenticate, name, password, address_of(request), "choose Play"))


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def sign_in(request: HttpRequest) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        try:
            _enter(request)
        except Refused as refused:
            refusal = str(refused)
    if not refusal and visitor_of(request):
        return HttpResponseRedirect(_destination(request))
    context = {"refusal": refusal, "name": request.POST.get("name", ""), "registration": settings.SKIRMUSH.registration}
    return show(request, "login", context)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    ask_game(lambda: welcome.sign_out(browser.tabs_behind(request), "You signed out on the website."))
    return HttpResponseRedirect("/")


def despite_its_age(request: HttpRequest) -> HttpResponse | None:
    """Each sign-in outdates the forms that are open, lest one act as the wrong character. These two act as nobody."""
    view = getattr(request.resolver_match, "func", None)
    ours = (f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS)
    return view(request) if view in (sign_in, sign_out) and request.headers.get("Origin") in ours else None
