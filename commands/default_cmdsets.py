"""Which commands exist. A player is always in character, so the character's set holds them all."""

from functools import cache

from evennia.commands.cmdset import CmdSet

from world.core.assembly import assembled
from world.core.features import installed

CHARACTER_COMMANDS = SOCIAL_COMMANDS = assembled().commands


@cache
def _shared_commands() -> CmdSet:
    """A command is copied before it runs, so one instance of each serves every character."""
    shared = CmdSet()
    shared.add(CHARACTER_COMMANDS)
    return shared


class CharacterCmdSet(CmdSet):
    key = "DefaultCharacter"

    def at_cmdset_creation(self) -> None:
        shared = _shared_commands()
        # Commands that have a name in common are equal, so a player's alias never hides a real command.
        if self.cmdsetobj is not None:
            personal = (each for feature in installed().values() for each in feature.personal_commands(self.cmdsetobj))
            self.add([command for command in personal if command not in shared.commands])
        self.commands += shared.commands
        self.system_commands += shared.system_commands

    @property
    def fingerprint(self) -> object:
        """Evennia 6 keeps merged sets under this, and clears it at each change. Its own lists every command again."""
        self._cached_fingerprint: object = self._cached_fingerprint or object()
        return self._cached_fingerprint


class AccountCmdSet(CmdSet):
    key = "DefaultAccount"
    priority = -10


class SessionCmdSet(CmdSet):
    key = "DefaultSession"
    priority = -20
