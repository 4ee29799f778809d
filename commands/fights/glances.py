"""A fight in few words."""

from commands.fights.base import FightCommand, switch
from world.engine.view import Views
from world.fights import access
from world.logins import preferences
from world.present.fights import spoken


@switch("me")
def me(command: FightCommand) -> None:
    """Hear one line on how you stand.

    Usage: +combat/me

    Example: +combat/me
    """
    command.require_no_args()
    live = command.live
    row = Views(live.fight).row(command.own_fighter, access.viewer(live, command.person))
    command.reply(spoken.oneself(live.fight, row))


@switch("foes")
def foes(command: FightCommand) -> None:
    """Hear one line on who stands against you, the nearest first.

    Usage: +combat/foes

    Example: +combat/foes
    """
    command.require_no_args()
    command.reply(spoken.foes(command.live.fight, command.own_fighter, access.viewer(command.live, command.person)))


class CmdBrief(FightCommand):
    """Have attacks told without their dice and sums.

    Usage: +brief [on or off]

    +combat/why still has every sum. Your account remembers the choice.

    Example: +brief on
    """

    key = "+brief"
    works_afar = False

    def run(self) -> None:
        on = self.turned_on()
        preferences.choose(self.session, BRIEF=on)
        full = "Attacks are told in full. Type +brief on for less."
        self.reply("Attacks are told briefly. Type +combat/why for the sums, or +brief off." if on else full)
