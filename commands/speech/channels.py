"""Channels, with both PennMUSH's and TinyMUX's ways of using them."""

import re
from typing import Any

from django.conf import settings
from evennia.comms.models import ChannelDB
from evennia.utils.create import create_channel

from commands.base import Command
from commands.paging import read_out
from commands.speech.lines import required, said_or_posed
from commands.staff.rank import require_admin
from typeclasses import profile
from typeclasses.channels import LINES_KEPT, PUBLIC_CHANNEL, STAFF_CHANNEL
from world.engine.errors import Refused
from world.engine.matching import fold, match, number
from world.engine.page import Page, Table, Text
from world.engine.words import listed, quoted

LONGEST_LINE = 4000
MOST_ALIASES = 20
_RECALLED = 10
_CHANNEL_NAME = re.compile(r"[A-Za-z][A-Za-z0-9-]{1,19}")
_ALIAS = re.compile(r"[+.-]?[a-z][a-z0-9]{0,14}")
_LAST = re.compile(r"last(?: +([0-9]+))?")


class ChannelCommand(Command):
    help_category = "channels"

    def channels(self) -> dict[str, Any]:
        """The channels open to the caller, by name."""
        return {each.key: each for each in ChannelDB.objects.order_by("id") if each.access(self.account, "listen")}

    def channel(self, name: str) -> Any:
        channels = self.channels()
        return channels[match(name, channels, "channel", "Type @channel for the list.")]

    def talk(self, channel: Any, typed: str | None) -> None:
        typed = required(typed, f"@chat {channel.key}=Hello.")
        if len(typed) > LONGEST_LINE:
            raise Refused(f"A channel takes up to {LONGEST_LINE:,} characters at once. Send it in parts.")
        if not channel.has_connection(self.account):
            raise Refused(f"You are not on {channel.key}. Type @channel/on {channel.key} to join.")
        if not channel.access(self.account, "send"):
            raise Refused(f"You can listen to {channel.key} but not talk on it. Type +staff to see whom to ask.")
        channel.msg(said_or_posed(self.caller.key, typed), senders=[self.caller])

    def join(self, channel: Any) -> None:
        channel.connect(self.account)
        self.reply(f"You are on {channel.key}. Type @chat {channel.key}=<text> to talk.")

    def leave(self, channel: Any) -> None:
        channel.disconnect(self.account)
        self.reply(f"You are off {channel.key}. Type @channel/on {channel.key} to come back.")

    def show_listeners(self, channel: Any) -> None:
        names = sorted(each.key for each in channel.subscriptions.online() if channel.access(each, "listen"))
        self.reply(f"On {channel.key} now: {listed(names) or 'nobody'}.")

    def recall(self, channel: Any, count: str | None) -> None:
        wanted = number(count, "The number of lines", 1, LINES_KEPT) if count else _RECALLED
        blocked = profile.load(self.caller).blocked
        lines = [line.marked for line in channel.history() if line.speaker_id not in blocked][-wanted:]
        self.reply(f"Earlier on {channel.key}:" if lines else f"Nothing has been said on {channel.key} yet.")
        read_out(self, lines)

    def show_channels(self) -> None:
        aliases = profile.load(self.caller).channel_aliases
        rows = [
            (
                name,
                "on" if channel.has_connection(self.account) else "off",
                " ".join(alias for alias, channel_id in aliases.items() if channel_id == channel.id),
                channel.db.desc or "",
            )
            for name, channel in self.channels().items()
        ]
        advice = Text("Talk with +pub <text> or @chat <channel>=<text>. See also +help channels.")
        self.show(Page("Channels", [Table(("Channel", "Status", "Aliases", "About"), rows), advice]))


class CmdPublic(ChannelCommand):
    """Talk on the Public channel.

    Usage: +pub <text>

    Text that starts with : or ; is a pose. Everyone starts on Public; @channel/off Public leaves it.

    Example: +pub Hello, all.
    Example: +pub :waves.
    """

    key = "+pub"
    aliases = ("+public",)

    def run(self) -> None:
        self.talk(self.channel(PUBLIC_CHANNEL), self.args)


class CmdChat(ChannelCommand):
    """Talk on any channel.

    Usage: @chat <channel>=<text>

    Example: @chat Public=Is anyone up for a scene?
    """

    key = "@chat"

    def run(self) -> None:
        self.talk(self.channel(self.lhs), self.rhs)


class CmdChannel(ChannelCommand):
    """List, join and leave channels.

    Usage: @channel
           @channel/on <channel>
           @channel/off <channel>
           @channel/who <channel>
           @channel/recall <channel>[=<lines>]

    Recall shows the last 10 lines, or up to 50. An admin can also use @channel/create <name>=<what it is for> and
    @channel/delete <name>.

    Example: @channel/off Public
    Example: @channel/on Public
    Example: @channel/recall Public=20
    """

    key = "@channel"
    aliases = ("@chan", "+channels", "comlist", "@clist")
    switches_allowed = ("list", "on", "off", "join", "leave", "who", "recall", "create", "delete")

    def run(self) -> None:
        match self.switch:
            case "" | "list":
                self.show_channels()
            case "on" | "join":
                self.join(self.channel(self.args))
            case "off" | "leave":
                self.leave(self.channel(self.args))
            case "who":
                self.show_listeners(self.channel(self.args))
            case "recall":
                self.recall(self.channel(self.lhs), self.rhs)
            case "create":
                self._create()
            case "delete":
                self._delete()

    def _create(self) -> None:
        require_admin(self.caller)
        if not _CHANNEL_NAME.fullmatch(self.lhs):
            raise Refused("A channel's name is 2 to 20 letters, digits or hyphens. Type @channel/create Plots=Ideas.")
        if ChannelDB.objects.filter(db_key__iexact=self.lhs).exists():
            raise Refused(f"There is already a channel called {self.lhs}. Choose another name.")
        self.join(create_channel(self.lhs, desc=self.rhs or "", locks="listen:all();send:all()"))

    def _delete(self) -> None:
        require_admin(self.caller)
        channel = self.channel(self.args)
        if channel.key in (PUBLIC_CHANNEL, STAFF_CHANNEL):
            raise Refused(f"The game needs {channel.key}. Type @channel/off {channel.key} to stop hearing it.")
        if fold(self.args) != fold(channel.key):
            raise Refused(f"Deleting takes the whole name. Type @channel/delete {channel.key}.")
        channel.delete()
        self.reply(f"The channel {self.args} is deleted.")


class CmdAlias(ChannelCommand):
    """Use a channel through its alias.

    Usage: <alias> <text>
           <alias> on | off | who | last [<lines>]

    Everyone has pub for the Public channel. Make more aliases with addcom.

    Example: pub Good morning.
    Example: pub last 5
    """

    key = "pub"

    def run(self) -> None:
        channel = self._aliased()
        word = self.args.lower()
        if word == "on":
            self.join(channel)
        elif word == "off":
            self.leave(channel)
        elif word == "who":
            self.show_listeners(channel)
        elif last := _LAST.fullmatch(word):
            self.recall(channel, last[1])
        else:
            self.talk(channel, self.args)

    def _aliased(self) -> Any:
        channel_id = profile.load(self.caller).channel_aliases.get(self.key)
        if channel_id is None:
            return self.channel(PUBLIC_CHANNEL)
        for channel in self.channels().values():
            if channel.id == channel_id:
                return channel
        raise Refused(f"The channel behind {self.key} is gone or closed to you. Type delcom {self.key}.")


def alias_commands(character: Any) -> list[CmdAlias]:
    return [CmdAlias(key=alias, auto_help=False) for alias in profile.load(character).channel_aliases]


class CmdAddcom(ChannelCommand):
    """Join a channel and give it a short name of your own.

    Usage: addcom <alias>=<channel>
           delcom <alias>

    Then <alias> <text> talks, and <alias> on, off, who and last do what they say. delcom removes the alias and leaves
    you on the channel.

    Example: addcom pu=Public
    Example: pu Hello again.
    Example: delcom pu
    """

    key = "addcom"
    aliases = ("delcom",)

    def run(self) -> None:
        aliases = dict(profile.load(self.caller).channel_aliases)
        alias = self.lhs.lower()
        if self.cmdstring == "delcom":
            if aliases.pop(alias, None) is None:
                raise Refused(f"You have no alias {quoted(alias)}. Type comlist to see yours.")
            outcome = f"The alias {alias} is removed."
        else:
            self._check(alias, aliases)
            channel = self.channel(self.rhs or "")
            channel.connect(self.account)
            aliases[alias] = channel.id
            outcome = f"You are on {channel.key}. Type {alias} <text> to talk, or {alias} off to leave."
        profile.change(self.caller, channel_aliases=aliases)
        self.caller.cmdset.add_default(settings.CMDSET_CHARACTER, persistent=False)
        self.reply(outcome)

    def _check(self, alias: str, aliases: dict[str, int]) -> None:
        if not self.rhs or not _ALIAS.fullmatch(alias):
            raise Refused("An alias is one word of up to 15 letters and digits. Type something like: addcom pu=Public")
        for command in self.cmdset.commands:
            if alias in (command.key, *command.aliases) and not (isinstance(command, CmdAlias) or command.is_exit):
                raise Refused(f"{alias} is already a command. Choose another alias.")
        if alias not in aliases and len(aliases) >= MOST_ALIASES:
            raise Refused(f"You have {MOST_ALIASES} aliases, which is the limit. Type delcom <alias> to remove one.")
