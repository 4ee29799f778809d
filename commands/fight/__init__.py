"""The commands of a fight."""

from commands.fight.combat import CmdCombat
from commands.fight.odds import CmdOdds
from commands.fight.verbs import CmdDefense, verb_commands

COMMANDS: list[type] = [CmdCombat, CmdDefense, CmdOdds, *verb_commands()]
