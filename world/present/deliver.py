"""Sending text and data to connections.

Whatever is sent in one turn of the reactor goes to the portal as one message, in order.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct, to_builtins

from world.engine.page import Page
from world.present import reader
from world.present.render import render


class Message(Struct, frozen=True):
    session: Any
    text: str = ""
    """Markup."""
    data: Mapping[str, Mapping[str, Any]] = {}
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


def page_message(session: Any, page: Page) -> Message:
    """A page fitted to the window. A browser also gets it as data, to lay out for itself."""
    window = reader.of(session)
    data = {"page": to_builtins(page)} if window.browser and not window.screen_reader else {}
    return Message(session, render(page, window), data)


def show(target: Any, page: Page) -> None:
    """Show a page to a character, an account or one connection, fitted to each window."""
    deliver(page_message(session, page) for session in sessions_of(target))
