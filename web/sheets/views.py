"""A character's own sheet. No address names a character, so there is no asking for someone else's."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from msgspec.structs import astuple

from web.sheets.rules import ruleset_or_404, topic_addresses
from web.site.blocks import Typesetter
from web.site.layout import page_of, page_view, show
from web.site.visitor import visitor_of
from world.core.pacing import ask_game
from world.engine.ruleset import AnyRuleset
from world.engine.view import Gauge
from world.fights import seats
from world.present import sheets
from world.sheets import experience, library
from world.sheets.models import LedgerEntry
from world.sheets.profiles import Profile

ENTRIES_A_PAGE = 20


def _profile(account: Any, ruleset: AnyRuleset | None) -> Profile:
    character = account.own_character
    own: Profile = character.profile(ruleset or character.ruleset_here())
    return own


@page_view
def own_sheet(request: HttpRequest, key: str = "") -> HttpResponse:
    chosen, visitor = ruleset_or_404(key) if key else None, visitor_of(request)
    if visitor is None:
        return redirect_to_login(request.path)
    own = ask_game(_profile, request.user, chosen)
    fight = seats.fight_of(visitor.id)
    fight_id = fight.pk if fight and fight.ruleset == own.ruleset.key else None
    mock = bool(fight and fight_id and fight.mock)
    ledger = LedgerEntry.objects.filter(character_id=visitor.id, ruleset__in=(own.ruleset.key, "")).order_by("-pk")
    entries = page_of(request, ledger, ENTRIES_A_PAGE)
    html = Typesetter(topic_addresses(own.ruleset), level=3).html
    described = sheets.sheet_page(own).blocks
    gear = own.ruleset.sheets.describe_gear(own.tables, own.sheet)
    context = {
        "ruleset": own.ruleset,
        "keys": list(library.rulesets()),
        "health": Gauge(*astuple(own.health)),
        "fight_id": fight_id,
        "mock": mock,
        "experience": experience.balance(visitor.id),
        "sheet": html(described),
        "wounds": html(sheets.health_page(own, fight_id, mock=mock).blocks),
        "gear": html([block for block in gear if block not in described]),
        "ledger": html(sheets.ledger_page("", list(entries), "").blocks),
        "entries": entries,
    }
    return show(request, "sheet", context)
