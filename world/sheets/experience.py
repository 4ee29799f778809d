"""Experience: one pool for a character, spent on any of their sheets. The ledger is its only record."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db.models import Sum

from world.audit import service as audit
from world.core.errors import Refused
from world.core.matching import match, same_name
from world.core.person import Person
from world.core.ranks import require_staff
from world.core.saving import saving
from world.core.words import listed
from world.engine import growth
from world.engine.growth import Blank, Offer
from world.people import alts
from world.people.finding import by_ids
from world.present import markup
from world.sheets import budgets, editing, library
from world.sheets.models import LedgerEntry
from world.sheets.profiles import Profile, profile


def entries(character_id: int) -> Any:
    """The newest first."""
    return LedgerEntry.objects.filter(character_id=character_id).exclude(experience=0).order_by("-pk")


def balance(character_id: int) -> int:
    return int(entries(character_id).filter(reversed_by="").aggregate(total=Sum("experience"))["total"] or 0)


def write(person: Person, amount: int, by: str, reason: str, ruleset: str = "", **more: Any) -> LedgerEntry:
    nothing_else = {"version": 0, "health": 0, "points": 0, "before_since": 0}
    whose = {"character_id": person.id, "name": person.name, "ruleset": ruleset, "at": time.time()}
    entry: LedgerEntry = LedgerEntry.objects.create(
        experience=amount, by=by, reason=reason, **whose, **nothing_else, **more
    )
    return entry


def tell(person: Person, text: str) -> None:
    for character in by_ids([person.id]):
        character.msg(markup.literal(f"{text} You have {balance(person.id)}; type +xp/costs to spend it."))


def award(by: Person, people: Sequence[Person], amount: int, reason: str) -> None:
    """To all of them, or to none. A minus takes away."""
    require_staff(by.staff)
    if not amount:
        raise Refused("An award of 0 changes nothing. Give a number such as 3, or -3 to take some away.")
    for person in people:
        alts.require_not_own(by, person.id, "make that award")
        if (held := balance(person.id)) + amount < 0:
            raise Refused(f"{person.name} has only {held} experience. Nothing was changed.")
    with saving():
        for person in people:
            write(person, amount, by.name, reason)
    audit.record(by.name, f"awarded {amount} experience to {listed(person.name for person in people)}")
    deed = f"awards you {amount}" if amount > 0 else f"takes away {-amount}"
    for person in people:
        tell(person, f"{by.name} {deed} experience{f' ({reason})' if reason else ''}.")


def _for_sale(own: Profile) -> dict[str, tuple[growth.Price, Blank]]:
    prices = library.lore(own.ruleset).prices
    priced = {b.name: (price, b) for b in budgets.blanks(own).values() if (price := growth.price_of(prices, b))}
    if not priced:
        raise Refused(
            f"The {own.ruleset.key} rules give no experience costs, so nothing can be bought under them. "
            "Type +request <title>=<text> to ask staff to change your sheet."
        )
    return priced


def offers(own: Profile) -> list[Offer]:
    found = []
    for price, blank in _for_sale(own).values():
        with suppress(Refused):
            found.append(growth.offer(price, blank))
    return found


def _named(own: Profile, typed: str, for_sale: Sequence[str]) -> str:
    """The rules' own short forms, such as dex and kf, count too."""
    with suppress(Refused):
        if (term := own.ruleset.sheets.stat(own.tables, own.sheet, typed)).name in for_sale and not same_name(
            typed, for_sale
        ):
            return term.name
    return match(typed, for_sale, "figure for sale", "Type +xp/costs for the list.")


def spend(own: Profile, typed: str) -> Offer:
    """One step. `own` is the buyer's, out of any fight."""
    for_sale = _for_sale(own)
    offer = growth.offer(*for_sale[_named(own, typed, list(for_sale))])
    blank, held = offer.blank, balance(own.person.id)
    if offer.cost > held:
        raise Refused(f"{blank.name} {offer.value} costs {offer.cost} experience, and you have {held}. Type +xp/costs.")
    sheet, _ = own.ruleset.sheets.edit(own.tables, own.sheet, blank.name, str(offer.value), staff=True)
    editing.require_no_healing(own, sheet)
    raised, reason = offer.value - int(blank.value), f"{blank.name} from {blank.value} to {offer.value}"
    with saving():
        _store(own, sheet, blank.id, raised)
        write(own.person, -offer.cost, own.person.name, reason, own.ruleset.key, figure=blank.id, raised=raised)
    return offer


def _store(own: Profile, sheet: Any, figure: str, raised: int) -> None:
    bought = own.row.bought | {figure: own.row.bought.get(figure, 0) + raised}
    own.sheet, own.row.bought = sheet, {name: amount for name, amount in bought.items() if amount > 0}
    own.save(own.vitals)


def reverse(entry: LedgerEntry, person: Person, by: str) -> None:
    """A purchase is refunded. Its figure goes down again, unless staff have since given a template."""
    if (held := balance(person.id)) < entry.experience:
        raise Refused(f"{person.name} has only {held} left. Reverse a purchase first; +xp {person.name} lists them.")
    later = entries(person.id).filter(ruleset=entry.ruleset, figure=entry.figure, reversed_by="", pk__gt=entry.pk)
    if entry.figure and (newest := later.first()):
        raise Refused(f"{person.name} has raised that again since. Reverse entry {newest.pk} first.")
    with saving():
        own = profile(person, library.stored_ruleset(entry.ruleset)) if entry.figure else None
        if own and entry.figure in own.row.bought:
            _store(own, budgets.shifted(own, own.sheet, entry.figure, -entry.raised), entry.figure, -entry.raised)
        LedgerEntry.objects.filter(pk=entry.pk).update(reversed_by=by)
