"""What the card's forms offer to choose from, for any ruleset. The commands have the last word."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from world.core.errors import Refused
from world.core.person import Person
from world.engine import powers
from world.engine.belongings import gear_on
from world.engine.fight import AnyFight, AnyFighter
from world.engine.hiding import sections_of
from world.engine.orders import Verb
from world.engine.part_words import effect_in_words, power_in_words
from world.engine.ruleset import AnyRuleset
from world.engine.usage import Gap, forms_of
from world.fights import access, encounters
from world.fights.live import Live
from world.sheets import editing, library, npcs, owning
from world.sheets import powers as known_powers
from world.sheets.profiles import Profile

_PEOPLE = ("target", "attacker", "fighter", "name", "ally")
_ALSO_CALLED = {"gun": "weapon"}
_NOTHING = "none"


def _entries(tables: Any, slot: str) -> list[str] | None:
    """Those of the table that a slot such as `called shot` is named for."""
    word = _ALSO_CALLED.get(slot, slot).replace(" ", "_")
    sections = sections_of(tables)
    found = next((name for name in (word, f"{word}s", f"{word[:-1]}ies") if name in sections), None)
    return list(sections[found]) if found else None


def _fitting(fight: AnyFight, fighter: AnyFighter, slot: str) -> list[str] | None:
    """None for a slot that has to be typed."""
    if slot in _PEOPLE:
        foes, friends = fight.foes(fighter), [*fight.allies(fighter), fighter]
        foes = sorted(foes, key=lambda foe: fight.distance(fighter, foe))
        return [each.name for each in ([*friends, *foes] if slot in ("ally", "name") else [*foes, *friends])]
    if slot == "mark":
        return [mark.name for mark in fight.state.marks]
    if slot == "power":
        return [power.name for power in powers.held_by(fight, fighter)]
    if slot == _NOTHING:
        return [slot]
    entries, held = _entries(fight.tables, slot), gear_on(fight.ruleset, fight.tables, fight.sheet(fighter))
    return entries and sorted(entries, key=lambda name: name not in held)


def _field(fight: AnyFight, fighter: AnyFighter, verb: Verb, gap: Gap) -> dict[str, Any]:
    options, typed = [], []
    for words, slots in gap.ways:
        options += [] if slots else [words]
        for slot in slots:
            # Where nobody is aimed at, a name may be that of an entry, as in `posture <name>`.
            own = _entries(fight.tables, verb.name) if slot == "name" and not verb.targeted else None
            values = own or _fitting(fight, fighter, slot)
            options += [words + value for value in values or ()]
            typed += [{"words": words, "hint": slot}] if values is None else []
    labels = (way.words.strip() or " or ".join(way.slots).rstrip(",") for way in gap.ways if way.slots)
    return {
        "label": " or ".join(labels) or "how",
        "joint": gap.joint,
        "tail": gap.tail,
        "optional": gap.optional,
        "options": list(dict.fromkeys(options)),
        "typed": typed,
    }


def actions(live: Live, fighter: AnyFighter) -> list[dict[str, Any]]:
    """Each verb as forms. One that answers no prompt of the fighter's is not for `now`, and may be queued."""
    fight, prompt = live.fight, live.fight.prompt_of(fighter)
    return [
        {
            "name": verb.name,
            "help": verb.help,
            "now": not verb.needs_prompt(begun=fight.begun) or bool(prompt and prompt.kind in verb.answers),
            "forms": [[_field(fight, fighter, verb, gap) for gap in form] for form in forms_of(verb.name, verb.usage)],
        }
        for verb in live.ruleset.verbs
    ]


def _figures(ruleset: AnyRuleset, tables: Any) -> list[str]:
    """What a test can name."""
    rules, found = ruleset.sheets, []
    sheet = rules.starting(tables)
    for blank in rules.blanks(tables, sheet):
        with suppress(Refused):
            if isinstance(blank.value, int) and rules.stat(tables, sheet, blank.name):
                found.append(blank.name)
    return list(dict.fromkeys(found))


def inventions(live: Live, person: Person) -> dict[str, Any]:
    access.require_part(live, person, "see what can be brought in")
    ruleset = live.ruleset
    usable = known_powers.usable_by(person, ruleset)
    return {
        "effects": {each.name: effect_in_words(each) for each in library.lore(ruleset).effects.values()},
        "powers": {name: f"{name} ({power_in_words(ruleset, each)})" for name, each in usable.items()},
        "figures": _figures(ruleset, live.fight.tables),
        "npcs": [name for name, each in npcs.usable_by(person).items() if each.ruleset == ruleset.key],
        "encounters": [name for name, each in encounters.usable_by(person).items() if each.ruleset == ruleset.key],
    }


def outfit(own: Profile) -> dict[str, Any]:
    """What a player can take up before a fight."""
    ruleset, tables = own.ruleset, own.tables
    barred = {*owning.restricted(ruleset, tables)} - {*owning.owned(own)}
    defense = ruleset.standing_orders[0]

    def to_be_had(*slots: str) -> Iterable[str]:
        return (name for slot in slots for name in _entries(tables, slot) or () if name not in barred)

    return {
        "templates": list(editing.templates_for(own)),
        "wield": [*to_be_had("weapon", "shield"), _NOTHING],
        "wear": [*to_be_had("armor"), _NOTHING],
        "holds": gear_on(ruleset, tables, own.sheet),
        "defenses": defense.values,
        "defense": (ruleset.default_orders | own.row.orders)[defense.name],
    }
