"""NPCs, teams and places: what the starter looks after."""

import string
from collections.abc import Sequence
from typing import Any

from commands.fights.base import FightCommand, switch
from world.core.errors import Refused
from world.core.matching import candidates, fold, is_number, match, number
from world.engine import marks, rulings, tactic_words
from world.engine.arrivals import LAST_WAVE, Reveal
from world.engine.fight import AnyFighter
from world.engine.naming import checked_name
from world.engine.orders import Order, require_short
from world.engine.roster import MOST_FIGHTERS
from world.engine.state import PLAIN_TACTICS
from world.engine.teams import rival_teams
from world.fights import arranging
from world.fights.live import ids

HIDDEN = "hidden"
_PARTS = ("team", "at", "auto", "round", HIDDEN, *tactic_words.KINDS)
_ON_OFF = ("on", "off")


def _position(command: FightCommand, typed: str) -> int:
    fight = command.live.fight
    if mark := marks.meant(fight, typed):
        return mark.nearest(0)
    return number(fold(typed).removesuffix(fight.ruleset.unit), "A position", -rulings.FARTHEST, rulings.FARTHEST)


def _details(command: FightCommand, parts: dict[str, str]) -> dict[str, Any]:
    """The fields of `Add` that the parts after slashes give."""
    details: dict[str, Any] = {}
    if asked := [f"{kind} {parts[kind]}" for kind in tactic_words.KINDS if kind in parts]:
        details |= {
            "auto": True,
            "tactics": tactic_words.changed(PLAIN_TACTICS, tactic_words.read(asked, command.select)),
        }
    if "auto" in parts:
        details["auto"] = match(parts["auto"] or "on", _ON_OFF, "setting") == "on"
    if "team" in parts:
        details["team"] = checked_name(parts["team"], "A team's name")
    if "at" in parts:
        details["position"] = _position(command, parts["at"])
    if "round" in parts:
        details["enters"] = number(parts["round"], "A wave's round", 1, LAST_WAVE)
    if parts.get(HIDDEN):
        raise Refused(f"/{HIDDEN} takes nothing after it. Type /{HIDDEN} alone.")
    return details


@switch("add")
def add(command: FightCommand) -> None:
    """Bring in NPCs, from a template or from your saved ones.

    Usage: +combat/add[/hidden] [<number>] <template>[=<name>][/<part>]...

    Each batch is a team, unless you name one. NPCs defend by themselves, and also attack by themselves if whoever added
    them is a fighter. A hidden one is the referee's secret, and takes no part until +combat/reveal. A fight holds 200
    fighters. Type news templates for the list, and +combat/suggest for a fair match.

      /team Nest    They join that team, stand with it and follow its tactics
      /at 30        They stand there, or at a mark
      /auto         They fight by themselves. /target, /guard and /flee are as for +combat/auto
      /round 3      A wave: hidden until that round begins

    Example: +combat/add 2 thug
    Example: +combat/add 3 vampire=Wave/team Nest/at 30/auto/round 3
    Example: +combat/add/hidden demon=Boss
    """
    require_short(command.args)
    live, (main, *flags) = command.live, (" ".join(part.split()) for part in command.args.split("/"))
    parts = Order("+combat/add", "", "", "", tuple(filter(None, flags))).read_flags(_PARTS)
    template, equals, called = (part.strip() for part in main.partition("="))
    first, _, rest = template.partition(" ")
    wanted, typed = (number(first, "The number of NPCs", 1, MOST_FIGHTERS), rest) if is_number(first) else (1, template)
    hidden, details = HIDDEN in (*command.switches, *parts), _details(command, parts)
    before = len(live.fight.state.fighters)
    command.publish(
        arranging.add(live, command.person, typed, wanted, called if equals else None, hidden=hidden, **details)
    )
    if "team" not in details:
        _mention_rivals(command, live.fight.state.fighters[before:], live.fight.present)


def _mention_rivals(command: FightCommand, added: list[AnyFighter], present: Sequence[AnyFighter]) -> None:
    """Two batches of foes are seldom meant to fight each other."""
    if added and (rival := next((team for team in rival_teams(present) if team != added[0].team), None)):
        names = added[0].name if len(added) == 1 else f"{added[0].name.rstrip(string.digits)}*"
        command.reply(f"They will also fight team {rival}. To make them allies, type +combat/team {names}={rival}")


@switch("remove")
def remove(command: FightCommand) -> None:
    """Take NPCs out of the fight, or as the referee anyone.

    Usage: +combat/remove <names>

    A player who is removed stays out until +combat/invite.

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
           +combat/auto <names>=<tactic>[, <tactic>]

    Players are not told which tactics you give.

      target Bob          Attack Bob while he stands. target none lifts it
      guard Mordant       Keep by a teammate, and fight whoever threatens them. guard none lifts it
      flee at badly hurt  Run on the next turn. Also hurt, lightly hurt and flee never

    Example: +combat/auto Thug*
    Example: +combat/auto Thug1=target Bob, flee at badly hurt
    Example: +combat/auto Thug1=off
    """
    fighters, typed = command.select(command.lhs), command.rhs or "on"
    require_short(typed)
    if candidates(typed, _ON_OFF):
        on, tactics = match(typed, _ON_OFF, "setting") == "on", {}
    else:
        on, tactics = True, tactic_words.read(filter(str.strip, typed.replace("/", ",").split(",")), command.select)
    command.publish(arranging.automate(command.live, command.person, fighters, on=on, tactics=tactics))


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

    Usage: +combat/place <names>=<position or mark>
           +combat/place <names>=by <distance>

    by 20 and by -20 count from where each stands. Once the fight has begun, players move by the rules, and only the
    referee can place them.

    Example: +combat/place Bob=1
    Example: +combat/place Thug*=by -20
    """
    fighters, typed = command.assignment("+combat/place Bob=15")
    relative = fold(typed).startswith("by") and not marks.meant(command.live.fight, typed)
    position = _position(command, typed[2:] if relative else typed)
    command.publish(arranging.place(command.live, command.person, fighters, position, relative=relative))
