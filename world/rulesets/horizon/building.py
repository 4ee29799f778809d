"""Making a character: the fields of a sheet, and a player's budget."""

import re
from collections.abc import Collection
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import candidates, fold, match, number
from world.core.words import counted, listed, quoted
from world.engine.growth import Blank
from world.engine.hiding import offered
from world.engine.sheet_rules import STAFF_LIMIT
from world.kit.fields import is_on as is_on
from world.kit.skills import by_name, called
from world.rulesets.horizon.tables import DAMAGE_TYPES, MOST_CR, MOST_HP, MOST_SPEED, STATS, Sheet, Tables, type_named

ARRAY = (3, 2, 1, 0)
ARRAY_WORDS = listed(f"{value:+}" for value in ARRAY)
LOWEST_STAT = -5
MASTERIES, SKILLS, ITEMS = 1, 2, 2
FIGURES = {
    "level": (1, STAFF_LIMIT),
    "bonus": (-STAFF_LIMIT, STAFF_LIMIT),
    "hp": (0, MOST_HP),
    "defense": (0, STAFF_LIMIT),
    "speed": (0, MOST_SPEED),
}
_TYPE_LISTS = ("resist", "immune", "vulnerable")
STAFF_FIELDS = (*FIGURES, "cr", "wounds", "natural", "abilities", *_TYPE_LISTS)
LABELS = {"hp": "HP", "cr": "CR", "bonus": "Attack bonus"}


def _lists(tables: Tables, sheet: Sheet) -> dict[str, dict[str, str]]:
    """The fields that hold several names, with the keys that each can hold by what is typed."""
    known: dict[str, Collection[str]] = {
        "mastery": [*tables.groups, *sheet.mastery],
        "natural": offered(tables.natural_weapons, *sheet.natural),
        **{
            f: offered(getattr(tables, f), *getattr(sheet, f)) for f in ("skills", "inscriptions", "items", "abilities")
        },
        **dict.fromkeys(_TYPE_LISTS, DAMAGE_TYPES),
    }
    return {field: by_name(tables.skills if field == "skills" else {}, keys) for field, keys in known.items()}


def _read_list(tables: Tables, sheet: Sheet, field: str, typed: str) -> tuple[str, ...]:
    """Names parted by + or 'and', or by spaces where that is plain."""
    if fold(typed) == "none":
        return ()
    known = _lists(tables, sheet)[field]
    names = []
    for part in re.split(r"[+,]| and ", fold(typed)):
        for word in [part] if candidates(part, known) else part.split() or [""]:
            if field in _TYPE_LISTS and word.strip():
                names.append(type_named(word))
                continue
            weapon = tables.weapons.get(word.strip()) if field == "mastery" else None
            names.append(known[match(weapon.group if weapon else word, known, f"choice for {field}")])
    if len(names) > STAFF_LIMIT:
        raise Refused(f"A list holds at most {STAFF_LIMIT} names. Give fewer.")
    return tuple(names if field == "items" else dict.fromkeys(names))


def _read_rating(typed: str) -> float | None:
    if fold(typed) == "none":
        return None
    if re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,3}|/[1-9])?", typed.strip()) and Fraction(typed) <= MOST_CR:
        return float(Fraction(typed))
    raise Refused(f"CR must be a number from 0 to {MOST_CR}, such as 3 or 0.25, or none; not {quoted(typed)}.")


def _read(tables: Tables, sheet: Sheet, field: str, typed: str, *, staff: bool) -> tuple[Any, str]:
    """A field's new value, and that in words."""
    if field in STATS:
        value = number(typed, field.title(), LOWEST_STAT if staff else min(ARRAY), STAFF_LIMIT)
        return value, f"{value:+}"
    if field in FIGURES:
        value = number(typed, LABELS.get(field, field.title()), *FIGURES[field])
        return value, "by the rules" if not value and field in {"hp", "defense"} else str(value)
    if field == "casting":
        stat = match(typed, ("cunning", "insight"), "casting stat")
        return stat, stat.title()
    if field == "cr":
        rating = _read_rating(typed)
        return rating, "none" if rating is None else f"{rating:g}"
    if field == "wounds":
        return (True, "on") if is_on(field, typed) else (False, "off")
    names = _read_list(tables, sheet, field, typed)
    return names, listed(called(tables.skills, name, str) for name in names) or "none"


def edit(tables: Tables, sheet: Sheet, typed: str, value: str, *, staff: bool) -> tuple[Sheet, str]:
    lists = _lists(tables, sheet)
    entries = {name: field for field in ("skills", "inscriptions", "items") for name in lists[field]}
    fields = dict.fromkeys([*STATS, "casting", *lists, *STAFF_FIELDS])
    short = candidates(typed, STATS) if len(typed.strip()) >= 3 and fold(typed) not in entries else []
    field = short[0] if short else match(typed, [*fields, *entries], "field", "Type news characters for the fields.")
    if field in STAFF_FIELDS and not staff:
        raise Refused(f"Only staff set {field}. Type news characters for the fields that are yours.")
    change: dict[str, Any]
    if field in fields:
        new, words = _read(tables, sheet, field, value, staff=staff)
        change = {field: new}
    else:
        holder = entries[field]
        count = number(value, field.title(), 0, STAFF_LIMIT) if holder == "items" else int(is_on(field, value))
        key = lists[holder][field]
        change = {holder: (*(name for name in getattr(sheet, holder) if name != key), *[key] * count)}
        words = str(count) if holder == "items" else "on" if count else "off"
    return replace(sheet, **change), f"{LABELS.get(field, field.capitalize())} {words}"


def blanks(tables: Tables, sheet: Sheet) -> list[Blank]:
    lists = _lists(tables, sheet)
    mastery = " + ".join(sheet.mastery) or "none"
    found = [
        *(Blank(stat.title(), "stat", sheet.stat(stat)) for stat in STATS),
        Blank("Level", "level", sheet.level, staff_only=True),
        Blank("Casting", "choice", sheet.casting, ("cunning", "insight")),
        Blank("Mastery", "choice", mastery, list(dict.fromkeys(["none", *lists["mastery"], mastery]))),
    ]
    for kind, most in (("skill", 1), ("inscription", 1), ("item", None)):
        held = getattr(sheet, f"{kind}s")
        for name, key in lists[f"{kind}s"].items():
            found.append(Blank(name.title(), kind, held.count(key), key=key, most=most, on_or_off=most == 1))
    return found


def adopt(current: Sheet, template: Sheet) -> Sheet:
    """What staff gave a player stays, and a template gives none of it. A creature stays one, for `faults` to find."""
    if template.cr is not None:
        return template
    kept = Sheet(level=current.level) if current.cr is not None else current
    return replace(template, **{field: getattr(kept, field) for field in STAFF_FIELDS})


def _picks(sheet: Sheet) -> list[tuple[int, int, str, str]]:
    """How many of each thing the sheet has, how many it may have, and the thing's names."""
    return [
        (len(sheet.mastery), MASTERIES, "mastery", "masteries"),
        (len(sheet.skills), SKILLS, "skill", "skills"),
        (len(sheet.inscriptions), max(0, 1 + sheet.stat(sheet.casting)), "inscription", "inscriptions"),
        (len(sheet.items), ITEMS, "item", "items"),
    ]


def _shortfall(sheet: Sheet) -> list[int]:
    stats = sorted(map(sheet.stat, STATS), reverse=True)
    return [most - value for value, most in zip(stats, ARRAY, strict=True)]


def faults(sheet: Sheet) -> list[str]:
    if sheet.cr is not None:
        return ["This is a creature's sheet. Type news templates for those that players may take."]
    found = []
    if min(_shortfall(sheet)) < 0:
        found.append(f"The four stats are {ARRAY_WORDS}, in any order. To swap two, set both in one command.")
    for has, most, one, many in _picks(sheet):
        if has > most:
            found.append(f"The sheet has {counted(has, one, many)}, and may have {most}.")
    return found


def unfinished(sheet: Sheet) -> list[str]:
    return [f"Raise the stats until they are {ARRAY_WORDS}, in any order."] if max(_shortfall(sheet)) > 0 else []


def account(sheet: Sheet) -> str:
    left = [counted(most - has, one, many) for has, most, one, many in _picks(sheet) if has < most]
    if (points := sum(_shortfall(sheet))) > 0:
        left.insert(0, counted(points, "stat point"))
    return f"Left to choose: {listed(left)}." if left else "Nothing is left to choose."
