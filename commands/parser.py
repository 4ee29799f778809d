"""Finding the command that a line names. Names match as whole words, and the longest wins."""

import re
from difflib import get_close_matches
from typing import Any

from commands.base import Command
from world.engine.words import quoted

Match = tuple[str, str, Any, int, float, str]
"""Evennia's form: name, arguments, command, length of the name, quality, name again."""

CMD_NOMATCH = "__nomatch_command"  # Evennia imports this module before it has defined its own.
_FIRST_WORD = re.compile(r"[^\s/=]*")
_PREFIXES = "+@"
_LONGEST_GUESS = 40


class CmdUnknown(Command):
    """Answers a line that names no command."""

    key = "__unknown_command"
    auto_help = False

    def func(self) -> None:
        typed = _first_word(self.args) or self.args.split()[0]
        nearest = self._nearest(typed.lower()[:_LONGEST_GUESS])
        guess = f" Did you mean {nearest}?" if nearest else ""
        self.reply(f"Huh? There is no command {quoted(typed)}.{guess} Type +help for the list.")

    def _nearest(self, typed: str) -> str:
        names = {
            name: command for command in self.cmdset.commands for name in _names(command) if not name.startswith("__")
        }
        same = [prefix + typed.lstrip(_PREFIXES) for prefix in ("", *_PREFIXES)]
        for name in (*same, *get_close_matches(typed, names, n=5, cutoff=0.7)):
            if name != typed and name in names and _may_use(names[name], self.caller):
                return name
        return ""


def _names(command: Any) -> list[str]:
    return [name.lower() for name in (command.key, *command.aliases) if name]


def _first_word(text: str) -> str:
    found = _FIRST_WORD.match(text)
    return found[0] if found else ""


def _is_sign(name: str) -> bool:
    """Signs, such as : and ", need no space after them."""
    return not any(character.isalnum() for character in name)


def _may_use(command: Any, caller: Any) -> bool:
    return bool(command.lock_storage == "cmd:all()" or command.access(caller, "cmd"))


def _index(cmdset: Any) -> dict[str, list[tuple[str, Any]]]:
    """A cmdset's names, longest first, under their first word (a sign's first character). Kept on the cmdset."""
    identities = list(map(id, cmdset.commands))
    if getattr(cmdset, "indexed", None) != identities:
        named = [(name, command) for command in cmdset.commands for name in _names(command)]
        cmdset.indexed, cmdset.index = identities, {}
        for name, command in sorted(named, key=lambda pair: -len(pair[0])):
            cmdset.index.setdefault(name[0] if _is_sign(name) else _first_word(name), []).append((name, command))
    index: dict[str, list[tuple[str, Any]]] = cmdset.index
    return index


def _fits(name: str, command: Any, line: str) -> bool:
    if line[: len(name)].lower() != name:
        return False
    rest = line[len(name) :]
    if _is_sign(name):
        return True
    whole_word = not rest or rest[0].isspace() or rest[0] in "/="
    return whole_word and (not command.arg_regex or command.arg_regex.match(rest) is not None)


def parse(line: str, cmdset: Any, caller: Any, **_: Any) -> list[Match]:
    """Evennia's COMMAND_PARSER. Of commands with the same name, such as two exits, the first is taken."""
    index = _index(cmdset)
    for start in (_first_word(line).lower(), line[:1]):
        for name, command in index.get(start, ()):
            if _fits(name, command, line) and _may_use(command, caller):
                return [(name, line[len(name) :], command, len(name), 1.0, name)]
    if CMD_NOMATCH in index:  # A menu or an editor is taking all input.
        return []
    return [("", line, CmdUnknown(), 0, 0.0, "")]
