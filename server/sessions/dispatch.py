"""From a typed line to its command.

Evennia's handler works out afresh for each line which commands are in reach. This remembers the answer for as long
as the command sets in reach stay the same, and runs the game's own commands directly.
"""

import sys
import time
from typing import Any

from django.conf import settings
from evennia.commands import cmdhandler
from evennia.commands.command import InterruptCommand
from evennia.utils import logger

from commands.base import APOLOGY, Command
from commands.parser import parse
from commands.relay import run_match, works_afar
from world.core.outages import FAILURES, not_saved
from world.core.saving import NotSaved
from world.scenes import receipts


def _apologize(receiver: Any, *args: Any, **kwargs: Any) -> None:
    error = sys.exception()
    if isinstance(error, NotSaved):  # From one of Evennia's own commands, such as an exit.
        apology = str(error)
    else:
        logger.log_trace()
        apology = not_saved(error) if isinstance(error, FAILURES) else APOLOGY
    receiver.msg(apology)
    if hasattr(receiver, "refusal"):
        receiver.refusal = apology


# Even with IN_GAME_ERRORS off, Evennia shows players the last line of a traceback, and it has no hook for this.
cmdhandler._msg_err = _apologize


def run(session: Any, line: str, scene: int = 0) -> None:
    """A line that was typed in a `scene`'s tab is for that scene, if it is one that could be."""
    idle = line.strip().lower() == settings.IDLE_COMMAND
    session.update_session_counters(idle=idle)
    try:
        receipts.confirm({session: session.line_received or time.time()})  # A link that carries a line is alive.
        if scene and session.puppet and works_afar(session.puppet, line):
            line = f"+in {scene}={line}"
        if not idle:
            _run(session, line)
    except InterruptCommand:
        pass
    except Exception:
        _apologize(session)


def _run(session: Any, line: str) -> None:
    caller = session.puppet or session.account or session
    cmdset = commands_in_reach(session) if line.strip() else None
    matches = parse(line.strip(), cmdset, caller) if cmdset else []
    if not matches or not isinstance(matches[0][2], Command):
        cmdhandler.cmdhandler(session, line, callertype="session", session=session)
    else:
        run_match(matches[0], line, caller, session, cmdset, session.get_cmdset_providers())


def commands_in_reach(session: Any) -> Any:
    providers = list(session.get_cmdset_providers().values())
    holders = [*providers, *_offering_commands(session.puppet)]
    # Adding to a command set, or taking from it, replaces its list of commands.
    sources = [
        part for holder in holders for cmdset in holder.cmdset.cmdset_stack for part in (cmdset, cmdset.commands)
    ]
    identities = list(map(id, sources))
    if session.merged_commands is None or session.merged_commands[0] != identities:
        merged: list[Any] = []
        merging = cmdhandler.get_and_merge_cmdsets(providers[-1], providers, "session", "")
        merging.addCallbacks(merged.append, lambda failure: None)  # Evennia's handler will meet it again and report.
        if not merged:
            return None
        session.merged_commands = (identities, merged[0], sources)  # While the sources live, their ids are not reused.
    return session.merged_commands[1]


def _offering_commands(character: Any) -> list[Any]:
    """The things around a character whose commands it may use, such as exits."""
    if character is None or (room := character.location) is None:
        return []
    offering = []
    for thing in (*room.contents, *character.contents, room):
        locks = thing.db_lock_storage
        if thing is character or "call:false();" in f"{locks};":
            continue
        if "call:true();" in f"{locks};" or thing.access(character, "call", no_superuser_bypass=True):
            thing.at_cmdset_get(caller=character)
            offering.append(thing)
    return offering
