"""What a scene says of itself: its summary, place, tags, warning and the rest."""

from collections.abc import Mapping
from typing import Any

from world.core.errors import Refused
from world.core.matching import fold, match
from world.core.online import audience
from world.core.saving import amend, saving
from world.core.words import listed
from world.present import markup, notices
from world.present.speech import within
from world.scenes import logs, members, service
from world.scenes.models import Scene

LONGEST_SUMMARY, LONGEST_PLACE, LONGEST_WARNING, LONGEST_PLOT = 2_000, 100, 200, 60
MOST_TAGS, LONGEST_TAG = 10, 30
COLUMNS = {name: name for name in ("summary", "tags", "warning", "plot", "pace", "title")}
COLUMNS |= {"place": "room_name", "privacy": "is_open"}


def _tags(typed: str) -> list[str]:
    """Parted by commas, or else by spaces."""
    parts = typed.split(",") if "," in typed else typed.split()
    tags = list(dict.fromkeys(filter(None, (" ".join(part.split()).lstrip("#").lower() for part in parts))))
    if len(tags) > MOST_TAGS or any(len(tag) > LONGEST_TAG for tag in tags):
        raise Refused(f"A scene has up to {MOST_TAGS} tags of {LONGEST_TAG} characters, such as: noir, first meeting")
    return tags


def _value(name: str, typed: str) -> Any:
    line = " ".join(markup.clean(typed).split())
    match name:
        case "title":
            return service.checked_title(line)
        case "summary":
            return within(typed, LONGEST_SUMMARY, "A summary")
        case "tags":
            return _tags(line)
        case "pace":
            return match(line, Scene.Pace.values, "pace")
        case "privacy":
            return match(line, ("open", "private"), "choice") == "open"
    return within(line, {"place": LONGEST_PLACE, "warning": LONGEST_WARNING, "plot": LONGEST_PLOT}[name], f"A {name}")


def named(typed: str) -> str:
    return match({"location": "place", "tag": "tags"}.get(fold(typed), typed), COLUMNS, "part of a scene")


def change(character: Any, scene: Scene, typed: Mapping[str, str]) -> list[str]:
    """Plain text, by the names in COLUMNS. Gives the names of those that it changed."""
    logs.require_part(character, scene)
    values = {name: _value(name, text) for name, text in typed.items()}
    changes = {name: value for name, value in values.items() if value != getattr(scene, COLUMNS[name])}
    if changes.keys() & {"pace", "privacy"} and not scene.own_room:
        raise Refused("Only a scene with a room of its own has a pace, or is open. Type +scene/new <title> for one.")
    if "privacy" in changes:
        members.require_owner(character, scene, "open or close it")
    if not changes:
        return []
    amend(scene, {COLUMNS[name]: value for name, value in changes.items()})
    with saving():
        scene.save(update_fields=[COLUMNS[name] for name in changes])
        if not scene.is_open:
            scene.guests.filter(role="watching").delete()
    if room := service.room_of(scene):
        notices.recount(audience(room))  # A browser's tabs follow it.
        room.ndb.following = None
    told = [f"{name} to {_worded(name, value)}" for name, value in changes.items()]
    logs.tell_cast(scene, f"{character.key} sets scene {scene.pk}'s {listed(told)}")
    return list(changes)


def _worded(name: str, value: Any) -> str:
    if name == "privacy":
        return "open" if value else "private"
    return (", ".join(value) if name == "tags" else value) or "nothing"
