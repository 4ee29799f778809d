"""Looking, describing, going home and carrying things."""

from typing import Any

from commands.base import Command
from commands.staff.places import anywhere
from typeclasses.characters import Character
from world.core.errors import Refused
from world.core.page import Page, Table, Text
from world.people import finding
from world.people import personas as profile


class _Surroundings(Command):
    help_category = "getting around"

    def carried(self, name: str) -> Any:
        things = self.caller.contents_get(content_type="object")
        return finding.among(self.caller, name, things, "carried thing", "Type inventory to see what you carry.")

    def seen_from_here(self, name: str) -> Any:
        """Staff reach anything by its #number, as building commands do."""
        return anywhere(self.caller, name) if self.is_staff and name[:1] == "#" else finding.nearby(self.caller, name)

    def hand_over(self, thing: Any, holder: Any, deed: str) -> None:
        if not thing.move_to(holder, quiet=True, move_type=self.key):
            raise Refused(f"{thing.key} cannot be moved. Type look to see what else is here.")
        finding.room_of(self.caller).announce(f"{self.caller.key} {deed}.")


class CmdLook(_Surroundings):
    """Look at the room, or at someone or something in it.

    Usage: look [<name>]

    To go through an exit, type its name.

    Example: look
    Example: l Bob
    """

    key = "look"
    aliases = ("l", "lo", "read")
    works_afar = True

    def run(self) -> None:
        target = self.seen_from_here(self.args.removeprefix("at ") or "here")
        self.msg((self.caller.at_look(target), {"type": "look"}))


class CmdDescribe(_Surroundings):
    """Write what people see when they look at you.

    Usage: @desc me=<text>
           @desc me

    Without =, it shows the description as you typed it, ready to copy and edit. Staff can also describe the room
    (here), exits and things, and by its #number anything elsewhere. Type +help colors for line breaks, tabs and color.

    Example: @desc me=Tall and weathered.%rA scar splits one eyebrow.
    Example: @desc me
    """

    key = "@desc"
    aliases = ("@describe", "@des")

    def run(self) -> None:
        try:
            target = self.seen_from_here(self.lhs or "me")
        except Refused as refusal:
            raise Refused(f"{refusal} To describe yourself, type @desc me=<text>.") from None
        building = self.is_staff and not isinstance(target, Character)
        if not (target == self.caller or building or target.access(self.caller, "edit")):
            raise Refused(f"You cannot describe {target.key}. To describe yourself, type @desc me=<text>.")
        if self.rhs is None:
            self.reply(f"@desc {self.lhs or 'me'}={target.db.desc or ''}")
            return
        target.db.desc = self.rhs
        self.reply(f"Description {'set' if self.rhs else 'cleared'}. Type look {self.lhs or 'me'} to see it.")


class CmdHome(_Surroundings):
    """Go to your home room.

    Usage: home

    Your home is the room where you started, unless staff have given you another.

    Example: home
    """

    key = "home"

    def run(self) -> None:
        home = self.caller.standing_home()
        if home == self.caller.location:
            self.reply("You are at home. Type look to see the exits.")
        else:
            self.caller.move_to(home, move_type="teleport")


class CmdInventory(_Surroundings):
    """List the things that you carry.

    Usage: inventory

    Weapons and armor belong to your sheet, and +gear lists them.

    Example: i
    """

    key = "inventory"
    aliases = ("inv", "i")

    def run(self) -> None:
        rows = [(thing.key,) for thing in self.caller.seen_by(self.caller, "object")]
        advice = Text(("" if rows else "Nothing. ") + "For weapons and armor, type +gear.")
        self.show(Page("You carry", [Table(("Thing",), rows), advice]))


class CmdGet(_Surroundings):
    """Pick something up.

    Usage: get <thing>

    Example: get lantern
    """

    key = "get"
    aliases = ("take",)

    def run(self) -> None:
        things = finding.room_of(self.caller).contents_get(content_type="object")
        thing = finding.among(self.caller, self.args, things, "loose thing", "Type look to see what is here.")
        if not thing.access(self.caller, "get"):
            raise Refused(f"You cannot pick up {thing.key}. Type look {thing.key} to see it.")
        self.hand_over(thing, self.caller, f"picks up {thing.key}")


class CmdDrop(_Surroundings):
    """Put down something that you carry.

    Usage: drop <thing>

    Example: drop coin
    """

    key = "drop"

    def run(self) -> None:
        thing = self.carried(self.args)
        self.hand_over(thing, finding.room_of(self.caller), f"puts down {thing.key}")


class CmdGive(_Surroundings):
    """Hand something to someone in the room.

    Usage: give <name>=<thing>

    Example: give Bob=coin
    """

    key = "give"

    def run(self) -> None:
        if not self.rhs:
            raise Refused("Type give <name>=<thing>.")
        people = finding.room_of(self.caller).contents_get(content_type="character")
        other = finding.among(self.caller, self.lhs, people, "other person here", "Type give <name>=<thing>.")
        if profile.blocks(other, self.caller):
            raise Refused(f"{other.key} is not taking anything from you.")
        thing = self.carried(self.rhs)
        self.hand_over(thing, other, f"gives {thing.key} to {other.key}")
