"""Speech for chosen listeners. None of it is logged."""

from typing import Any

from world.core.errors import Refused
from world.core.online import company, place_of
from world.people import finding, overheard, personas
from world.people.service import signed
from world.present import markup, visits
from world.present.speech import framed, is_pose, posed


def _reachable(speaker: Any, people: list[Any], *, at_hand: bool = False) -> list[Any]:
    """Those who can hear. The speaker is told of the rest, and refused if there are no others."""
    reasons = {person: finding.why_unreachable(speaker, person, at_hand=at_hand) for person in people}
    trouble = "\n".join(filter(None, reasons.values()))
    if all(reasons.values()):
        raise Refused(trouble)
    if trouble:
        speaker.msg(markup.literal(trouble))
    return [person for person in people if not reasons[person]]


def _send(speaker: Any, listeners: list[Any], heard: str, echo: str, kind: str = overheard.PAGE) -> None:
    party = [speaker, *listeners]
    for person, words in ((speaker, echo), *((listener, heard) for listener in listeners)):
        others = [each.key for each in party if each != person] or [person.key]
        person.msg(words, **({"topic": {"pages": others}} if kind == overheard.PAGE else {}))
    overheard.keep(speaker, listeners, kind, heard)


def _party(people: list[Any]) -> str:
    names = ", ".join(person.key for person in people)
    return f"({names})" if len(people) > 1 else names


def last_paged(speaker: Any) -> list[Any]:
    return finding.by_ids(personas.load(speaker).last_paged)


def page(speaker: Any, people: list[Any], typed: str) -> None:
    listeners = _reachable(speaker, people)
    personas.change(speaker, last_paged=[person.id for person in people])
    name, party, several = speaker.key, _party(listeners), len(listeners) > 1
    if is_pose(typed):
        heard = posed(f"From afar, to {party}: " if several else "From afar, ", name, typed)
        _send(speaker, listeners, heard, posed(f"Long distance to {party}: ", name, typed))
    else:
        heard = framed(f"To {party}, {name} pages: " if several else f"{name} pages: ", typed)
        _send(speaker, listeners, heard, framed(f"You paged {party} with '", typed, "'"))
    for listener in listeners:
        if away := personas.load(listener).afk:
            speaker.msg(markup.literal(f"{listener.key} is AFK: {away}"))


def whisper(speaker: Any, people: list[Any], typed: str) -> None:
    room = place_of(speaker)
    for person in people:
        if person not in company(room):
            raise Refused(f"{person.key} is not here. Type page {person.key}=<text> to reach someone far off.")
    listeners = _reachable(speaker, people, at_hand=True)
    name, party, several = speaker.key, _party(listeners), len(listeners) > 1
    if is_pose(typed):
        heard = posed("You sense ", name, typed)
        echo = posed(f'{party} {"sense" if several else "senses"} "', name, typed, '"')
    else:
        heard = framed(f'{name} whispers "', typed, f'" to {party}.' if several else '"')
        echo = framed('You whisper "', typed, f'" to {party}.')
    _send(speaker, listeners, heard, echo, overheard.ASIDE)
    for visit in filter(None, (visits.at(room).get(listener.id) for listener in listeners)):
        visit.hear(heard)


def emit_to(speaker: Any, people: list[Any], typed: str) -> None:
    listeners, marked = _reachable(speaker, people), markup.prose(typed)
    if listeners != [speaker]:
        speaker.msg(framed(f"You emit to {_party(listeners)}: ", typed))
    for listener in listeners:
        listener.msg(signed(listener, speaker.key, marked))
    overheard.keep(speaker, listeners, overheard.ASIDE, marked)
