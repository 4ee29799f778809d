"""A page with forms. What a form does is a service's business, on the game's thread."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods

from web.site.layout import cannot_show, show
from web.site.visitor import visitor_of
from world.core.allowance import charged_to
from world.core.errors import Refused
from world.core.leaves import LAST_PAGE, Leaf
from world.core.matching import is_number
from world.core.pacing import ask_game
from world.core.person import Person

View = Callable[..., HttpResponse]
REFUSED = 422


class Form(dict[str, str]):
    """What was sent, and by whom. A field that was left out is empty."""

    def __init__(self, request: HttpRequest, person: Person) -> None:
        super().__init__({name: value.replace("\r\n", "\n") for name, value in request.POST.items()})
        self.person, self._account = person, request.user

    def __missing__(self, name: str) -> str:
        return ""

    @property
    def character(self) -> Any:
        return self._account.own_character


def _charged(form: Form, act: Callable[[], str]) -> str:
    with charged_to(form.character):
        return act()


def with_form(submit: Callable[..., str], *, in_thread: bool = False) -> Callable[[View], View]:
    """`submit` takes the Form and the address's parts, and gives the address to go to next.

    When it refuses, the view is drawn again with `request.refusal`, and its fields are filled from `request.POST`.
    With `in_thread` it stays in the page's thread, and also takes the request.
    """

    def decorate(view: View) -> View:
        @require_http_methods(["GET", "HEAD", "POST"])
        @wraps(view)
        def page(request: HttpRequest, **parts: Any) -> HttpResponse:
            if request.method == "POST":
                if (visitor := visitor_of(request)) is None:
                    advice = "You are signed out, so nothing was sent. Sign in and try again."
                    return show(request, "error", {"title": "Not signed in", "advice": advice}, status=403)
                form = Form(request, visitor)
                act = partial(submit, form, **parts)
                try:
                    return HttpResponseRedirect(act(request=request) if in_thread else ask_game(_charged, form, act))
                except Refused as refusal:
                    request.refusal = str(refusal)
            try:
                response = view(request, **parts)
            except Refused as refusal:
                return cannot_show(request, refusal)
            if request.method == "POST" and response.status_code == 200:
                response.status_code = REFUSED
            return response

        return page

    return decorate


def signed_in(view: View) -> View:
    """The view also takes the visitor. A stranger is asked to sign in, whether or not there is such a page."""

    @wraps(view)
    def page(request: HttpRequest, **parts: Any) -> HttpResponse:
        visitor = visitor_of(request)
        return view(request, visitor, **parts) if visitor else redirect_to_login(request.get_full_path())

    return page


def found(thing: Any) -> Any:
    if thing is None:
        raise Http404
    return thing


def leaf(request: HttpRequest, fetch: Callable[[int], Leaf]) -> Leaf:
    """A page number that is no number, or past the end, gives the first page."""
    typed = request.GET.get("page", "")
    if is_number(typed) and typed.isascii() and 1 < int(typed) <= LAST_PAGE:
        with suppress(Refused):
            return fetch(int(typed))
    return fetch(1)
