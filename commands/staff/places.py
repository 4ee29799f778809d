"""Finding rooms and things anywhere in the game, and going to them."""

import re
from typing import Any

from django.db.models import Q
from evennia.objects.models import ObjectDB

from commands.base import Command
from typeclasses.characters import Character
from typeclasses.exits import Exit
from typeclasses.rooms import Room, SceneRoom
from world.core import ranks
from world.core.errors import Refused
from world.core.matching import candidates, fold, match, unquoted
from world.core.online import scene_in
from world.core.page import Page, Table, Text
from world.core.words import listed
from world.people import finding
from world.present.markup import literal

MOST_FOUND = 100
_NUMBERED = re.compile(r"#([0-9]{1,9})")
_HINT = "Type @find for the rooms and their numbers."


def label(thing: Any) -> str:
    return f"{thing.key} (#{thing.id})"


def kind_of(thing: Any) -> str:
    kinds = {Character: "player", Room: "room", Exit: "exit"}
    return next((word for kind, word in kinds.items() if isinstance(thing, kind)), "thing")


def whereabouts(thing: Any) -> Any:
    """Where something is, or where a player who is not connected will be."""
    return thing.location or thing.db.prelogout_location


def _is_in_sight(thing: Any, builder: Any) -> bool:
    """A scene's own room, and what lies in it, is only for those who are there."""
    room = thing if isinstance(thing, Room | Character) else thing.location
    return not scene_in(room) or room == builder.location


def _outside_scenes() -> Any:
    props = Q(db_location__db_typeclass_path=SceneRoom.path) & ~Q(id__in=Character.objects.all_family().values("id"))
    return ObjectDB.objects.exclude(Q(db_typeclass_path=SceneRoom.path) | props)


def _built_rooms() -> Any:
    return Room.objects.all_family().exclude(db_typeclass_path=SceneRoom.path)


def built(room: Any) -> Any:
    if scene_in(room):
        raise Refused("A scene's own room is reached only by +scene/join, and takes no exits. Type +scenes.")
    return room


def anywhere(builder: Any, name: str) -> Any:
    """By #number, else what is at hand, else a room or a player anywhere. A whole name beats the start of one."""
    if numbered := _NUMBERED.fullmatch(name):
        if (found := ObjectDB.objects.filter(id=numbered[1]).first()) and _is_in_sight(found, builder):
            return found
        raise Refused(f"Nothing has the number {name}. {_HINT}")
    if fold(name) in ("me", "self", "here"):
        return finding.nearby(builder, name)
    near = [*(builder.location.contents if builder.location else ()), *builder.contents]
    name = name.removeprefix("*")
    wanted = fold(name)
    whole = [each for each in near if wanted in map(fold, (each.key, *each.aliases.all()))]
    if not whole:
        rooms, players = _built_rooms().values("id"), Character.objects.all_family().values("id")
        far = ObjectDB.objects.filter(Q(id__in=rooms) | Q(id__in=players))
        keys = dict.fromkeys(far.values_list("db_key", flat=True))
        if wanted not in map(fold, keys) and candidates(name, (each.key for each in near)):
            key = match(name, dict.fromkeys(each.key for each in near), "thing")
            whole = [each for each in near if each.key == key]
        else:
            whole = list(far.filter(db_key=match(name, keys, "room, player or thing", _HINT)))
    if len(whole) > 1:
        raise Refused(f"That could be {listed(map(label, whole), 'or', 8)}. Type its number, with the #.")
    return whole[0]


class BuildingCommand(Command):
    help_category = "building"
    locks = "cmd:perm(Builder)"

    def thing(self, name: str) -> Any:
        if not name:
            raise Refused(f"That lacks a name. Type +help {self.key} to see how it is used.")
        return anywhere(self.caller, name)

    def room_named(self, name: str) -> Any:
        """A room, the room that an exit leads to, or the room that someone or something is in."""
        found = self.thing(name)
        room = found if isinstance(found, Room) else found.destination or whereabouts(found)
        if not isinstance(room, Room) or not _is_in_sight(room, self.caller):
            raise Refused(f"{label(found)} is not in a room that you can reach. {_HINT}")
        return built(room)

    def require_not_above(self, thing: Any) -> None:
        if isinstance(thing, Character) and ranks.outranks(finding.account_of(thing), ranks.rank_of(self.account)):
            raise Refused(f"{thing.key} outranks you. Type page {thing.key}=<text> to ask them.")


class CmdTeleport(BuildingCommand):
    """Go to any room, or send a player or a thing there.

    Usage: @teleport[/quiet] [<who or what>=]<room>

    Name the room, or give its #number, or name someone who is in it. With /quiet the rooms are not told. A player who
    is not connected will be there when they come back. To ask rather than move, use +summon.

    Example: @teleport Attic
    Example: @tel Bob=here
    """

    key = "@teleport"
    aliases = ("@tel",)
    switches_allowed = ("quiet",)

    def run(self) -> None:
        moved = self.thing(self.lhs) if self.rhs is not None else self.caller
        room = self.room_named(self.args if self.rhs is None else self.rhs)
        if isinstance(moved, Room):
            raise Refused("A room cannot be moved. Type @open <exit>=<room> to join it to another.")
        self.require_not_above(moved)
        if whereabouts(moved) == room:
            raise Refused(f"{moved.key} is already in {label(room)}.")
        is_player = isinstance(moved, Character)
        if is_player and not moved.location:
            moved.db.prelogout_location = room
        elif not moved.move_to(room, quiet=bool(self.switch) or not is_player, move_type="teleport"):
            raise Refused(f"{moved.key} is in a fight, and leaving counts as fleeing it. Type that again to insist.")
        if moved != self.caller:
            moved.msg(literal(f"{self.caller.key} has moved you here."))
            self.reply(f"{moved.key} is now in {label(room)}.")


class CmdFind(BuildingCommand):
    """List the rooms, or find anything by part of its name.

    Usage: @find [<part of a name>]

    Building commands take the #numbers that this shows.

    Example: @find
    Example: @find lant
    """

    key = "@find"
    aliases = ("@search",)

    def run(self) -> None:
        found = _built_rooms()
        if self.args:
            wanted, known = fold(unquoted(self.args)), _outside_scenes().order_by("id").values_list("id", "db_key")
            numbers = [number for number, key in known if wanted in fold(key)]
            found = ObjectDB.objects.filter(id__in=numbers[: MOST_FOUND + 1])
        rows = [
            (
                label(each),
                kind_of(each),
                label(place) if (place := whereabouts(each)) and not scene_in(place) else "",
                label(each.destination) if each.destination else "",
            )
            for each in found.order_by("id")[: MOST_FOUND + 1]
        ]
        advice = "Type @teleport <#number> to go to one." if rows else f"Nothing has that in its name. {_HINT}"
        if len(rows) > MOST_FOUND:
            advice = f"Those are the first {MOST_FOUND}. Type @find <part of a name> for fewer."
        self.show(Page("Found", [Table(("Name", "Kind", "In", "Leads to"), rows[:MOST_FOUND]), Text(advice)]))
