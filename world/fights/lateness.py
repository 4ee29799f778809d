"""Keeping an answer that was meant for one prompt off the next."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from world.core.errors import Refused
from world.core.matching import fold
from world.engine.fight import AnyFighter
from world.engine.orders import parse_order
from world.engine.state import Prompt
from world.fights.live import Answer, Live

CROSSING_SECONDS = 5.0
"""A line this soon after someone else answered for its sender was probably typed before they saw that."""
DOUBLE_SECONDS = 0.5
"""The same line again this soon is one press of a key that counted twice."""

_PIN = re.compile(r"\s*#([0-9]{1,9})\s*$")


def unpinned(command: str) -> tuple[str, int | None]:
    """A button ends its command with the prompt's id: `dodge #57`."""
    found = _PIN.search(command[-24:])
    return (command[: len(command) - len(found[0])], int(found[1])) if found else (command, None)


def _stale(live: Live, fighter: AnyFighter) -> Refused:
    prompt = live.fight.prompt_of(fighter)
    now = f"{fighter.name}: {live.ruleset.question(live.fight, prompt)}" if prompt else "Type +combat to catch up."
    return Refused(f"That answer was for an earlier prompt, so it was not used. {now}")


def _same_turn(earlier: Prompt, prompt: Prompt) -> bool:
    return (earlier.key, earlier.kind) == (prompt.key, prompt.kind) and not prompt.reaction


@contextmanager
def only_once(live: Live, fighters: Iterable[AnyFighter], line: str, sender: int, sent: float) -> Iterator[None]:
    """Around an answer for these fighters. A double of the last is refused where it would answer their next prompt."""
    last, line, head = live.last_answer, fold(line), live.head
    if last and last[:3] == (sender, line, head) and sent - last.sent < DOUBLE_SECONDS:
        for fighter in fighters:
            closed, prompt = live.closed.get(fighter.id), live.fight.prompt_of(fighter)
            if prompt and closed and closed.step == head and not _same_turn(closed.prompt, prompt):
                now = f"{fighter.name}: {live.ruleset.question(live.fight, prompt)}"
                raise Refused(f"That came twice in a moment, so it was used once. {now}")
    yield
    if live.head != head:
        live.last_answer = Answer(sender, line, live.head, sent)


@contextmanager
def once_for_all(live: Live, line: str, sender: int, sent: float, *, pinned: bool = False) -> Iterator[None]:
    """Around a line that anyone may type, and that two people are apt to type together. A pin shows which it meant."""
    last = live.last_answer
    if last and not pinned and (last.line, last.step) == (line, live.head):
        patience = DOUBLE_SECONDS if last.sender == sender else CROSSING_SECONDS
        if sent - last.sent < patience:
            live.last_answer = None
            raise Refused(f"The fight has just moved on. To move it on again, type +combat/{line} once more.")
    yield
    live.last_answer = Answer(sender, line, live.head, sent)


def require_timely(live: Live, fighter: AnyFighter, command: str, pin: int | None, sender: int, sent: float) -> None:
    prompt = live.fight.prompt_of(fighter)
    if pin is not None:
        if prompt is None or prompt.id != pin:
            raise _stale(live, fighter)
        return
    closed = live.closed.get(fighter.id)
    verb = live.ruleset.verbs_by_name.get(parse_order(command).verb)
    if not (prompt and closed and verb and closed.prompt.kind in verb.answers and prompt.kind in verb.answers):
        return
    if _same_turn(closed.prompt, prompt):
        return
    crossed = (
        closed.skipped and closed.by != sender and closed.step == live.head and sent < closed.at + CROSSING_SECONDS
    )
    if crossed:
        live.closed[fighter.id] = closed._replace(skipped=False)
    if crossed or sent < closed.at:
        raise _stale(live, fighter)


def require_unskipped(live: Live, sender: int, sent: float) -> None:
    """Two people who skip the same turn must not skip the next one too."""
    for closed in live.closed.values():
        crossed = closed.skipped and closed.by != sender and sent < closed.at + CROSSING_SECONDS
        if closed.step == live.head and (crossed or sent < closed.at):
            name = live.fight.fighter(closed.prompt.fighter).name
            raise Refused(f"The fight has just moved on from {name}. To skip the next too, type +combat/skip <name>.")
