"""Who may hear, talk on, make and delete a channel. Accounts subscribe; characters speak."""

import re
from typing import Any

from evennia.comms.models import ChannelDB
from evennia.utils.create import create_channel

from world.channels.models import Title
from world.core.errors import Refused
from world.core.matching import fold, match, number
from world.core.outages import FAILURES
from world.core.ranks import require_admin
from world.core.saving import saving
from world.people import profiles
from world.people.finding import account_of
from world.people.service import has_blocked
from world.present.speech import as_plain, required, said_or_posed, within

PUBLIC_CHANNEL, PUBLIC_ALIAS = "Public", "pub"
STAFF_CHANNEL = "Staff"
LINES_KEPT = 50
LONGEST_LINE = 4000
LONGEST_TITLE = 30
_RECALLED = 10
_SHORTEST_SHORTHAND = 3
"""Letters after the +. With fewer, a slip such as +p Bob=secret would go to all of Public."""
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9-]{1,19}")


def _all() -> list[Any]:
    """While the database is away, those in memory, so that talk goes on."""
    try:
        return list(ChannelDB.objects.order_by("id"))
    except FAILURES:
        return sorted(ChannelDB.get_all_cached_instances(), key=lambda channel: channel.id)


def open_to(character: Any) -> dict[str, Any]:
    account = account_of(character)
    return {each.key: each for each in _all() if each.access(account, "listen")}


def named(character: Any, typed: str) -> Any:
    channels = open_to(character)
    return channels[match(typed, channels, "channel", "Type @channel for the list.")]


def by_shorthand(character: Any, word: str) -> Any:
    """The one channel whose name begins as `+plo` does, or None."""
    if not word.startswith("+") or len(word) <= _SHORTEST_SHORTHAND:
        return None
    found = [channel for name, channel in open_to(character).items() if name.lower().startswith(word[1:])]
    return found[0] if len(found) == 1 else None


def shorthands(channel: Any) -> list[str]:
    name = f"+{channel.key.lower()}"
    return [name[:end] for end in range(_SHORTEST_SHORTHAND + 1, len(name) + 1)]


def is_on(character: Any, channel: Any) -> bool:
    return bool(channel.has_connection(account_of(character)))


def join(character: Any, channel: Any) -> None:
    channel.connect(account_of(character))


def leave(character: Any, channel: Any) -> None:
    channel.disconnect(account_of(character))


def listeners(channel: Any) -> list[str]:
    return sorted(each.key for each in channel.subscriptions.online() if channel.access(each, "listen"))


def talk(character: Any, channel: Any, typed: str | None) -> None:
    typed = required(typed, f"@chat {channel.key}=Hello.")
    if len(typed) > LONGEST_LINE:
        raise Refused(f"A channel takes up to {LONGEST_LINE:,} characters at once. Send it in parts.")
    if not is_on(character, channel):
        raise Refused(f"You are not on {channel.key}. Type @channel/on {channel.key} to join.")
    if not channel.access(account_of(character), "send"):
        raise Refused(f"You can listen to {channel.key} but not talk on it. Type +staff to see whom to ask.")
    title = _titles(character).get(channel.id)
    channel.msg(said_or_posed(f"({title}) {character.key}" if title else character.key, typed), senders=[character])


def _titles(character: Any) -> dict[int, str]:
    """Kept in memory, so that talk goes on while the database is away."""
    if character.ndb.titles is None:
        try:
            character.ndb.titles = dict(Title.objects.filter(character_id=character.id).values_list("channel", "text"))
        except FAILURES:
            return {}
    return dict(character.ndb.titles)


def preload(character: Any) -> None:
    """Bring into memory what it takes to talk and to listen."""
    account = account_of(character)
    _ = account.own_character, _titles(character)
    for channel in open_to(character).values():
        _ = is_on(character, channel), channel.access(account, "send"), channel.mutelist, channel.history()


def set_title(by: Any, character: Any, channel: Any, typed: str) -> str:
    """With nothing typed it is removed, which staff can do to someone else's. Brackets keep it apart from the name."""
    title = within(" ".join(as_plain(typed).split()), LONGEST_TITLE, "A title")
    if re.search(r"[()]", fold(title)):
        raise Refused("A title is shown in brackets, so it cannot hold any. Type it without them.")
    if by != character:
        if title:
            raise Refused("Someone else's title can only be cleared. Type nothing after the =.")
        profiles.moderate(by, character, f"cleared {{}} title on {channel.key}")
    with saving():
        Title.objects.update_or_create(character_id=character.id, channel=channel.id, defaults={"text": title})
    character.ndb.titles = None
    return title


def recall(character: Any, channel: Any, count: str | None) -> list[str]:
    """The last lines, as markup."""
    wanted = number(count, "The number of lines", 1, LINES_KEPT) if count else _RECALLED
    return [line.marked for line in channel.history() if not has_blocked(character, line.speaker_id)][-wanted:]


def create(character: Any, name: str, about: str) -> Any:
    require_admin(character)
    if not _NAME.fullmatch(name):
        raise Refused("A channel's name is 2 to 20 letters, digits or hyphens. Type @channel/create Plots=Ideas.")
    if ChannelDB.objects.filter(db_key__iexact=name).exists():
        raise Refused(f"There is already a channel called {name}. Choose another name.")
    return create_channel(name, desc=about, locks="listen:all();send:all()")


def delete(character: Any, typed: str) -> None:
    require_admin(character)
    channel = named(character, typed)
    if channel.key in (PUBLIC_CHANNEL, STAFF_CHANNEL):
        raise Refused(f"The game needs {channel.key}. Type @channel/off {channel.key} to stop hearing it.")
    if fold(typed) != fold(channel.key):
        raise Refused(f"Deleting takes the whole name. Type @channel/delete {channel.key}.")
    channel.delete()
