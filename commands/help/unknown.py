"""Answering a line that names no command, often with what another MUSH's command is called here."""

from difflib import get_close_matches

from commands.base import Command
from commands.parser import CMD_UNKNOWN, first_word, may_use, names_of
from world.channels import service as channels
from world.core.errors import Refused
from world.core.words import quoted

_PREFIXES = "+@"
_LONGEST_GUESS = 40

_ADVICE = {
    "connect create": "You are logged in already. Type LOGOUT to connect as someone else.",
    "ex exa examine": "Type @desc me for your description as typed, +finger for your profile, or +sheet.",
    "@sex +info": "Type +finger/set <field>=<text> to tell people about yourself.",
    "@away @idle": "Type +afk <text> to say that you are away.",
    "@lock @haven @pagelock": "Type +block <name> to stop hearing from someone.",
    "@name": "Staff can rename you. Type +staff to see whom to ask.",
    "@tel @teleport +join +meetme meetme +tel": "Type +meet <name> to join someone, or +summon <name> to invite them.",
    "go goto": "Type an exit's name alone to take it. Type look to see the exits.",
    "+ic @ic @ooc": "You are always in character. Type ooc <text> for an aside.",
    "@remit @oemit @lemit +emit spoof +spoof": "Type @emit <text> for the room, or @pemit <names>=<text> for a few.",
    "+glance": "Type look to see who is here, and look <name> for one of them.",
    "score +stats": "Type +sheet.",
    "pm tell": "Type page <name>=<text>.",
    "+watch": "Type +friend <name> to be told when someone connects.",
    "+time": "Type +timezone for the time on your own clock.",
    "allcom": "Type +help channels for what channels can do here.",
    "bbs +bbs forum +forum +boards": "Type +bbread for the boards.",
}
_HABITS = {name: advice for names, advice in _ADVICE.items() for name in names.split()}


class CmdUnknown(Command):
    """The parser gives this the whole of any line that names no other command."""

    key = CMD_UNKNOWN
    auto_help = False

    def _split_arguments(self) -> None:
        self.args = self.raw_string.strip()

    def run(self) -> None:
        typed = first_word(self.args) or self.args.split()[0]
        name, text = typed.lower(), self.args[len(typed) :]
        if advice := _HABITS.get(name):
            raise Refused(f"Huh? {advice}")
        commands = {each: command for command in self.cmdset.commands for each in names_of(command)}
        if name in commands and not may_use(commands[name], self.caller) and not commands[name].is_exit:
            raise Refused(f"Huh? {name} is for staff of a rank above yours. Type +staff to see who can help.")
        if text.startswith(" ") and (channel := channels.by_shorthand(self.caller, name)):
            channels.talk(self.caller, channel, text.strip())
            return
        same = [prefix + name.lstrip(_PREFIXES) for prefix in ("", *_PREFIXES)]
        near = get_close_matches(name[:_LONGEST_GUESS], commands, n=5, cutoff=0.7)
        guesses = (each for each in (*same, *near) if each in commands and each != name and not each.startswith("__"))
        guess = next((f" Did you mean {each}?" for each in guesses if may_use(commands[each], self.caller)), "")
        raise Refused(f"Huh? There is no command {quoted(typed)}.{guess} Type +help for the list.")
