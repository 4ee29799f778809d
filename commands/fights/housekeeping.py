"""NPCs, teams and places: what the starter looks after."""

from commands.fights.base import FightCommand, switch
from world.core.matching import fold, is_number, match, number
from world.engine import rulings
from world.engine.arrivals import Reveal
from world.engine.naming import checked_name
from world.engine.roster import MOST_FIGHTERS
from world.fights import arranging
from world.fights.live import ids

HIDDEN = "hidden"


@switch("add")
def add(command: FightCommand) -> None:
    """Bring in NPCs, from a template or from your saved ones.

    Usage: +combat/add[/hidden] [<number>] <template>[=<name>]

    Each batch is a team. NPCs defend by themselves, and also attack by themselves if whoever added them is a fighter.
    A hidden one is the referee's secret, and takes no part until +combat/reveal. A fight holds 200 fighters. Type
    news templates for the list.

    Example: +combat/add 2 thug
    Example: +combat/add/hidden demon=Boss
    """
    live, hidden = command.live, HIDDEN in command.switches
    first, _, rest = command.lhs.partition(" ")
    wanted, typed = (
        (number(first, "The number of NPCs", 1, MOST_FIGHTERS), rest) if is_number(first) else (1, command.lhs)
    )
    command.publish(arranging.add(live, command.person, typed, wanted, command.rhs, hidden=hidden))


@switch("remove")
def remove(command: FightCommand) -> None:
    """Take NPCs out of the fight, or as the referee anyone.

    Usage: +combat/remove <names>

    Example: +combat/remove Thug2
    """
    command.publish(arranging.remove(command.live, command.person, command.select(command.args)))


@switch("reveal")
def reveal(command: FightCommand) -> None:
    """Bring hidden fighters into play, for all to see.

    Usage: +combat/reveal <names>

    Example: +combat/reveal Boss
    """
    command.rule(Reveal(ids(command.select(command.args))), "reveal a fighter")


@switch("auto")
def auto(command: FightCommand) -> None:
    """Hand fighters to their tactics, or take them back.

    Usage: +combat/auto <names>[=off]

    Example: +combat/auto Thug*
    Example: +combat/auto Thug1=off
    """
    fighters = command.select(command.lhs)
    on = match(command.rhs or "on", ("on", "off"), "setting") == "on"
    command.publish(arranging.automate(command.live, command.person, fighters, on=on))


@switch("team")
def team(command: FightCommand) -> None:
    """Put fighters on a team, or on none.

    Usage: +combat/team <names>=<team>|none

    Example: +combat/team Thug* Bob=Gang
    """
    fighters, typed = command.assignment("+combat/team Thug* Bob=Gang")
    name = "" if fold(typed) in ("", "none") else checked_name(typed, "A team's name")
    command.publish(arranging.team(command.live, command.person, fighters, name))


@switch("place")
def place(command: FightCommand) -> None:
    """Set where fighters stand, on one line. Everyone starts at 0.

    Usage: +combat/place <names>=<position>

    Once the fight has begun, players move by the rules, and only the referee can place them.

    Example: +combat/place Bob=1
    """
    fighters, typed = command.assignment("+combat/place Bob=15")
    position = number(typed, "A position", -rulings.FARTHEST, rulings.FARTHEST)
    command.publish(arranging.place(command.live, command.person, fighters, position))
