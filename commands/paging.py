"""Long readings, a page at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from commands.base import Command
from world.present import deliver
from world.scenes import receipts

PAGE_CHARACTERS = 200_000
MORE = "There is more. Type +more to go on."


def _page(reader: Any, pieces: Iterator[str]) -> Iterator[str]:
    size = 0
    for piece in pieces:
        size += len(piece)
        if size > max(PAGE_CHARACTERS, len(piece)):
            reader.ndb.more = chain([piece], pieces)
            yield MORE
            return
        yield piece


def read_out(command: Command, pieces: Iterable[str]) -> None:
    """Send pieces of markup, each made only when its turn comes. Past a page, the rest waits for +more."""
    command.caller.ndb.more = None
    deliver.in_pieces(command.session, _page(command.caller, iter(pieces)))
    receipts.ask([command.session])


class CmdMore(Command):
    """Go on with a long recap, log or recall.

    Usage: +more

    They stop after every 200,000 characters. Starting another, or a restart of the game, loses your place.

    Example: +more
    """

    key = "+more"
    help_category = "scenes"

    def run(self) -> None:
        if self.caller.ndb.more is None:
            self.reply("There is no more. Type +recap or +scene/log to read something.")
        else:
            read_out(self, self.caller.ndb.more)
