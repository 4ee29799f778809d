"""Powers."""

from commands.sheets.base import SheetCommand
from typeclasses.tracker import tracker_of
from world.core.errors import Refused
from world.engine.part_words import power_in_words
from world.present import inventions as pages
from world.sheets import powers


class CmdPower(SheetCommand):
    """See your powers, or make one: a test or an attack with a name, a reach and a cost.

    Usage: +power [<name>]
           +power/list
           +power/create <power>=<part>[/<part>]...
           +power/delete <power>

    The parts, in any order:
      test <figures> vs 12       Each target rolls to resist it
      attack <figures> [vs 12]   Its user rolls against each target's defense, or the number; armor counts
      damage 2d6 fire, half      With half, those who escape take half
      effect <effect>, heal 1d6  An effect's own parts may follow it
      range 10, area 2           With no range it is a touch. An area catches friends too, but not its user
      uses 1, cost 1, item       Uses in a fight; points, or health where the rules have none; used up for good

    What staff create is the game's. What anyone else creates is for their own NPCs, with +npc/power. Staff give one to
    a player with +gear/grant. In a fight, type use <fighter or mark>=<power>. One fighter has up to 12.

    Example: +power/create Glare=test wil+wil vs 12/effect stunned/range 10/uses 1
    Example: +power/list
    """

    key = "+power"
    aliases = ("+powers",)
    help_category = "running a fight"
    switches_allowed = ("list", "create", "delete")

    def means_own_fight(self) -> bool:
        return not tracker_of(self.place)

    def run(self) -> None:
        getattr(self, f"_{self.action or 'show'}")()

    def _show(self) -> None:
        own, known = self.looked_at(self.args)
        if not known:
            raise Refused(f"{own.person.name}'s powers are private. Type +power to see your own.")
        self.show(pages.own_powers(own, powers.by_keys(own.ruleset, own.carried.traits.all_powers)))

    def _list(self) -> None:
        self.show(pages.powers_table(self.ruleset, powers.usable_by(self.person, self.ruleset).values()))

    def _create(self) -> None:
        if not (self.lhs and self.rhs):
            raise Refused("That needs a name, = and parts. Type it like +power/create Bolt=damage 1d6 fire/range 10")
        power = powers.create(self.person, self.ruleset, self.lhs, self.rhs)
        give = f"+npc/power <NPC>={power.name}" + (f", or +gear/grant <player>={power.name}" if self.is_staff else "")
        words = power_in_words(self.ruleset, power)
        self.reply(f"{power.name} is saved for the {self.ruleset.key} rules: {words}. Type {give}.")

    def _delete(self) -> None:
        power = powers.delete(self.person, self.ruleset, self.args)
        self.reply(f"{power.name} is deleted. A fight under way keeps it.")
