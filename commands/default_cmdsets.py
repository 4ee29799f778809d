"""Which commands exist. A player is always in character, so the character's set holds them all."""

from evennia.commands.cmdset import CmdSet

from commands import fight, sheet, stock

CHARACTER_COMMANDS = [*stock.COMMANDS, *sheet.COMMANDS, *fight.COMMANDS]


class CharacterCmdSet(CmdSet):
    key = "DefaultCharacter"

    def at_cmdset_creation(self) -> None:
        self.add(CHARACTER_COMMANDS)


class AccountCmdSet(CmdSet):
    key = "DefaultAccount"
    priority = -10


class SessionCmdSet(CmdSet):
    key = "DefaultSession"
    priority = -20
