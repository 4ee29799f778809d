"""Making and changing rooms, exits and things. Evennia's own commands read names as markup, and spare no player."""

from typing import Any, NamedTuple

from django.conf import settings
from evennia.locks.lockhandler import LockException
from evennia.utils import logger
from evennia.utils.create import create_object

from commands.staff import accounts
from commands.staff.places import BuildingCommand, built, kind_of, label
from typeclasses.characters import Character
from typeclasses.exits import Exit
from typeclasses.rooms import Room
from world.core.errors import Refused
from world.core.matching import fold, lowered
from world.core.online import scene_in
from world.people import finding

LONGEST_NAME = 80
MOST_ALIASES = 10
LONGEST_LOCK = 200
_LOCKED_DEED = {"exit": "traverse", "thing": "get", "room": "view"}


class _Name(NamedTuple):
    key: str
    aliases: list[str]


def _name(typed: str | None, example: str) -> _Name:
    """A name, and the aliases that follow it after semicolons."""
    key, *aliases = (" ".join(part.split()) for part in (typed or "").split(";"))
    aliases = [lowered(alias) for alias in aliases if alias]
    for name in (key, *aliases):
        if len(name) > LONGEST_NAME or not any(map(str.isalnum, name)) or name.startswith("#"):
            raise Refused(
                f"A name has up to {LONGEST_NAME} characters, holds a letter or a digit, and does not start with #."
                f" Type something like: {example}"
            )
    if len(aliases) > MOST_ALIASES:
        raise Refused(f"A name takes up to {MOST_ALIASES} aliases. Type it again with fewer.")
    return _Name(key, aliases)


def _ways(typed: str, example: str) -> list[_Name]:
    """An exit, and perhaps one back."""
    return [_name(part, example) for part in typed.split(",", 1)]


def _require_free(name: _Name, room: Any, but: Any = None) -> None:
    for way in room.exits:
        if way != but and {*map(fold, (name.key, *name.aliases))} & {*map(fold, (way.key, *way.aliases.all()))}:
            raise Refused(f"The exit {label(way)} in {room.key} already answers to that. Choose another name.")


def _open(ways: list[_Name], here: Any, there: Any) -> list[str]:
    made = []
    for name, (source, destination) in zip(ways, ((here, there), (there, here)), strict=False):
        way = create_object(Exit, name.key, source, aliases=name.aliases, destination=destination)
        made.append(f"The exit {label(way)} leads from {source.key} to {destination.key}.")
    return made


class CmdDig(BuildingCommand):
    """Make a room, with exits to it and back if you like.

    Usage: @dig[/teleport] <room>[=<exit>[;<alias>...][,<exit back>[;<alias>...]]]

    With /teleport you go there.

    Example: @dig The Cellar=Down;d,Up;u
    """

    key = "@dig"
    switches_allowed = ("teleport",)

    def run(self) -> None:
        example = "@dig The Cellar=Down;d,Up;u"
        name, ways = _name(self.lhs, example), _ways(self.rhs, example) if self.rhs else []
        here = built(finding.room_of(self.caller)) if ways else None
        if ways:
            _require_free(ways[0], here)
        room = create_object(Room, name.key, aliases=name.aliases, nohome=True)
        advice = f"To describe it, go there and type @desc here=<text>. @teleport #{room.id} takes you."
        self.reply("\n".join([f"The room {label(room)} is made.", *_open(ways, here, room), advice]))
        if self.switch:
            self.caller.move_to(room, move_type="teleport")


class CmdOpen(BuildingCommand):
    """Make an exit from this room, and one back if you like.

    Usage: @open <exit>[;<alias>...][,<exit back>[;<alias>...]]=<room>

    Example: @open Ladder;la,Hatch=Attic
    """

    key = "@open"

    def run(self) -> None:
        ways = _ways(self.lhs, "@open Trapdoor;td=The Cellar")
        here, there = built(finding.room_of(self.caller)), self.room_named(self.rhs or "")
        if here == there:
            raise Refused("An exit leads to another room. Type @find for the rooms.")
        for name, room in zip(ways, (here, there), strict=False):
            _require_free(name, room)
        self.reply("\n".join(_open(ways, here, there)))


class CmdCreate(BuildingCommand):
    """Make a prop that people can look at and carry.

    Usage: @create[/drop] <name>[;<alias>...]

    You hold it, or with /drop it is in the room.

    Example: @create/drop barrel
    """

    key = "@create"
    switches_allowed = ("drop",)

    def run(self) -> None:
        name = _name(self.args, "@create lantern")
        holder = finding.room_of(self.caller) if self.switch else self.caller
        thing = create_object(settings.BASE_OBJECT_TYPECLASS, name.key, holder, aliases=name.aliases)
        self.reply(f"{label(thing)} is made. Type @desc {thing.key}=<text> to describe it.")


class CmdName(BuildingCommand):
    """Rename a room, an exit, a thing or a player.

    Usage: @name <what>=<name>[;<alias>...]

    Aliases stay unless you give new ones. Renaming a player takes Admin rank, and changes the name that they log in
    with.

    Example: @name barrel=cider barrel;cask
    """

    key = "@name"
    aliases = ("@rename",)

    def run(self) -> None:
        thing = self.thing(self.lhs)
        if isinstance(thing, Character):
            self.reply(accounts.rename(self.caller, finding.player_in_full(self.caller, self.lhs), self.rhs or ""))
            return
        name, before = _name(self.rhs, "@name here=The Old Mill"), thing.key
        if isinstance(thing, Exit) and thing.location:
            _require_free(name, thing.location, but=thing)
        thing.key = name.key
        if ";" in (self.rhs or ""):
            thing.aliases.clear()
            thing.aliases.batch_add(*name.aliases)
        if isinstance(thing, Exit):
            thing.at_cmdset_get(force_init=True)
        self.reply(f"{before} is now {label(thing)}.")


class CmdLink(BuildingCommand):
    """Change where an exit leads, or which room is someone's home.

    Usage: @link <exit, player or thing>=<room>

    Example: @link Bob=Attic
    """

    key = "@link"
    aliases = ("@sethome",)

    def run(self) -> None:
        thing, room = self.thing(self.lhs), self.room_named(self.rhs or "")
        if isinstance(thing, Room):
            raise Refused("Rooms are joined by exits. Type @open <exit>=<room>.")
        self.require_not_above(thing)
        if isinstance(thing, Exit):
            thing.destination = room
            self.reply(f"{label(thing)} now leads to {label(room)}.")
        else:
            thing.home = room
            self.reply(f"{thing.key}'s home is now {label(room)}.")


class CmdLock(BuildingCommand):
    """Limit who can take an exit, pick up a thing, or see a room in +where.

    Usage: @lock <what>[=<rule>]
           @unlock <what>

    A rule is one of Evennia's locks, such as perm(Builder) for staff, false() for nobody, or id(12) or id(15) for
    players by their numbers in @find. Without a rule, @lock shows the present one.

    Example: @lock cask=perm(Builder)
    Example: @unlock cask
    """

    key = "@lock"
    aliases = ("@unlock",)

    def run(self) -> None:
        thing = self.thing(self.lhs)
        deed = _LOCKED_DEED.get(kind_of(thing))
        if deed is None:
            raise Refused("Exits, things and rooms have locks. To stop hearing from someone, type +block <name>.")
        if rule := "all()" if self.cmdstring == "@unlock" else (self.rhs or "").removeprefix(f"{deed}:"):
            _lock(thing, deed, rule)
        self.reply(f"The lock on {label(thing)} is {thing.locks.get(deed)}.")


def _lock(thing: Any, deed: str, rule: str) -> None:
    try:
        if len(rule) > LONGEST_LOCK or {":", ";"} & set(rule) or not thing.locks.add(f"{deed}:{rule}"):
            raise LockException(rule)
    except LockException:
        raise Refused("That is not a rule. Type one like perm(Builder), or +help @lock for more.") from None


class CmdDestroy(BuildingCommand):
    """Delete a thing, an exit or a room, for good.

    Usage: @destroy[/force] <whole name or #number>

    A room takes /force. Its exits go with it, its fight and scene end, and whoever is in it goes home. A Developer can
    delete a player, with their login, by @destroy/force/override <name>.

    Example: @destroy cider barrel
    """

    key = "@destroy"
    aliases = ("@recycle",)
    switches_allowed = ("force", "override")

    def run(self) -> None:
        thing = self.thing(self.args)
        name = label(thing)
        if isinstance(thing, Character):
            player = finding.player_in_full(self.caller, self.args)
            self.reply(accounts.delete(self.caller, player, confirmed={"force", "override"} <= set(self.switches)))
            return
        if scene := scene_in(thing):
            raise Refused(f"This room goes when its scene stops. Type +scene/stop {scene}.")
        if thing.dbref in (settings.START_LOCATION, settings.DEFAULT_HOME):
            raise Refused(f"New players start in {name}, so it stays. Type @name or @desc to change it.")
        is_whole = fold(self.args) in (fold(thing.key), thing.dbref)
        if "force" not in self.switches and (isinstance(thing, Room) or not is_whole):
            raise Refused(f"That would delete the {kind_of(thing)} {name} for good. Type @destroy/force {thing.dbref}")
        if not thing.delete():
            raise Refused(f"{name} is kept, because a fight there cannot be ended. Type +combat/list to see it.")
        logger.log_sec(f"{self.account.key} destroyed {name}.")
        self.reply(f"{name} is destroyed.")
