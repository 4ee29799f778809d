"""What features tell each other, and a game's own code, once it is stored. Each carries ids and plain data."""

from functools import partial
from typing import Any

from django.dispatch import Signal
from evennia.utils import logger
from twisted.internet import reactor

from world.core.saving import once_saved

fight_started = Signal()
"""fight, room, ruleset, starter."""
fight_paused = Signal()
"""fight, room, ruleset, characters."""
fight_resumed = Signal()
"""fight, room, ruleset, characters. Also when one is reopened."""
fight_ended = Signal()
"""fight, room, ruleset, mock, private, characters, and the names of the `winners`. A reopened fight ends again."""
pose_made = Signal()
"""room, character, text, and the `scene` that logged it or 0."""
sheet_submitted = Signal()
"""character, ruleset."""
sheet_judged = Signal()
"""character, ruleset, status."""
letter_sent = Signal()
"""author, recipients."""
scene_ended = Signal()
"""scene."""
post_made = Signal()
"""board, post, author, and the number of the `reply` or 0."""
request_opened = Signal()
"""request, author, category."""
player_connected = Signal()
"""character."""


def announce(signal: Signal, **facts: Any) -> None:
    """Send it once the transaction is stored and the command has had its say. If that rolls back, never."""
    if signal.has_listeners():
        send = partial(_send, signal, facts)
        once_saved(partial(reactor.callLater, 0, send) if reactor.running else send)


def _send(signal: Signal, facts: dict[str, Any]) -> None:
    for subscriber, answer in signal.send_robust(None, **facts):
        if isinstance(answer, Exception):
            logger.log_err(f"The subscriber {subscriber.__module__}.{subscriber.__name__} failed: {answer!r}")
