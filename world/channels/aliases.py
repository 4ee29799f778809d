"""Each player's own short names for channels."""

import re
from functools import cache
from typing import Any

from django.conf import settings
from evennia.comms.models import ChannelDB

from world.channels import service
from world.channels.models import Alias
from world.core.assembly import names_of
from world.core.errors import Refused
from world.core.features import installed
from world.core.saving import saving
from world.core.words import quoted
from world.people.finding import by_ids
from world.present.markup import literal

MOST_ALIASES = 20
_ALIAS = re.compile(r"[+.-]?[a-z][a-z0-9]{0,14}")


def of(character: Any) -> dict[str, int]:
    """The channels' ids, by alias. They are kept, so that talk goes on while the database is away."""
    if character.ndb.channel_aliases is None:
        stored = Alias.objects.filter(character_id=character.id).order_by("pk")
        character.ndb.channel_aliases = dict(stored.values_list("name", "channel"))
    return dict(character.ndb.channel_aliases)


def channel_behind(character: Any, alias: str) -> Any:
    channel_id = of(character).get(alias)
    if channel_id is None:
        return service.named(character, service.PUBLIC_CHANNEL)
    for channel in service.open_to(character).values():
        if channel.id == channel_id:
            return channel
    raise Refused(f"The channel behind {alias} is gone or closed to you. Type delcom {alias}.")


@cache
def _command_names() -> set[str]:
    return {name for feature in installed().values() for command in feature.commands for name in names_of(command)}


def _is_a_command(alias: str) -> bool:
    return alias != service.PUBLIC_ALIAS and alias in _command_names()


def _renew_commands(character: Any) -> None:
    character.ndb.channel_aliases = None
    character.cmdset.add_default(settings.CMDSET_CHARACTER, persistent=False)


def add(character: Any, alias: str, typed_channel: str) -> Any:
    """It also joins the channel, which it gives."""
    own = of(character)
    if not typed_channel or not _ALIAS.fullmatch(alias):
        raise Refused("An alias is one word of up to 15 letters and digits. Type something like: addcom pu=Public")
    if _is_a_command(alias):
        raise Refused(f"{alias} is already a command. Choose another alias.")
    if alias not in own and len(own) >= MOST_ALIASES:
        raise Refused(f"You have {MOST_ALIASES} aliases, which is the limit. Type delcom <alias> to remove one.")
    channel = service.named(character, typed_channel)
    service.join(character, channel)
    with saving():
        Alias.objects.update_or_create(character_id=character.id, name=alias, defaults={"channel": channel.id})
    _renew_commands(character)
    return channel


def remove(character: Any, alias: str) -> None:
    with saving():
        if not Alias.objects.filter(character_id=character.id, name=alias).delete()[0]:
            raise Refused(f"You have no alias {quoted(alias)}. Type comlist to see yours.")
    _renew_commands(character)


def retire_displaced(character: int, **_: object) -> None:
    """Someone whose alias or shorthand a new command has taken is told so, once."""
    for player in by_ids([character]):
        _tell_of_shorthands(player)
        for alias in filter(_is_a_command, of(player)):
            remove(player, alias)
            player.msg(
                literal(f"Your channel alias {alias} is now a command. Type addcom <alias>=<channel> for another.")
            )


def _tell_of_shorthands(player: Any) -> None:
    for channel in ChannelDB.objects.exclude(db_key__in=(service.PUBLIC_CHANNEL, service.STAFF_CHANNEL)):
        taken = [word for word in service.shorthands(channel) if _is_a_command(word)]
        told = player.attributes.get("shorthands_taken", "", strattr=True).split() if taken else []
        if (untold := [word for word in taken if word not in told]) and service.is_on(player, channel):
            player.attributes.add("shorthands_taken", " ".join([*told, *untold]), strattr=True)
            advice = f"Type @chat {channel.key}=<text> to talk there."
            player.msg(literal(f"{untold[-1]} is now a command, and not short for {channel.key}. {advice}"))
