"""The commands of Evennia's own that the game keeps. Each answers only to names that start with @."""

import re
from inspect import cleandoc
from typing import Any

from evennia.commands.default import account, admin, batchprocess, building, system

from world.core.outages import cause_of
from world.core.saving import NotSaved, require_writable

# Most of these can change any object or run code, which is a way up in rank. Evennia gives many of them to Builders.
_FOR_DEVELOPERS = (
    admin.CmdForce,
    admin.CmdPerm,
    batchprocess.CmdBatchCode,
    batchprocess.CmdBatchCommands,
    building.CmdExamine,
    building.CmdListCmdSets,
    building.CmdObjects,
    building.CmdScripts,
    building.CmdSpawn,
    building.CmdTag,
    building.CmdTypeclass,
    system.CmdAccounts,
    system.CmdPy,
    system.CmdServerLoad,
    system.CmdService,
    system.CmdShutdown,
    system.CmdTasks,
    system.CmdTickers,
)


class _Renamed:
    """Some stock commands look at which of their old names was typed."""

    cmdstring: str

    def at_pre_cmd(self) -> None:
        self.cmdstring = self.cmdstring.removeprefix("@")


def _unless_it_could_not_return(command: Any) -> bool:
    """A server cannot start while it cannot save, and the one that runs at least lets people talk."""
    try:
        require_writable()
    except NotSaved as refusal:
        cause = cause_of(refusal)
        command.msg(f"The game could not start again, because {cause}. It runs on as it is: mend that first.")
        return True
    return False


def _with_at_names(command: Any, category: str, **changes: object) -> Any:
    key, *aliases = ("@" + name.removeprefix("@") for name in (command.key, *command.aliases))
    old_names = "|".join(re.escape(name[1:]) for name in (key, *aliases))
    manual = re.sub(rf"(?m)^( +)(?=({old_names})([ /\[]|$))", r"\1@", cleandoc(command.__doc__))
    members = {"key": key, "aliases": aliases, "help_category": category, "__doc__": manual, **changes}
    bases = (command,) if key == command.key else (_Renamed, command)
    return type(command)(command.__name__, bases, {"__module__": __name__, **members})


COMMANDS = [
    _with_at_names(system.CmdAbout, "settings"),
    *(_with_at_names(command, "server", locks="cmd:perm(Developer)") for command in _FOR_DEVELOPERS),
    *(
        _with_at_names(command, "server", locks="cmd:perm(Developer)", at_pre_cmd=_unless_it_could_not_return)
        for command in (system.CmdReload, system.CmdReset)
    ),
    # While quelled, a staff member's character has a player's rank, so this one asks the account.
    _with_at_names(account.CmdQuell, "staff tools", locks="cmd:pperm(Builder)"),
]
