"""Building a character in a form, from description to submission."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from web.site.forms import Form, found, signed_in, with_form
from web.site.layout import show
from web.site.visitor import visitor_of
from world.core.pacing import ask_game
from world.core.person import Person
from world.engine.ruleset import AnyRuleset
from world.fights import characters
from world.people import profiles
from world.sheets import approval, arrival, editing, examples, library, worksheet
from world.sheets.profiles import Profile, profile


def _ruleset(key: str) -> AnyRuleset:
    ruleset: AnyRuleset = found(library.rulesets().get(key)) if key else library.default_ruleset()
    return ruleset


def _changed(sent: Mapping[str, str]) -> dict[str, str]:
    """Each field comes with the value that it was shown with. A box that is not ticked is not sent."""
    shown = {name.removeprefix("was:"): value for name, value in sent.items() if name.startswith("was:")}
    now = {figure: sent.get(f"is:{figure}", "0").strip() or "0" for figure in shown}
    return {figure: value for figure, value in now.items() if value != shown[figure]}


def _save(form: Form, key: str = "") -> str:
    ruleset, player = _ruleset(key), form.person._replace(staff=False)

    def own() -> Profile:
        return characters.to_change(player, player, ruleset, "change the sheet")

    if "description" in form:
        profiles.set_description(form.character, form["description"])
    if "background" in form:
        profiles.set_background(form.character, form["background"])
    if form["do"] == "template":
        editing.take_template(own(), form["template"], player)
    elif (changed := _changed(form)) or form["typed"].strip():
        worksheet.fill_in(own(), changed, form["typed"])
    if form["do"] == "submit":
        approval.submit(profile(form.person, ruleset))
    form.character.send_vitals()
    return f"/build/{ruleset.key}/?saved=1"


def _own_words(account: Any, visitor: Person, ruleset: AnyRuleset) -> dict[str, Any]:
    character = account.own_character
    written = {"description": profiles.description(character), "background": profiles.background(visitor, visitor.id)}
    return written | {"tasks": arrival.tasks(character, ruleset)}


@with_form(_save)
@signed_in
def build(request: HttpRequest, visitor: Person, key: str = "") -> HttpResponse:
    ruleset, sent = _ruleset(key), request.POST
    own, changed = profile(visitor, ruleset), _changed(sent)
    blanks = worksheet.blanks(own)
    kinds = list(dict.fromkeys(blank.kind for blank in blanks))
    groups = [
        (kind, [(blank, changed.get(blank.id, str(blank.value))) for blank in alike])
        for kind, alike in groupby(sorted(blanks, key=lambda blank: kinds.index(blank.kind)), lambda blank: blank.kind)
    ]
    context = {
        "ruleset": ruleset,
        "keys": list(library.rulesets()),
        "groups": groups,
        "by_hand": set(kinds) <= {worksheet.GEAR},
        "templates": list(examples.for_players(ruleset)),
        "status": own.row.status,
        "reckoning": worksheet.reckon(own, changed, sent.get("typed", "")),
    }
    return show(request, "sheets/build.html", context | ask_game(_own_words, request.user, visitor, ruleset))


@require_POST
def reckon(request: HttpRequest, key: str) -> HttpResponse:
    """The budget as the form stands, for its script."""
    own = profile(found(visitor_of(request)), _ruleset(key))
    return JsonResponse(worksheet.reckon(own, _changed(request.POST), request.POST.get("typed", ""))._asdict())
