"""Keeping a fight's NPCs and scenery for another night."""

from commands.fights.base import FightCommand
from typeclasses.tracker import publish, tracker_of
from world.core.errors import Refused
from world.core.page import Page, Table, Text
from world.fights import encounters


class CmdEncounter(FightCommand):
    """Save a fight that you have set up, and set it up again with one command.

    Usage: +encounter/save <name>
           +encounter/load <name>
           +encounter/list
           +encounter/delete <name>

    It keeps the NPCs, unhurt, with their teams, places, tactics and waves; and the marks, tracks, note, pace and
    options. Loading starts a fight if there is none here. Saving under the same name replaces it. You can keep 100, and
    staff can load anyone's.

    Example: +encounter/save Crypt
    Example: +encounter/load Crypt
    """

    key = "+encounter"
    aliases = ("+encounters",)
    switches_allowed = ("save", "load", "list", "delete")

    def run(self) -> None:
        if self.switches[1:] or (self.args and not self.switch):
            raise Refused("Give one switch: +encounter/save, /load or /delete with a name, or +encounter/list.")
        getattr(self, f"_{self.switch or 'list'}")()

    def _list(self) -> None:
        self.require_no_args()
        rows = [(name, each.ruleset, each.summary) for name, each in encounters.usable_by(self.person).items()]
        empty = "You have none. Set up a fight, then type +encounter/save <name>."
        advice = Text("Type +encounter/load <name> to set one up here." if rows else empty)
        self.show(Page("Encounters", [Table(("Name", "Rules", ""), rows), advice]))

    def _save(self) -> None:
        saved, replaced = encounters.save(self.live, self.person, self.args)
        done = "is saved, in place of the earlier one" if replaced else "is saved"
        self.reply(f"{saved.name} {done}: {saved.summary}. Type +encounter/load {saved.name} to set it up again.")

    def _load(self) -> None:
        saved = encounters.named(self.person, self.args)
        if not tracker_of(self.room):
            publish(*encounters.start_for(self.person, self.room, saved))
        self.publish(encounters.load(self.live, self.person, saved))

    def _delete(self) -> None:
        saved = encounters.named(self.person, self.args)
        encounters.delete(saved)
        self.reply(f"The encounter {saved.name} is deleted.")
