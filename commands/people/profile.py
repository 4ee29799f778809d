"""What a character's page holds, besides +finger fields."""

from commands.base import Command
from world.core.errors import Refused
from world.core.matching import fold
from world.core.page import Page, Table, Text
from world.core.words import listed
from world.people import finding, personas, profiles
from world.present.addresses import web_address
from world.present.speech import as_plain

_MOST_WORDS_IN_A_NAME = 3


class CmdProfile(Command):
    """Choose what strangers see on your page of the website.

    Usage: +profile
           +profile/public <parts>
           +profile/private <parts>
           +profile/remove [<name>/]<part>

    The parts are your description, picture, relationships and each +finger field, with commas between, or all. Players
    see them all; anyone else sees only your name and what you make public. Add a picture on the page itself. /remove
    takes a picture, description, relationships, alias or afk, and staff can name whose.

    Example: +profile
    Example: +profile/public description, picture
    Example: +profile/private all
    """

    key = "+profile"
    aliases = ("profile",)
    switches_allowed = ("public", "private", "remove")
    help_category = "people"

    def run(self) -> None:
        if self.switch == "remove":
            name, _, part = self.args.rpartition("/")
            owner = finding.player(self.caller, name or "me")
            self.reply(f"Removed: {owner.key}'s {profiles.remove(self.caller, owner, part)}.")
        elif self.switch:
            parts = listed(profiles.set_public(self.caller, self.args, public=self.switch == "public"))
            where = "On the open web" if self.switch == "public" else "For players only"
            self.reply(f"{where} now: {parts}. Type +profile to see the rest.")
        elif self.args:
            self.caller.execute_cmd(f"+finger {self.args}", session=self.session)
        else:
            rows = [
                (name, "anyone" if is_on else "players") for name, is_on in profiles.publicity(self.caller).values()
            ]
            advice = (
                "Type +profile/public <part> or +profile/private <part>. Your page, where you can add a picture, is "
            )
            advice += web_address(profiles.address(self.caller.key))
            self.show(Page("Your page", [Table(("Part", "Seen by"), rows), Text(advice)]))


class CmdRelation(Command):
    """Say who someone is to your character.

    Usage: +relation <name>=<text>

    It shows in your +finger and on your page. With no text it is removed. You can have 50.

    Example: +relation Bob=My old fencing master.
    Example: +relation Bob=
    """

    key = "+relation"
    aliases = ("+relationship", "+relations", "+relationships")
    help_category = "people"

    def run(self) -> None:
        if self.rhs is None:
            raise Refused("Type +relation <name>=<who they are to you>, or +finger to see what you have written.")
        other, text = finding.player(self.caller, self.lhs), as_plain(self.rhs)
        profiles.relate(self.caller, other, text)
        self.reply(f"{other.key} is {'on' if text else 'off'} your page. Type +finger to see it.")


class CmdBackground(Command):
    """Write your character's history, which only you and staff can read.

    Usage: +bg <text>
           +bg [<name>]
           +bg/add <text>
           +bg/set <text>
           +bg/undo

    /add puts a paragraph at the end. /set is for a text so short that it could be a name. /undo brings back what you
    last replaced.

    Example: +bg Raised on a river barge, and never quite at home on land.
    Example: +bg/add Then came the fire.
    Example: +bg
    """

    key = "+bg"
    aliases = ("+background",)
    switches_allowed = ("set", "add", "undo")
    help_category = "sheets"

    def run(self) -> None:
        own = profiles.background(self.person, self.caller.id)
        if self.switch == "undo":
            profiles.restore_background(self.caller)
        elif self.switch == "add":
            profiles.set_background(self.caller, f"{own}\n\n{as_plain(self.args)}")
        elif self.switch or not self._names_someone():
            profiles.set_background(self.caller, as_plain(self.args))
        else:
            self._read()
            return
        undo = " +bg/undo brings back what it was." if own else ""
        self.reply(f"Your background is saved. Type +bg to read it, or +app for what is left to do.{undo}")

    def _names_someone(self) -> bool:
        """A mistyped name must not replace a life story."""
        looks_like_one = len(self.args.split()) < _MOST_WORDS_IN_A_NAME and not self.args.endswith((".", "!"))
        return looks_like_one or bool(finding.called(self.args))

    def _read(self) -> None:
        try:
            owner = finding.player(self.caller, self.args or "me")
        except Refused as refusal:
            raise Refused(f"{refusal} If that was your background, type +bg/set <text>.") from None
        text = profiles.background(self.person, owner.id)
        nothing = "Type +bg <text> to write one." if owner == self.caller else "None is written yet."
        self.show(Page(f"{owner.key}: background", [Text(text or nothing)]))


class CmdNameAlias(Command):
    """Take a short name, by which people can page, mail and +finger you.

    Usage: +alias [<alias>|none]

    Example: +alias Annie
    Example: +alias none
    """

    key = "+alias"
    aliases = ("@alias",)
    help_category = "people"

    def run(self) -> None:
        if self.args:
            typed = self.rhs if self.rhs is not None and fold(self.lhs) in ("me", fold(self.caller.key)) else self.args
            profiles.set_alias(self.caller, "" if fold(typed) == "none" else typed)
        alias = personas.load(self.caller).alias
        self.reply(f"You also go by {alias}." if alias else "You have no alias. Type +alias <alias> to take one.")
