"""The commands of a fight."""

from commands.fights.combat import CmdCombat
from commands.fights.encounters import CmdEncounter
from commands.fights.glances import CmdBrief
from commands.fights.odds import CmdOdds
from commands.fights.verbs import CmdDefense, verb_commands

COMMANDS: list[type] = [CmdCombat, CmdDefense, CmdOdds, CmdEncounter, CmdBrief, *verb_commands()]
