"""A scene's page as a place to play: what the game's thread does for it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.core import signing

from commands import relay
from typeclasses.tracker import tracker_of
from web.fights.card import card_of
from web.site.forms import Form
from world.core.errors import Refused
from world.core.online import company
from world.core.page import Page
from world.core.person import Person
from world.present import markup, notices, visits
from world.present.speech import as_typed, said_or_posed, within
from world.scenes import members, order, reading, service, speaking
from world.scenes.models import Scene

_RECEIPTS = signing.Signer(salt="scene lines")


class Vantage(NamedTuple):
    """What is not in the log."""

    key: str = ""
    version: int = 0
    barrier: str = ""
    """Why the visitor cannot play."""
    card: dict[str, Any] | None = None
    asides: Sequence[tuple[int, str]] = ()
    replies: Sequence[str | Page] = ()
    at_hand: Sequence[str] = ()
    due: str = ""


def vantage_of(character: Any, person: Person, scene: Scene) -> Vantage:
    barrier, room = members.why_out_of_reach(character, scene), service.room_of(scene)
    if room is None or scene.readable_to is not None:
        return Vantage(barrier=barrier)
    was_there = character in company(room)
    visit = visits.begin(character, room, plays=not barrier, staff=person.staff)
    if barrier:
        return Vantage(visit.key, visit.version, barrier)
    if not was_there and (tracker := tracker_of(room)):
        tracker.arm()
    posers, present = order.in_room(room), {each.id for each in company(room)}
    at_hand, due = [name for each, name, _ in posers if each in present], order.due(posers)
    card = card_of(character, person, room)
    return Vantage(
        visit.key, visit.version, "", card, list(visit.asides), list(visit.replies), at_hand, due[1] if due else ""
    )


def line_of(character: Any, form: dict[str, str]) -> str:
    """What would be typed for the form. Its prose has no % codes."""
    if form.get("command"):
        parts = (form["command"], form.get("with", ""), form.get("also", ""))
        return " ".join(within(" ".join(parts), speaking.LONGEST_SOURCE, "A command").split())
    text = within(form.get("text", ""), speaking.LONGEST_SOURCE, "A pose")
    if not text:
        raise Refused("Write something first.")
    if form.get("as") == "ooc":
        return f"ooc {as_typed(text)}"
    is_command = text.startswith("+") or text.lower().startswith("ooc ")
    if is_command and relay.works_afar(character, text):
        return text.replace("\n", "%r")
    typed = as_typed(text)
    if typed.startswith((speaking.POSE, speaking.JOINED)):
        return typed
    source = speaking.source_of_prose(character.key, typed)
    # The game drops the space after a ;, and reads two backslashes as one.
    if source.startswith(speaking.EMIT):
        return speaking.EMIT + source
    return speaking.POSE + source[1:] if source.startswith("; ") else source


def preview(character: Any, form: dict[str, str]) -> str:
    line = line_of(character, form)
    if line.lower().startswith("ooc "):
        return "<OOC> " + markup.plain(said_or_posed(character.key, line[4:].strip()))
    if line.startswith("+"):
        return f"This runs the command {line}"
    return markup.plain(speaking.worded(character.key, line.removeprefix(speaking.EMIT)).marked)


def play(form: Form, scene: Scene) -> None:
    character = form.character
    room, line = members.reach(character, scene), line_of(character, form)
    visit, sending = visits.begin(character, room, plays=True, staff=form.person.staff), hash((form["once"], line))
    if form["once"] and sending in visit.sent:
        return
    with visit.commanding():
        relay.run_in(room, character, visit, line)
    if visit.refusal:
        raise Refused(str(visit.replies.pop()))
    visit.sent.append(sending)
    confirm(character, form["shown"])


def receipt_for(person: Person, scene: Scene, first: int, last: int) -> str:
    """The page sends it back after the lines, which shows that they arrived."""
    return str(_RECEIPTS.sign_object([person.id, scene.pk, first, last]))


def confirm(character: Any, receipt: str) -> None:
    try:
        reader, scene_id, *run = _RECEIPTS.unsign_object(receipt)
    except signing.BadSignature:
        return
    if reader == character.id:
        reading.mark_read({(scene_id, reader): [run]})
        notices.recount([character])
