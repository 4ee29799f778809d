"""Telling a room about a step: one message for each connection, holding only what its viewer may know."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from world.core.person import Person
from world.engine import pace
from world.engine.cards import Health
from world.engine.events import BYSTANDER, Seen, Viewer, seen_by
from world.engine.fight import DECLARED, SEALED
from world.engine.retelling import briefly, gathered
from world.engine.state import Prompt
from world.fights import access
from world.fights.live import Live, Report
from world.present import reader
from world.present.deliver import Message, deliver, in_turn, show
from world.present.fights import lines, payload
from world.present.fights.board import board, by_ear
from world.present.markup import link
from world.present.notify import notify as notify
from world.present.notify import send_data as send_data
from world.present.rooms import from_scene

_MOST_SHOWN = 2
"""Of the prompts of someone who runs many NPCs."""
_MOST_AT_ONCE = 150
"""Fighters times connections. A larger crowd is told in turns, between other people's commands."""


def _clickable(session: Any) -> bool:
    return bool(session.protocol_flags.get("MXP")) and not reader.of(session).screen_reader


class _Telling:
    def __init__(self, live: Live) -> None:
        self.live = live
        self._questions: dict[int, str] = {}

    @cached_property
    def payloads(self) -> payload.Payloads:
        return payload.Payloads(self.live, self.question)

    def data(self, session: Any, person: Person, viewer: Viewer) -> dict[str, Any]:
        data = {"combat_state": self.payloads.for_person(person, viewer)}
        if fighter := self.live.fighter_of(person.id):
            vitals = payload.vitals(self.live.ruleset.health(self.live.fight, fighter))
            if vitals != session.ndb.vitals:
                session.ndb.vitals = data["char_vitals"] = vitals
        return data

    def question(self, prompt: Prompt) -> str:
        if prompt.id not in self._questions:
            self._questions[prompt.id] = lines.question(self.live, prompt)
        return self._questions[prompt.id]

    def unread(self, character_id: int, own: Sequence[Prompt], *, unchanged: bool = False) -> list[Prompt]:
        """Those of a character's prompts that are new, or read otherwise than when they were shown. Now none is."""
        before = self.live.shown.pop(character_id, {})
        now = {prompt.id: "" for prompt in own}
        now |= {p.id: (unchanged and before.get(p.id)) or self.question(p) for p in own[:_MOST_SHOWN]}
        if now:
            self.live.shown[character_id] = now
        return [prompt for prompt in own if now[prompt.id] != before.get(prompt.id)]

    def prompt_lines(self, session: Any, prompts: Sequence[Prompt]) -> list[str]:
        if not prompts:
            return []
        shown = [
            lines.prompt_line(self.live, prompt, self.question(prompt), clickable=_clickable(session))
            for prompt in prompts[:_MOST_SHOWN]
        ]
        if len(prompts) > _MOST_SHOWN:
            shown.append(
                lines.marked(f"{lines.waiting_text(self.live)} +combat/as takes several names, such as Vamp*.")
            )
        return shown


def _without_repeats(question: str, story: list[Seen], declarations: list[str]) -> list[Seen]:
    """Leave out the announcement of an attack that the viewer's own prompt is about to make."""
    if not (declarations and declarations[-1] in question):
        return story
    return [seen for seen in story if seen.line != declarations[-1]]


def _with_why(live: Live, told: list[str], story: list[Seen]) -> list[str]:
    """In a browser, each line that has sums behind it ends with a link to them."""
    why = link(f"+combat/why {live.id}/{live.head}", "why")
    return [f"{line} {why}" if seen.rolls else line for line, seen in zip(told, story, strict=True)]


def _health_left(health: Health | None, told: list[str]) -> list[str]:
    """Unless the rules have just said it themselves."""
    figures = f"{health.current} of {health.maximum}" if health else ""
    return [lines.marked(f"Your health: {figures}.")] if figures and not any(figures in line for line in told) else []


class _Reading(NamedTuple):
    """One character's share of a step."""

    person: Person
    viewer: Viewer
    story: list[Seen]
    due: list[Prompt]
    ending: list[str]
    noticed: bool


class _Step(_Telling):
    def __init__(self, live: Live, report: Report) -> None:
        super().__init__(live)
        fight, events, self.report = live.fight, report.events, report
        self._readings: dict[int, _Reading] = {}
        self.public = gathered(seen_by(BYSTANDER, events))
        self.public_lines = lines.event_lines(self.public)
        self.secrets = any(event.private or event.referee for event in events)
        # A secret order changes nobody else's question, and working them all out again would cost more than the step.
        self.sealing = bool(events) and all(event.kind == SEALED for event in events)
        self.concluded = not live.active or any(event.kind == "decided" for event in events)
        self.waiting = [] if self.concluded or live.more else [lines.marked(lines.waiting_text(live))]
        self.declarations = [event.text for event in events if event.kind == DECLARED and event.text]
        has_turns = not live.more and (fight.begun or not fight.decided)
        turns = {(prompt.fighter, prompt.key) for prompt in fight.state.prompts if has_turns and not prompt.reaction}
        # While the fight gathers, each joiner may change who is first. The room hears only that there is someone.
        self.turn_moved = bool(turns - live.announced) and (fight.begun or not live.announced)
        live.announced = turns or live.announced
        self.paced = bool(self.public) and pace.holds_all(fight)

    def _read(self, character: Any, sessions: list[Any]) -> _Reading:
        live = self.live
        known = self.secrets or any(map(reader.takes_data, sessions))
        person = Person.of(character) if known else Person(character.id, "")
        viewer = access.viewer(live, person) if known else BYSTANDER
        story = gathered(seen_by(viewer, self.report.events)) if self.secrets else self.public
        own, acted = access.prompts_for(live, person.id), person.id == self.report.actor.id
        was_asked = person.id in live.shown
        unread = self.unread(person.id, own, unchanged=self.sealing and not acted) if own or was_asked else []
        due = [prompt for prompt in (own if acted else unread) if not (self.concluded and lines.over(live, prompt))]
        if due and due[0].reaction:
            story = _without_repeats(self.question(due[0]), story, self.declarations)
        ending = self.waiting if not own and (acted or was_asked or self.turn_moved or self.paced) else []
        # A step that a viewer may not know of shows them nothing, not even that there was one.
        return _Reading(person, viewer, story, due, ending, bool(story or self.public or not self.secrets or acted))

    def message(self, character: Any, sessions: list[Any], session: Any) -> Message:
        """For one of a character's `sessions`."""
        if character.id not in self._readings:
            self._readings[character.id] = self._read(character, sessions)
        person, viewer, story, due, ending, noticed = self._readings[character.id]
        window = reader.of(session)
        story = list(map(briefly, story)) if window.brief else story
        told = self.public_lines if story is self.public else lines.event_lines(story)
        told = _with_why(self.live, told, story) if window.browser else told
        told = [*told, *_health_left(self.report.wounded.get(person.id), told)]
        text = "\n".join([*told, *self.prompt_lines(session, due), *ending])
        data = self.data(session, person, viewer) if window.gmcp and noticed else {}
        return from_scene(Message(session, text, data), self.live.record.scene_id)


def broadcast(live: Live, report: Report, characters: Iterable[Any]) -> None:
    listeners = [(character, character.sessions.all()) for character in characters]
    step, work = _Step(live, report), len(live.fight.present) * sum(len(sessions) for _, sessions in listeners)
    if work <= _MOST_AT_ONCE:
        deliver(step.message(character, sessions, each) for character, sessions in listeners for each in sessions)
        return
    step.live = replace(live, record=copy(live.record))  # The fight may have moved on by the time of a turn.
    for character, sessions in listeners:
        for session in sessions:
            in_turn(session, partial(step.message, character, sessions, session))


def catch_up(live: Live, character: Any, sessions: Iterable[Any], *, with_board: bool, heading: str = "") -> None:
    """Where the fight stands, and the viewer's open prompts."""
    telling, person, scene = _Telling(live), Person.of(character), live.record.scene_id
    viewer, own = access.viewer(live, person), access.prompts_for(live, person.id)
    telling.unread(person.id, own)
    for session in sessions:
        window = reader.of(session)
        if heading:
            deliver([from_scene(Message(session, lines.marked(heading)), scene)])
        # A browser has the card, and gets the board only by asking for it.
        if with_board and not (heading and window.browser):
            if window.screen_reader:
                show(session, by_ear(live, viewer, fighter.name if (fighter := live.fighter_of(person.id)) else ""))
            else:
                show(session, board(live, viewer, art=not window.browser))
        text = "\n".join(telling.prompt_lines(session, own))
        data = telling.data(session, person, viewer) if window.gmcp else {}
        deliver([from_scene(Message(session, text, data), scene)])
