"""The commands of Evennia's own that the game keeps. Each answers only to names that start with @."""

import re
from inspect import cleandoc
from typing import Any

from evennia.commands.default import account, admin, batchprocess, building, general, system
from evennia.commands.default import help as stock_help

_FOR_PLAYERS = (general.CmdNick, system.CmdAbout)
_FOR_BUILDING = (
    building.CmdCopy,
    building.CmdCpAttr,
    building.CmdCreate,
    building.CmdDestroy,
    building.CmdDig,
    building.CmdExamine,
    building.CmdFind,
    building.CmdLink,
    building.CmdLock,
    building.CmdMvAttr,
    building.CmdName,
    building.CmdOpen,
    building.CmdSetAttribute,
    building.CmdSetHome,
    building.CmdSetObjAlias,
    building.CmdSpawn,
    building.CmdTag,
    building.CmdTeleport,
    building.CmdTunnel,
    building.CmdTypeclass,
    building.CmdUnLink,
    building.CmdWipe,
    stock_help.CmdSetHelp,
)
_FOR_THE_SERVER = (
    admin.CmdPerm,
    batchprocess.CmdBatchCode,
    batchprocess.CmdBatchCommands,
    building.CmdListCmdSets,
    building.CmdObjects,
    building.CmdScripts,
    system.CmdAccounts,
    system.CmdPy,
    system.CmdReload,
    system.CmdReset,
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


def _with_at_names(command: Any, category: str, **changes: str) -> Any:
    key, *aliases = ("@" + name.removeprefix("@") for name in (command.key, *command.aliases))
    old_names = "|".join(re.escape(name[1:]) for name in (key, *aliases))
    manual = re.sub(rf"(?m)^( +)(?=({old_names})([ /\[]|$))", r"\1@", cleandoc(command.__doc__))
    members = {"key": key, "aliases": aliases, "help_category": category, "__doc__": manual, **changes}
    bases = (command,) if key == command.key else (_Renamed, command)
    return type(command)(command.__name__, bases, {"__module__": __name__, **members})


COMMANDS = [
    *(_with_at_names(command, "settings") for command in _FOR_PLAYERS),
    *(_with_at_names(command, "building") for command in _FOR_BUILDING),
    *(_with_at_names(command, "server") for command in _FOR_THE_SERVER),
    # Evennia's own lock would let an Admin act as a Developer, and so run Python.
    _with_at_names(admin.CmdForce, "server", locks="cmd:perm(Developer)"),
    # While quelled, a staff member's character has a player's rank, so this one asks the account.
    _with_at_names(account.CmdQuell, "staff tools", locks="cmd:pperm(Builder)"),
]
