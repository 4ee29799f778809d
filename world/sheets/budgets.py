"""A sheet against its budget. What experience bought is outside it."""

from contextlib import suppress
from typing import Any

from world.core.errors import Refused
from world.engine.growth import Blank
from world.sheets.profiles import Profile


def blanks(own: Profile, sheet: Any = None) -> dict[str, Blank]:
    return {blank.id: blank for blank in own.ruleset.sheets.blanks(own.tables, own.sheet if sheet is None else sheet)}


def shifted(own: Profile, sheet: Any, figure: str, by: int) -> Any:
    """Staff or new tables may since have removed the figure, or set it too low to lower. It then stays as it is."""
    if blank := blanks(own, sheet).get(figure):
        with suppress(Refused):
            return own.ruleset.sheets.edit(own.tables, sheet, blank.name, str(int(blank.value) + by), staff=True)[0]
    return sheet


def as_built(own: Profile, sheet: Any) -> Any:
    for figure, raised in own.row.bought.items():
        sheet = shifted(own, sheet, figure, -raised)
    return sheet


def faults(own: Profile, sheet: Any) -> list[str]:
    return own.ruleset.sheets.faults(own.tables, as_built(own, sheet))


def outstanding(own: Profile) -> list[str]:
    """What stands between a sheet and its submission."""
    return faults(own, own.sheet) + own.ruleset.sheets.unfinished(own.tables, as_built(own, own.sheet))


def account(own: Profile) -> str:
    return own.ruleset.sheets.account(own.tables, as_built(own, own.sheet))


def require_purchases_kept(own: Profile, sheet: Any) -> None:
    """Otherwise one could buy a figure's cheap steps, and then build up underneath them."""
    before, after = (blanks(own, each) for each in (own.sheet, sheet)) if own.row.bought else ({}, {})
    for figure in own.row.bought.keys() & before.keys():
        if figure not in after or before[figure].value != after[figure].value:
            name = before[figure].name
            raise Refused(
                f"You have raised {name} with experience, so it must stay {before[figure].value}. "
                f"Type +xp/spend {name} to raise it, or ask staff to reverse the purchase."
            )
