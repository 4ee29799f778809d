"""A sheet as a list of figures, for a form to show and for experience to raise."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from world.core.errors import Refused
from world.core.page import Page, Table, Text
from world.core.words import capitalized
from world.engine.shapes import misfit

Amount = Annotated[int, Meta(ge=0, le=9999)]


class Blank(Struct, frozen=True):
    """One thing on a sheet that can be filled in."""

    name: str
    """As `SheetRules.edit` takes it."""
    kind: str
    """Such as "skill". Like kinds are shown together, and the table `experience` prices them."""
    value: int | str
    choices: Sequence[str] = ()
    """For a value that is text."""
    key: str = ""
    """What it is stored under, if a game can rename it."""
    weight: int = 1
    """Its price is multiplied by this."""
    most: int | None = None
    """A limit of its own, whatever the table allows."""
    on_or_off: bool = False
    staff_only: bool = False
    """Whether only staff and experience change it."""

    @property
    def id(self) -> str:
        return self.key or self.name.lower()


class Price(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    cost: Amount = 0
    per_level: Amount = 0
    """Times the new figure, on top of `cost`."""
    step: Annotated[int, Meta(ge=1, le=99)] = 1
    most: Amount = 99


def read_price(name: str, fields: Mapping[str, Any]) -> Price:
    if mistake := misfit(dict(fields), Price, ""):
        raise Refused(capitalized(mistake))
    price = msgspec.convert(fields, Price, strict=False)
    if not (price.cost or price.per_level):
        raise Refused("It needs a cost or a per_level above 0. To take it off sale, write hidden = true.")
    return price


class Offer(Struct, frozen=True):
    blank: Blank
    value: int
    """What it would become."""
    cost: int


def price_of(prices: Mapping[str, Price], blank: Blank) -> Price | None:
    """An entry for the figure itself comes before that for its kind."""
    found = (prices[name] for name in (blank.id, blank.name.lower(), blank.kind) if name in prices)
    return next(found, None) if isinstance(blank.value, int) else None


def offer(price: Price, blank: Blank) -> Offer:
    most = price.most if blank.most is None else min(price.most, blank.most)
    value = min(int(blank.value) + price.step, most)
    if value <= int(blank.value):
        raise Refused(f"{blank.name} is {blank.value}, and experience raises it to {most} at most. Type +xp/costs.")
    return Offer(blank, value, max(1, (price.cost + price.per_level * value) * blank.weight))


def news_page(key: str, prices: Mapping[str, Price], notes: str) -> Page:
    def in_words(price: Price) -> str:
        parts = [str(price.cost)] * bool(price.cost) + [f"{price.per_level} x the new figure"] * bool(price.per_level)
        return " + ".join(parts)

    rows = [(name, in_words(price), str(price.step), str(price.most)) for name, price in prices.items()]
    advice = "Type +xp for your experience, +xp/costs for your own prices, and +xp/spend <name> to buy one step."
    return Page(
        f"Experience: {key}", [Table(("To raise", "Costs", "Step", "Up to"), rows), Text(f"{notes} {advice}".strip())]
    )
