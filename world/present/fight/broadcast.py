"""Telling a room about a step: one message for each connection, holding only what its viewer may know."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from world.engine.events import BYSTANDER, Seen, Viewer, seen_by
from world.engine.fight import DECLARED
from world.engine.state import Prompt
from world.fights import access
from world.fights.live import Live, Report
from world.present import reader
from world.present.deliver import Message, deliver, page_message, sessions_of
from world.present.fight import lines, payload
from world.present.fight.board import board
from world.present.markup import link
from world.sheets.profiles import Person


def _clickable(session: Any) -> bool:
    return bool(session.protocol_flags.get("MXP")) and not reader.of(session).screen_reader


class _Telling:
    def __init__(self, live: Live) -> None:
        self.live = live

    @cached_property
    def payloads(self) -> payload.Payloads:
        return payload.Payloads(self.live)

    def data(self, session: Any, person: Person, viewer: Viewer) -> dict[str, Any]:
        data = {"combat_state": self.payloads.for_person(person, viewer)}
        if fighter := self.live.fighter_of(person.id):
            vitals = payload.vitals(self.live.ruleset.health(self.live.fight, fighter))
            if vitals != session.ndb.vitals:
                session.ndb.vitals = data["char_vitals"] = vitals
        return data

    def prompt_lines(self, session: Any, prompts: Sequence[Prompt]) -> list[str]:
        if not prompts:
            return []
        shown = [lines.prompt_line(self.live, prompt, clickable=_clickable(session)) for prompt in prompts[:2]]
        if len(prompts) > 2:
            shown.append(
                lines.marked(f"{lines.waiting_text(self.live)} +combat/as takes several names, such as Vamp*.")
            )
        return shown


def _without_repeats(live: Live, prompt: Prompt, story: list[str], declarations: list[str]) -> list[str]:
    """Leave out the announcement of an attack that the viewer's own prompt is about to make."""
    if not (declarations and prompt.reaction and declarations[-1] in lines.question(live, prompt)):
        return story
    return [line for line in story if line != lines.marked(declarations[-1])]


def _with_why(live: Live, story: list[str], events: list[Seen]) -> list[str]:
    """In a browser, each line that has sums behind it ends with a link to them."""
    rolled, why = lines.event_lines(seen for seen in events if seen.rolls), f"+combat/why {live.id}/{live.head}"
    return [f"{line} {link(why, 'why')}" if line in rolled else line for line in story]


def broadcast(live: Live, report: Report, characters: Iterable[Any]) -> None:
    telling, fight = _Telling(live), live.fight
    public = lines.event_lines(seen_by(BYSTANDER, report.events))
    secrets = any(event.private or event.referee for event in report.events)
    earlier = {prompt.id for prompt in report.earlier_prompts}
    turns = {(prompt.fighter, prompt.key) for prompt in fight.state.prompts if not prompt.reaction}
    turn_moved = bool(turns - live.announced) and not live.more
    live.announced = live.announced if live.more or not turns else turns
    concluded = not live.active or any(event.kind == "decided" for event in report.events)
    waiting = [] if concluded or live.more else [lines.marked(lines.waiting_text(live))]
    declarations = [event.text for event in report.events if event.kind == DECLARED and event.text]
    messages = []
    for character in characters:
        sessions = [(session, reader.of(session)) for session in sessions_of(character)]
        known = secrets or any(window.gmcp for _, window in sessions)
        person = Person.of(character) if known else Person(character.id, "")
        viewer = access.viewer(live, person) if known else BYSTANDER
        story = lines.event_lines(seen_by(viewer, report.events)) if secrets else public
        own, acted = access.prompts_for(live, person.id), person.id == report.actor.id
        due = [p for p in own if (acted or p.id not in earlier) and not (concluded and lines.over(live, p))]
        if due:
            story = _without_repeats(live, due[0], story, declarations)
        ending = waiting if not own and (acted or (turn_moved and fight.begun)) else []
        # A step that a viewer may not know of shows them nothing, not even that there was one.
        noticed = story or public or not secrets or acted
        for session, window in sessions:
            told = _with_why(live, story, seen_by(viewer, report.events)) if window.browser else story
            text = "\n".join([*told, *telling.prompt_lines(session, due), *ending])
            data = telling.data(session, person, viewer) if window.gmcp and noticed else {}
            messages.append(Message(session, text, data))
    deliver(messages)


def catch_up(live: Live, character: Any, sessions: Iterable[Any], *, with_board: bool, heading: str = "") -> None:
    """Where the fight stands, and the viewer's open prompts."""
    telling, person = _Telling(live), Person.of(character)
    viewer, own = access.viewer(live, person), access.prompts_for(live, person.id)
    messages = []
    for session in sessions:
        window = reader.of(session)
        if heading:
            messages.append(Message(session, lines.marked(heading)))
        # A browser has the card, and gets the board only by asking for it.
        if with_board and not (heading and window.browser):
            messages.append(
                page_message(session, board(live, viewer, art=not (window.screen_reader or window.browser)))
            )
        text = "\n".join(telling.prompt_lines(session, own))
        messages.append(Message(session, text, telling.data(session, person, viewer) if window.gmcp else {}))
    deliver(messages)


def notify(characters: Iterable[Any], text: str) -> None:
    """A line from the tracker that is no step."""
    line = lines.marked(text)
    deliver([Message(session, line) for character in characters for session in sessions_of(character)])


def send_data(character: Any, **payloads: dict[str, Any]) -> None:
    takers = [session for session in sessions_of(character) if reader.of(session).gmcp]
    for session in takers:
        session.ndb.vitals = payloads.get("char_vitals", session.ndb.vitals)
    deliver([Message(session, data=payloads) for session in takers])
