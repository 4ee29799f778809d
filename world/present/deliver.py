"""Sending text and data to connections.

Each connection gets its output in order. Whatever may be long is made in pieces, between other people's commands.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct, to_builtins

from world.core.page import Page
from world.present import reader
from world.present.render import rendering


class Message(Struct, frozen=True):
    session: Any
    text: str = ""
    """Markup."""
    data: Mapping[str, Mapping[str, Any]] = {}
    """JSON payloads by name, such as combat_state. Do not change one after sending it."""

    @property
    def parts(self) -> dict[str, Any]:
        return {"text": self.text, **self.data} if self.text else {**self.data}


def deliver(messages: Iterable[Message]) -> None:
    for message in messages:
        if parts := message.parts:
            message.session.data_out(**parts)


def sessions_of(target: Any) -> list[Any]:
    """The connections of a character or an account, with any page from which it is commanding; or the one given."""
    return [*target.sessions.all(), *filter(None, [target.ndb.visit])] if hasattr(target, "sessions") else [target]


def in_turn(session: Any, make: Callable[[], Message]) -> None:
    """Send a message that takes work to make, as one of many."""

    def piece() -> Iterator[dict[str, Any]]:
        yield make().parts

    session.sessionhandler.data_out_in_pieces(session, piece())


def in_pieces(session: Any, pieces: Iterable[str], **data: Mapping[str, Any]) -> None:
    """Send pieces of markup, each a message with the data. An empty one is a pause in the work."""
    session.sessionhandler.data_out_in_pieces(session, ({"text": piece, **data} if piece else {} for piece in pieces))


def _page_in_pieces(page: Page, window: reader.Reader) -> Iterator[dict[str, Any]]:
    """A browser also gets it as data, to lay out for itself."""
    lines = []
    for piece in rendering(page, window):
        lines += piece
        yield {}
    data = {"page": to_builtins(page)} if window.browser and not window.screen_reader else {}
    yield {"text": "\n".join(lines), **data}


def show(target: Any, page: Page) -> None:
    """Show a page to a character, an account or one connection, fitted to each window."""
    for session in sessions_of(target):
        session.sessionhandler.data_out_in_pieces(session, _page_in_pieces(page, reader.of(session)))
