"""A channel. Accounts subscribe; characters speak."""

from contextlib import suppress
from typing import Any

import msgspec
from evennia.comms.comms import DefaultChannel

from world.channels.service import LINES_KEPT
from world.core.outages import FAILURES
from world.present import markup

_HISTORY = "history"


class Spoken(msgspec.Struct, frozen=True):
    speaker_id: int
    marked: str


class Channel(DefaultChannel):
    def at_pre_msg(self, message: str, **kwargs: Any) -> str:
        """`message` is markup. Angle brackets keep even a channel named Combat from passing for the tracker."""
        return f"|c{markup.escape(f'<{self.key}>')}|n {message}"

    def at_post_msg(self, message: str, **kwargs: Any) -> None:
        speaker_id = next((sender.id for sender in kwargs.get("senders", ())), 0)
        kept = [*self.history(), Spoken(speaker_id, message)][-LINES_KEPT:]
        with suppress(*FAILURES):  # The line has been heard, so a refusal would only have it said twice.
            self.attributes.add(_HISTORY, msgspec.json.encode(kept).decode(), strattr=True)

    def history(self) -> list[Spoken]:
        return msgspec.json.decode(self.attributes.get(_HISTORY, strattr=True) or "[]", type=list[Spoken])

    def post_join_channel(self, joiner: Any, **kwargs: Any) -> None:
        """Evennia would add input aliases here, which take over any command of the same name."""

    def post_leave_channel(self, leaver: Any, **kwargs: Any) -> None:
        """There are no input aliases to remove."""
