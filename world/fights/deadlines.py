"""What happens next if nobody types anything. It is worked out from stored times, so it survives a restart."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple

from django.conf import settings

from world.engine.state import Prompt
from world.fights.live import Live

PACE_SECONDS = 1.0
"""Between steps of a fight that plays itself. A crowd's steps are shorter, and follow sooner."""
MOST_UNATTENDED = 150
"""Steps in a row with no person in them, after which nothing more happens by itself."""
_A_DAY = 86_400


class Deadline(NamedTuple):
    at: float
    what: Literal["play", "answer", "remind", "pause", "nothing"]
    prompt: Prompt | None = None


def _all(live: Live, woke: float, dropped: Mapping[int, float], reminded: Collection[int]) -> Iterator[Deadline]:
    config, fight = settings.SKIRMUSH, live.fight
    # After a restart, people get the time to reconnect that a dropped link would give them.
    earliest = woke + min(config.dropped_seconds, config.defense_seconds)
    own_defense = int(fight.shared_option("defense")) * 60
    defense_seconds = own_defense or (0 if live.slow else config.defense_seconds)
    if not live.slow:
        yield Deadline(max(earliest, live.touched + max(config.idle_hours * 3600, 2 * own_defense)), "pause")
    if live.unattended >= MOST_UNATTENDED:
        return
    turn_seconds = int(fight.options["clock"]) * 60 if fight.begun and not fight.decided else 0
    for prompt in fight.state.prompts:
        allowed = defense_seconds if prompt.reaction else turn_seconds
        if allowed:
            # Whoever is given longer than usual is not expected to stay connected for it.
            hurried = prompt.reaction and allowed <= config.defense_seconds
            gone = dropped.get(fight.fighter(prompt.fighter).character or 0) if hurried else None
            due = min(prompt.since + 1 + allowed, gone + config.dropped_seconds if gone else float("inf"))
            yield Deadline(max(earliest, due), "answer", prompt)
        if prompt.id not in reminded and config.reminder_seconds:
            wait = min(config.reminder_seconds, allowed * 0.75 if allowed else float("inf"))
            yield Deadline(prompt.since + 1 + wait, "remind", prompt)


def next_deadline(
    live: Live, now: float, woke: float, dropped: Mapping[int, float], reminded: Collection[int]
) -> Deadline:
    """`woke` is when the server started, and `dropped` holds when each absent character's link went."""
    if live.more and live.unattended < MOST_UNATTENDED:
        return Deadline(now + PACE_SECONDS * live.step_size, "play")
    return min(_all(live, woke, dropped, reminded), key=lambda each: each.at, default=Deadline(now + _A_DAY, "nothing"))
