"""Running a line that has been matched to its command: for a connection, for another command, or for a page."""

from copy import copy
from typing import Any

from commands.base import Command
from commands.parser import Match, parse
from world.core.errors import Refused
from world.core.online import acting_in
from world.core.words import quoted


def run_match(match: Match, line: str, caller: Any, session: Any, cmdset: Any, providers: dict[str, Any]) -> None:
    name, args, template, *_ = match
    command = copy(template)
    command.caller, command.session, command.account = caller, session, session.account
    command.cmdname = command.raw_cmdname = command.cmdstring = name
    command.args, command.raw_string = args, line
    command.cmdset, command.cmdset_providers = cmdset, providers
    if not command.at_pre_cmd():
        command.parse()
        command.func()
        command.at_post_cmd()


def _own_match(character: Any, line: str) -> Match | None:
    matches = parse(line, character.cmdset.current, character)
    return matches[0] if matches and isinstance(matches[0][2], Command) else None


def pass_on(character: Any, session: Any, line: str) -> None:
    """Run a line as if the character had typed it."""
    if match := _own_match(character, line.strip()):
        run_match(match, line, character, session, character.cmdset.current, {})
    else:
        character.execute_cmd(line, session=session)


def works_afar(character: Any, line: str) -> bool:
    match = _own_match(character, line.strip())
    return match is not None and bool(match[2].works_afar)


def run_in(room: Any, character: Any, session: Any, line: str) -> None:
    """Run a line as if the character stood in a scene's room. The caller has checked that they may."""
    if not works_afar(character, line):
        raise Refused(
            f'{quoted(line)} is no speech, roll or fight command. Start with : to pose, " to speak, or \\ to narrate.'
        )
    with acting_in(character, room):
        pass_on(character, session, line)
