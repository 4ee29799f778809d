"""Sending text and data to connections.

Whatever is sent in one turn of the reactor goes to the portal as one message, in order.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from world.engine.page import Page
from world.present import reader
from world.present.render import render


@dataclass(frozen=True, slots=True)
class Message:
    session: Any
    text: str = ""
    """Markup."""
    data: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """JSON payloads by name, such as combat_state. Do not change one after sending it."""


def deliver(messages: Iterable[Message]) -> None:
    for message in messages:
        if message.text:
            message.session.data_out(text=message.text, **message.data)
        elif message.data:
            message.session.data_out(**message.data)


def sessions_of(target: Any) -> list[Any]:
    """The connections of a character or an account, or the one given."""
    return list(target.sessions.all()) if hasattr(target, "sessions") else [target]


def show(target: Any, page: Page) -> None:
    """Show a page to a character, an account or one connection, fitted to each window."""
    deliver(Message(session, render(page, reader.of(session))) for session in sessions_of(target))
