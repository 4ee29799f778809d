"""Rules' data to and from JSON, upgraded on the way in."""

from typing import Any

import msgspec

from world.core.errors import Refused
from world.engine import hiding
from world.engine.lore import Lore
from world.engine.ruleset import AnyRuleset, Stored

_HIDDEN, _LORE = "hidden entries", "engine's tables"


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def encode_tables(tables: Any, lore: Lore | None = None) -> str:
    extra = {key: part for key, part in ((_HIDDEN, hiding.hidden_in(tables)), (_LORE, lore)) if part}
    return encode(msgspec.to_builtins(tables) | extra)


def decode_lore(tables: str) -> Lore | None:
    return msgspec.convert(kept, Lore) if (kept := msgspec.json.decode(tables).get(_LORE)) is not None else None


def decode(ruleset: AnyRuleset, what: Stored, text: str, version: int) -> Any:
    if version > ruleset.state_version:
        raise Refused(
            f"That was stored by a newer release of the {ruleset.key} rules (format {version}; this game reads up to "
            f"{ruleset.state_version}). Ask staff to upgrade the game."
        )
    if what == "tables" and {_HIDDEN, _LORE} & (sections := msgspec.json.decode(text)).keys():
        hidden, _ = sections.pop(_HIDDEN, {}), sections.pop(_LORE, None)
        return hiding.with_hidden(decode(ruleset, what, encode(sections), version), hidden)
    if version < ruleset.state_version:
        stored = msgspec.json.decode(text)
        for step in range(version, ruleset.state_version):
            stored = ruleset.upgrade(what, stored, step)
        text = encode(stored)
    if what == "state":
        return ruleset.state_decoder.decode(text)
    kinds = {"sheet": ruleset.sheets.sheet_type, "vitals": ruleset.sheets.vitals_type, "tables": ruleset.tables_type}
    return msgspec.json.decode(text, type=kinds[what])
