"""A login. Each has one character of the same name."""

from collections.abc import Iterator
from typing import Any

from evennia.accounts.accounts import DefaultAccount

from typeclasses import bans
from world.people.service import has_blocked
from world.present import deliver


class Account(DefaultAccount):
    @property
    def own_character(self) -> Any:
        """The account's character, connected or not."""
        return self.db._last_puppet

    @classmethod
    def is_banned(cls, **kwargs: Any) -> bool:
        address = kwargs.get("ip") or ""
        return bans.is_banned(kwargs.get("username") or "", address if isinstance(address, str) else address[0])

    def at_post_create_character(self, character: Any, **kwargs: Any) -> None:
        super().at_post_create_character(character, **kwargs)
        character.db.creator_id = self.id

    def at_pre_channel_msg(self, message: str, channel: Any, senders: Any = None, **kwargs: Any) -> str:
        """The channel has already worded the line."""
        return message

    def channel_msg(self, message: str, channel: Any, senders: Any = None, **kwargs: Any) -> None:
        """Who may hear is worked out as each connection's turn comes, since a channel may have hundreds."""
        for session in self.sessions.all():
            deliver.in_pieces(session, self._if_heard(message, channel, senders or ()), topic={"channel": channel.key})

    def _if_heard(self, message: str, channel: Any, senders: Any) -> Iterator[str]:
        listener = self.own_character
        if channel.access(self, "listen") and not (listener and any(has_blocked(listener, s.id) for s in senders)):
            yield message
