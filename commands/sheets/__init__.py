"""The commands of sheets, health, dice and news."""

from commands.sheets.effects import CmdEffect, CmdTest
from commands.sheets.gear import CmdGear, CmdWear, CmdWield
from commands.sheets.news import CmdNews, CmdTables
from commands.sheets.npc import CmdNpc
from commands.sheets.powers import CmdPower
from commands.sheets.roll import CmdRoll
from commands.sheets.sheet import CmdSheet
from commands.sheets.wounds import CmdDamage, CmdDrama, CmdHeal, CmdHealth, CmdLedger

COMMANDS: list[type] = [
    *(CmdSheet, CmdWield, CmdWear, CmdGear, CmdRoll, CmdNews, CmdNpc, CmdTables),
    *(CmdHealth, CmdDamage, CmdHeal, CmdDrama, CmdLedger, CmdEffect, CmdTest, CmdPower),
]
