"""Telling a room. Whoever follows its scene from elsewhere reads which scene it is, and its page is kept up."""

from collections.abc import Callable
from typing import Any

from world.core.online import audience, scene_in
from world.present import markup, visits
from world.present.deliver import Message
from world.present.markup import TRACKER_OPENING


def _labeled(marked: str, scene: int) -> str:
    label = f"|m(Scene {scene})|n "
    if marked.startswith(TRACKER_OPENING):
        return TRACKER_OPENING + label + marked.removeprefix(TRACKER_OPENING)
    return markup.after(label, marked)


def from_scene(message: Message, scene: int) -> Message:
    """A message about a scene's own room, or with 0 about any other, as its connection should get it.

    From afar its data goes by other names, lest a client take it for the room where the character stands.
    """
    listener = scene and getattr(message.session, "puppet", None)
    if not listener or scene_in(listener.location) == scene:
        return message
    data = dict(
        (f"scene_{name}", {**payload, "scene": scene}) if name.startswith("combat_") else (name, payload)
        for name, payload in message.data.items()
    )
    return Message(message.session, message.text and _labeled(message.text, scene), data | {"topic": {"scene": scene}})


def tell_each(room: Any, words: Callable[[Any], str], *, logged: bool = False) -> None:
    """`words` gives a listener's markup. The page has a `logged` line from the log."""
    scene = scene_in(room)
    for listener in audience(room):
        if marked := words(listener):
            if scene and listener.location != room:
                listener.msg(_labeled(marked, scene), session=listener.sessions.all(), topic={"scene": scene})
            else:
                listener.msg(marked, session=listener.sessions.all())
    for visit in list(visits.at(room).values()):
        if not logged and (marked := words(visit.character)):
            visit.hear(marked)
        else:
            visit.stir()


def announce(room: Any, text: str, *, logged: bool = False) -> None:
    """Plain text."""
    marked = markup.literal(text)
    tell_each(room, lambda _: marked, logged=logged)
