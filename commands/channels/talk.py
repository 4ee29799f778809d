"""Channels, with both PennMUSH's and TinyMUX's ways of using them."""

import re
from typing import Any

from commands.base import Command
from commands.paging import read_out
from world.channels import aliases, service
from world.core.page import Page, Table, Text
from world.core.words import listed
from world.people import finding

_LAST = re.compile(r"last(?: +([0-9]+))?")


class ChannelCommand(Command):
    help_category = "channels"

    def channel(self, name: str) -> Any:
        return service.named(self.caller, name)

    def join(self, channel: Any) -> None:
        service.join(self.caller, channel)
        self.reply(f"You are on {channel.key}. Type @chat {channel.key}=<text> to talk.")

    def leave(self, channel: Any) -> None:
        service.leave(self.caller, channel)
        self.reply(f"You are off {channel.key}. Type @channel/on {channel.key} to come back.")

    def show_listeners(self, channel: Any) -> None:
        self.reply(f"On {channel.key} now: {listed(service.listeners(channel)) or 'nobody'}.")

    def set_title(self, channel: Any, name: str = "") -> None:
        character = finding.player(self.caller, name or "me")
        title = service.set_title(self.caller, character, channel, self.rhs or "")
        self.reply(
            f"On {channel.key}, {character.key} {f'is now ({title}) {character.key}' if title else 'has no title'}."
        )

    def recall(self, channel: Any, count: str | None) -> None:
        lines = service.recall(self.caller, channel, count)
        self.reply(f"Earlier on {channel.key}:" if lines else f"Nothing has been said on {channel.key} yet.")
        read_out(self, lines)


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
        service.talk(self.caller, self.channel(service.PUBLIC_CHANNEL), self.args)


class CmdChat(ChannelCommand):
    """Talk on any channel.

    Usage: @chat <channel>=<text>

    Example: @chat Public=Is anyone up for a scene?
    """

    key = "@chat"

    def run(self) -> None:
        service.talk(self.caller, self.channel(self.lhs), self.rhs)


class CmdChannel(ChannelCommand):
    """List, join and leave channels.

    Usage: @channel
           @channel/on <channel>
           @channel/off <channel>
           @channel/who <channel>
           @channel/recall <channel>[=<lines>]
           @channel/title <channel>=[<title>]

    A title of up to 30 characters stands before your name there. Staff clear someone's with <channel>/<name>=.
    Recall shows the last 10 lines, or up to 50. An admin can also use @channel/create <name>=<what it is for> and
    @channel/delete <name>.

    Example: @channel/off Public
    Example: @channel/on Public
    Example: @channel/recall Public=20
    Example: @channel/title Public=Harbormaster
    """

    key = "@channel"
    aliases = ("@chan", "+channels", "comlist", "@clist")
    switches_allowed = ("list", "on", "off", "join", "leave", "who", "recall", "create", "delete", "title")

    def run(self) -> None:
        match self.switch:
            case "" | "list":
                self._list()
            case "on" | "join":
                self.join(self.channel(self.args))
            case "off" | "leave":
                self.leave(self.channel(self.args))
            case "who":
                self.show_listeners(self.channel(self.args))
            case "recall":
                self.recall(self.channel(self.lhs), self.rhs)
            case "title":
                channel, _, name = self.lhs.partition("/")
                self.set_title(self.channel(channel), name)
            case "create":
                self.join(service.create(self.caller, self.lhs, self.rhs or ""))
            case "delete":
                service.delete(self.caller, self.args)
                self.reply(f"The channel {self.args} is deleted.")

    def _list(self) -> None:
        own = aliases.of(self.caller)
        rows = [
            (
                name,
                "on" if service.is_on(self.caller, channel) else "off",
                " ".join(alias for alias, channel_id in own.items() if channel_id == channel.id),
                channel.db.desc or "",
            )
            for name, channel in service.open_to(self.caller).items()
        ]
        advice = Text("Talk with +pub <text> or @chat <channel>=<text>. See also +help channels.")
        self.show(Page("Channels", [Table(("Channel", "Status", "Aliases", "About"), rows), advice]))


class CmdAlias(ChannelCommand):
    """Use a channel through its alias.

    Usage: <alias> <text>
           <alias> on | off | who | last [<lines>]

    Everyone has pub for the Public channel. Make more aliases with addcom.

    Example: pub Good morning.
    Example: pub last 5
    """

    key = service.PUBLIC_ALIAS

    def run(self) -> None:
        channel = aliases.channel_behind(self.caller, self.key)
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
            service.talk(self.caller, channel, self.args)


def alias_commands(character: Any) -> list[CmdAlias]:
    return [CmdAlias(key=alias, auto_help=False) for alias in aliases.of(character)]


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
        alias = self.lhs.lower()
        if self.cmdstring == "delcom":
            aliases.remove(self.caller, alias)
            self.reply(f"The alias {alias} is removed.")
        else:
            channel = aliases.add(self.caller, alias, self.rhs or "")
            self.reply(f"You are on {channel.key}. Type {alias} <text> to talk, or {alias} off to leave.")


class CmdComtitle(ChannelCommand):
    """Put a title before your name on a channel.

    Usage: comtitle <alias>=[<title>]

    Example: comtitle pub=Harbormaster
    Example: comtitle pub=
    """

    key = "comtitle"

    def run(self) -> None:
        alias = self.lhs.lower()
        self.set_title(
            aliases.channel_behind(self.caller, alias) if alias in aliases.of(self.caller) else self.channel(alias)
        )
