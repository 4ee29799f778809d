"""Rules' data to and from JSON, upgraded on the way in."""

from typing import Any

import msgspec

from world.core.errors import Refused
from world.engine import hiding
from world.engine.ruleset import AnyRuleset, Stored

_HIDDEN = "hidden entries"


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def encode_tables(tables: Any) -> str:
    hidden = hiding.hidden_in(tables)
    return encode(msgspec.to_builtins(tables) | {_HIDDEN: hidden} if hidden else tables)


def decode(ruleset: AnyRuleset, what: Stored, text: str, version: int) -> Any:
    if version > ruleset.state_version:
        raise Refused(
            f"That was stored by a newer release of the {ruleset.key} rules (format {version}; this game reads up to "
            f"{ruleset.state_version}). Ask staff to upgrade the game."
        )
    if what == "tables" and _HIDDEN in (sections := msgspec.json.decode(text)):
        hidden = sections.pop(_HIDDEN)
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
