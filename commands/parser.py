"""Finding the command that a line names. Names match as whole words, and the longest wins."""

import re
from typing import Any
from weakref import WeakValueDictionary

from world.core.assembly import names_of
from world.core.matching import fold

Match = tuple[str, str, Any, int, float, str]
"""Evennia's form: name, arguments, command, length of the name, quality, name again."""

CMD_NOMATCH = "__nomatch_command"  # Evennia imports this module before it has defined its own.
CMD_UNKNOWN = "__unknown_command"
_LONGEST_EXIT = 200
_FIRST_WORD = re.compile(r"[^\s/=]*")


def first_word(text: str) -> str:
    found = _FIRST_WORD.match(text)
    return found[0] if found else ""


def _is_sign(name: str) -> bool:
    """Signs, such as : and ", need no space after them."""
    return not any(character.isalnum() for character in name)


def may_use(command: Any, caller: Any) -> bool:
    return bool(command.lock_storage.rstrip(";") == "cmd:all()" or command.access(caller, "cmd"))


class _Index(dict[str, list[tuple[str, Any]]]):
    """Commands by name, longest first, under the name's first word (a sign's first character)."""

    def __init__(self, commands: list[Any]) -> None:
        named = [(name, command) for command in commands for name in getattr(command, "contested", ())]
        named += [(name, command) for command in commands for name in names_of(command)]
        for name, command in sorted(named, key=lambda pair: -len(pair[0])):
            self.setdefault(name[0] if _is_sign(name) else first_word(name), []).append((name, command))
        self.names = {name for name, _ in named}
        self.exits = {fold(name): name for name, command in named if command.is_exit}
        """Their names are the only ones here that people choose, so the only ones that a phone may respell."""


_INDEXES: WeakValueDictionary[tuple[int, ...], _Index] = WeakValueDictionary()
"""By the ids of their commands, since most people in a room have the same ones."""


def _index(cmdset: Any) -> _Index:
    # A change to a command set replaces its list of commands, or else lengthens it.
    commands, count, index = getattr(cmdset, "indexed", (None, 0, None))
    if index is None or commands is not cmdset.commands or count != len(commands):
        identities = tuple(map(id, cmdset.commands))
        index = _INDEXES[identities] = _INDEXES.get(identities) or _Index(cmdset.commands)
        cmdset.indexed = (cmdset.commands, len(cmdset.commands), index)
    return index


def _fits(name: str, command: Any, line: str) -> bool:
    if line[: len(name)].lower() != name:
        return False
    rest = line[len(name) :]
    if _is_sign(name):
        return True
    whole_word = not rest or rest[0].isspace() or rest[0] in "/="
    return whole_word and (not command.arg_regex or command.arg_regex.match(rest) is not None)


def _gives_way(name: str, command: Any, caller: Any) -> bool:
    return name in getattr(command, "contested", ()) and not command.claims(caller)


def parse(line: str, cmdset: Any, caller: Any, **_: Any) -> list[Match]:
    """Evennia's COMMAND_PARSER. Of commands with the same name, such as two exits, the first is taken."""
    index = _index(cmdset)
    if len(line) <= _LONGEST_EXIT and line.lower() not in index.names:
        line = index.exits.get(fold(line), line)
    for start in (first_word(line).lower(), line[:1]):
        for name, command in index.get(start, ()):
            if _fits(name, command, line) and may_use(command, caller) and not _gives_way(name, command, caller):
                return [(name, line[len(name) :], command, len(name), 1.0, name)]
    if CMD_NOMATCH in index:  # A menu or an editor is taking all input.
        return []
    return [("", line, command, 0, 0.0, "") for _, command in index.get(CMD_UNKNOWN, ())]
