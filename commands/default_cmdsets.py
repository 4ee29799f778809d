"""Which commands exist. A player is always in character, so the character's set holds them all."""

from functools import cache

from evennia.commands.cmdset import CmdSet

from commands import client, fight, paging, sheet, stock
from commands.help.command import CmdHelp
from commands.help.topics import CmdSetHelp
from commands.help.unknown import CmdUnknown
from commands.people import finger, flags, mail, meeting, surroundings, who
from commands.scene import catching_up, logs
from commands.speech import aloud, channels, private
from commands.staff import building, order, passwords, places, roster

SOCIAL_COMMANDS = [
    *(aloud.CmdSay, aloud.CmdPose, aloud.CmdEmit, aloud.CmdOoc, aloud.CmdNospoof),
    *(private.CmdPage, private.CmdWhisper, private.CmdPemit, private.CmdThink, private.CmdComment),
    *(channels.CmdPublic, channels.CmdChat, channels.CmdChannel, channels.CmdAlias, channels.CmdAddcom),
    *(surroundings.CmdLook, surroundings.CmdDescribe, surroundings.CmdHome, surroundings.CmdInventory),
    *(surroundings.CmdGet, surroundings.CmdDrop, surroundings.CmdGive),
    *(who.CmdWho, who.CmdWhere, who.CmdDoing, finger.CmdFinger, mail.CmdMail),
    *(meeting.CmdSummon, meeting.CmdMeet, meeting.CmdBlock),
    *(logs.CmdScene, catching_up.CmdRecap, catching_up.CmdPoseOrder, paging.CmdMore),
    *(roster.CmdStaff, order.CmdWall, order.CmdBoot, order.CmdBan),
    *(passwords.CmdPassword, passwords.CmdNewPassword, passwords.CmdPcreate),
    *(building.CmdDig, building.CmdOpen, building.CmdCreate, building.CmdName, building.CmdLink, building.CmdLock),
    *(building.CmdDestroy, places.CmdFind, places.CmdTeleport),
    *(flags.CmdSet, CmdHelp, CmdSetHelp),
]
CHARACTER_COMMANDS = [*stock.COMMANDS, *SOCIAL_COMMANDS, *client.COMMANDS, *sheet.COMMANDS, *fight.COMMANDS]


@cache
def _shared_commands() -> CmdSet:
    """A command is copied before it runs, so one instance of each serves every character."""
    shared = CmdSet()
    shared.add([*CHARACTER_COMMANDS, CmdUnknown])
    return shared


class CharacterCmdSet(CmdSet):
    key = "DefaultCharacter"

    def at_cmdset_creation(self) -> None:
        shared = _shared_commands()
        # Commands that have a name in common are equal, so a player's alias never hides a real command.
        if self.cmdsetobj is not None:
            self.add([alias for alias in channels.alias_commands(self.cmdsetobj) if alias not in shared.commands])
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
