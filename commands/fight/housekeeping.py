"""NPCs, teams and places: what the starter looks after."""

from typing import Any

import msgspec

from commands.fight.agreement import propose, referee_present
from commands.fight.base import FightCommand, ids, switch
from world.engine import rulings
from world.engine.arrivals import Add, Leave, Reveal
from world.engine.matching import candidates, fold, is_number, lowered, match, number
from world.engine.naming import checked_name
from world.engine.roster import MOST_FIGHTERS
from world.engine.words import counted
from world.fights import access, service
from world.sheets import npcs

HIDDEN = "hidden"


def _npc_sheet(command: FightCommand, typed: str) -> tuple[str, Any]:
    """A saved NPC or a template, with the name that it suggests."""
    fight, ruleset = command.live.fight, command.live.ruleset
    saved = {name: npc for name, npc in npcs.usable_by(command.person).items() if npc.ruleset == ruleset.key}
    known = {lowered(name): name for name in (*ruleset.sheets.template_names(fight.tables), *saved)}.values()
    plural = not candidates(typed, known) and candidates(typed.removesuffix("s"), known)
    name = match(typed.removesuffix("s") if plural else typed, known, "template")
    return (
        (name, npcs.sheet_of(saved[name]))
        if name in saved
        else (name.title(), ruleset.sheets.template(fight.tables, name))
    )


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
    live, person, tracker, hidden = command.live, command.person, command.tracker, HIDDEN in command.switches
    first, _, rest = command.lhs.partition(" ")
    wanted, typed = (
        (number(first, "The number of NPCs", 1, MOST_FIGHTERS), rest) if is_number(first) else (1, command.lhs)
    )
    if hidden:
        command.require_referee("add a hidden fighter")
    elif not (live.fight.begun and live.fighter_of(person.id)):
        access.require_keeper(live.record, person, "add NPCs")
    name, sheet = _npc_sheet(command, typed)
    name = name if command.rhs is None else checked_name(command.rhs, "An NPC's name")
    intent = Add(name, msgspec.to_builtins(sheet), person.id, person.name, wanted, hidden)

    def carry_out() -> None:
        tracker.submit(person, intent, as_referee=hidden)

    if not live.fight.begun or (access.keeps_house(live.record, person) and referee_present(live, command.room)):
        carry_out()
    else:
        service.rehearse(live, intent)
        propose(command, live, f"add {counted(wanted, 'NPC')} ({name})", carry_out)


@switch("remove")
def remove(command: FightCommand) -> None:
    """Take NPCs out of the fight, or as the referee anyone.

    Usage: +combat/remove <names>

    Example: +combat/remove Thug2
    """
    fighters = command.select(command.args)
    ruling = command.require_control(fighters, "remove", housekeeping=True)
    command.submit(Leave(ids(fighters), by=command.caller.key), as_referee=ruling)


@switch("reveal")
def reveal(command: FightCommand) -> None:
    """Bring hidden fighters into play, for all to see.

    Usage: +combat/reveal <names>

    Example: +combat/reveal Boss
    """
    command.require_referee("reveal a fighter")
    command.submit(Reveal(ids(command.select(command.args))), as_referee=True)


@switch("auto")
def auto(command: FightCommand) -> None:
    """Hand fighters to their tactics, or take them back.

    Usage: +combat/auto <names>[=off]

    Example: +combat/auto Thug*
    Example: +combat/auto Thug1=off
    """
    fighters = command.select(command.lhs)
    on = match(command.rhs or "on", ("on", "off"), "setting") == "on"
    ruling = command.require_control(fighters, "hand to tactics", housekeeping=True)
    command.submit(rulings.Auto(ids(fighters), command.caller.key, on), as_referee=ruling)


def _require_arranging(command: FightCommand, fighters: list[Any], doing: str) -> None:
    """While the fight gathers, everyone may arrange themselves."""
    live = command.live
    if live.fight.begun or any(fighter.character != command.caller.id for fighter in fighters):
        access.require_keeper(live.record, command.person, doing)


@switch("team")
def team(command: FightCommand) -> None:
    """Put fighters on a team, or on none.

    Usage: +combat/team <names>=<team>|none

    Example: +combat/team Thug* Bob=Gang
    """
    fighters, typed = command.assignment("+combat/team Thug* Bob=Gang")
    _require_arranging(command, fighters, "set teams")
    name = "" if fold(typed) in ("", "none") else checked_name(typed, "A team's name")
    command.submit(rulings.Team(ids(fighters), command.caller.key, name))


@switch("place")
def place(command: FightCommand) -> None:
    """Set where fighters stand, on one line. Everyone starts at 0.

    Usage: +combat/place <names>=<position>

    Once the fight has begun, players move by the rules, and only the referee can place them.

    Example: +combat/place Bob=1
    """
    fighters, typed = command.assignment("+combat/place Bob=15")
    _require_arranging(command, fighters, "place fighters")
    ruling = command.live.fight.begun and any(not fighter.npc for fighter in fighters)
    if ruling:
        command.require_referee("place a player once the fight has begun")
    position = number(typed, "A position", -rulings.FARTHEST, rulings.FARTHEST)
    command.submit(rulings.Place(ids(fighters), command.caller.key, position), as_referee=ruling)
