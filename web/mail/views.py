"""The visitor's letters."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse

from web.site.forms import Form, found, leaf, signed_in, with_form
from web.site.layout import show
from world.core.leaves import leaf_of
from world.core.pacing import ask_game
from world.core.person import Person
from world.mail import service
from world.people import finding
from world.present.speech import as_plain, from_form


def _send(form: Form) -> str:
    people = finding.players(form.character, form["to"])
    service.send(form.character, people, form["subject"], from_form(form["text"]))
    return "/mail/?sent=1"


def _heads(account: Any) -> list[dict[str, Any]]:
    letters = reversed(service.letters(account.own_character))
    return [
        {name: getattr(each, name) for name in ("pk", "subject", "sender_name", "sent", "read")} for each in letters
    ]


@with_form(_send)
@signed_in
def index(request: HttpRequest, visitor: Person) -> HttpResponse:
    letters = leaf(request, partial(leaf_of, ask_game(_heads, request.user)))
    return show(request, "mail/index.html", {"leaf": letters, "to": request.GET.get("to", "")})


def _letter(reader: Any, number: int) -> Any:
    return found(service.with_id(reader, number))


def _answer(form: Form, number: int) -> str:
    letter = _letter(form.character, number)
    if form["do"] == "delete":
        service.delete(form.character, [letter])
        return "/mail/"
    service.reply(form.character, letter, from_form(form["text"]))
    return "/mail/?sent=1"


def _opened(account: Any, number: int) -> dict[str, Any]:
    letter = _letter(account.own_character, number)
    service.mark_read(account.own_character, letter)
    return {"subject": letter.subject, "sender": letter.sender_name, "sent": letter.sent, "body": letter.body}


@with_form(_answer)
@signed_in
def read(request: HttpRequest, visitor: Person, number: int) -> HttpResponse:
    letter = ask_game(_opened, request.user, number)
    return show(request, "mail/letter.html", letter | {"body": as_plain(letter["body"])})
