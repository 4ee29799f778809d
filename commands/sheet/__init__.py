"""The commands of sheets, health, dice and news."""

from commands.sheet.gear import CmdGear, CmdWear, CmdWield
from commands.sheet.news import CmdNews, CmdTables
from commands.sheet.npc import CmdNpc
from commands.sheet.roll import CmdRoll
from commands.sheet.sheet import CmdSheet
from commands.sheet.wounds import CmdDamage, CmdDrama, CmdHeal, CmdHealth, CmdLedger

COMMANDS: list[type] = [
    *(CmdSheet, CmdWield, CmdWear, CmdGear, CmdRoll, CmdNews, CmdNpc, CmdTables),
    *(CmdHealth, CmdDamage, CmdHeal, CmdDrama, CmdLedger),
]
