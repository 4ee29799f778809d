"""A room's fight as one visitor may see and play it, for a page with no script. It reads live objects."""

import re
from typing import Any, NamedTuple

from typeclasses.tracker import paused_for, tracker_of
from web.fights import replay
from world.core.person import Person
from world.fights import access, agreement, history
from world.fights.live import Live
from world.present.fights import lines, payload
from world.sheets import library

_STEPS_OF_SECRETS = 6
_BARS_JOINING = "That is a referee's ruling, and after one you cannot join this fight yourself."
_HOW_TO_TYPE = re.compile(r"(?:^| )Type (?!.* Type ).*$")
_SHOWN_CHANCE = re.compile(r" \(\d+%\)$")


class Button(NamedTuple):
    label: str
    command: str
    asks: str = ""
    """A question to confirm first."""


def card_of(character: Any, person: Person, room: Any) -> dict[str, Any]:
    tracker = tracker_of(room)
    live = tracker.live if tracker else paused_for(character, room)
    starting = {} if tracker else {"rulesets": list(library.rulesets()), "default": library.default_ruleset().key}
    return starting | (_of_fight(live, person, room) if live else {"key": "none"})


def _of_fight(live: Live, person: Person, room: Any) -> dict[str, Any]:
    viewer, fighter = access.viewer(live, person), live.fighter_of(person.id)
    state = payload.Payloads(live).for_person(person, viewer)
    request = agreement.request_for(live, room, person.id) if live.active else None
    prompts = [each for each in (state["prompt"], *state.get("other_prompts", ())) if each and not each["idle"]]
    defense = live.ruleset.standing_orders[0]
    return {
        "key": f"{live.id} {live.head} {request}",
        "state": state,
        "active": live.active,
        "moment": replay.as_it_stands(live, viewer),
        "prompts": [_for_buttons(each, own=each is state["prompt"]) for each in prompts],
        "waiting": _HOW_TO_TYPE.sub("", lines.waiting_text(live)),
        "request": request,
        "secrets": history.secrets_lately(live, viewer, _STEPS_OF_SECRETS),
        "defenses": defense.values if fighter and live.active else (),
        "defense": fighter and (live.ruleset.default_orders | fighter.orders)[defense.name],
        "tools": _tools(live, person, state),
    }


def _for_buttons(prompt: dict[str, Any], *, own: bool) -> dict[str, Any]:
    """A choice's label may leave out its target, so they are grouped by that."""
    groups: dict[str, list[dict[str, Any]]] = {}
    for choice in sorted(prompt["choices"], key=lambda each: not each.get("target")):
        groups.setdefault(choice.get("target") or "", []).append(
            choice | {"label": _SHOWN_CHANCE.sub("", choice["label"])}
        )
    return prompt | {
        "text": _HOW_TO_TYPE.sub("", prompt["text"]) or prompt["text"],
        "groups": list(groups.items()),
        "own": own,
    }


def _tools(live: Live, person: Person, state: dict[str, Any]) -> list[Button]:
    """Those that the visitor's part allows. The commands have the last word."""
    fighter, keeper = live.fighter_of(person.id), state["you"]["keeper"]
    if not (fighter or keeper):
        return []
    if not live.active:
        return [Button("Resume", f"+combat/resume {live.id}")]
    unsettled, first = state["begun"] and not state["decided"], next(iter(state["asked"]), None)
    by_hand = [each.name for each in live.fight.present if each.npc and not each.auto]
    is_a_ruling = state["way_in"] == "until a ruling" and any(not each.npc for each in live.fight.present)
    offered = [
        first and state["paced"] and Button("Go on", f"+combat/next #{first['id']}"),
        keeper and by_hand and Button("Let the NPCs act", f"+combat/auto {', '.join(by_hand)}"),
        fighter and fighter.away and Button("I am back", "+combat/back"),
        fighter and unsettled and not fighter.away and Button("Away", "+combat/away"),
        first
        and not (state["paced"] or state["prompt"])
        and Button(f"Skip {first['fighter']}", f"+combat/skip {first['fighter']} #{first['id']}"),
        Button("Undo", f"+combat/undo #{live.head}", _BARS_JOINING * is_a_ruling),
        fighter and Button("Leave", "+combat/leave", "Leaving now counts as fleeing. Leave the fight?" * unsettled),
        Button("End the fight", "+combat/stop", "The fight is not decided. End it early?" * unsettled),
    ]
    return [each for each in offered if isinstance(each, Button)]
