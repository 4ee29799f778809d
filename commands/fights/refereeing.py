"""Rulings, and taking things back."""

import re

from commands.fights.base import FightCommand, switch
from typeclasses.tracker import live_of, publish, tracker_of
from world.core.errors import Refused
from world.core.matching import match, number
from world.engine import naming, rulings
from world.engine.parts import KINDS
from world.engine.state import Mod
from world.fights import history, lateness, rewind, running
from world.fights.live import Live, ids
from world.sheets.editing import read_fields

LARGEST_MOD = 100
_ROUNDS = re.compile(r"/\s*([+\-\u2010-\u2015\u2212]?[0-9]+)\s*(?:r|rounds?)?\s*$", re.IGNORECASE)


def _modifier(typed: str) -> tuple[int, str]:
    value, _, reason = typed.partition("/")
    return number(value, "A modifier", -LARGEST_MOD, LARGEST_MOD), naming.checked_reason(reason)


@switch("mod")
def mod(command: FightCommand) -> None:
    """Put a modifier on fighters' rolls.

    Usage: +combat/mod <names>[/attack|defense|damage|armor]=<number>[/<reason>][/<number> rounds]

    It is on all rolls, unless you name one kind. The same reason again replaces it, and 0 lifts it. 0 with no reason
    lifts them all. Rounds count this one, and cover at least one turn of the fighter's.

    Example: +combat/mod Ann=-2/smoke/2 rounds
    Example: +combat/mod Bob/defense=+4/cover
    """
    command.lhs, slash, kind = command.lhs.partition("/")
    on = KINDS[KINDS.index(match(kind, KINDS, "kind of modifier"))] if slash else "rolls"
    fighters, typed = command.assignment("+combat/mod Ann=-2/smoke/2 rounds")
    lasting = _ROUNDS.search(typed[-24:])
    rounds = number(lasting[1], "The number of rounds", 1, 999) if lasting else None
    value, reason = _modifier(typed.removesuffix(lasting[0]) if lasting else typed)
    command.rule(rulings.Modify(ids(fighters), command.caller.key, value, reason, rounds, on), "set modifiers")


@switch("set")
def set_figures(command: FightCommand) -> None:
    """Set a fighter's health, conditions or other figures, for this fight.

    Usage: +combat/set <names>/<field>=<value>[, <field>=<value> ...]

    The fields depend on the ruleset; a wrong one lists them.

    Example: +combat/set Ann/lp=20
    """
    names, _, fields = command.args.partition("/")
    pairs = read_fields(fields, "+combat/set Ann/lp=1")
    command.rule(rulings.Adjust(ids(command.select(names)), command.caller.key, pairs), "set a fighter's figures")


@switch("init")
def initiative(command: FightCommand) -> None:
    """Set a fighter's initiative. Nobody gains or loses a turn in this round by it.

    Usage: +combat/init <names>=<number>

    Example: +combat/init Bob=12
    """
    fighters, typed = command.assignment("+combat/init Bob=12")
    command.rule(rulings.Adjust(ids(fighters), command.caller.key, [("init", typed)]), "set initiative")


@switch("dice")
def dice(command: FightCommand) -> None:
    """Set the faces of the next dice, for real dice or a ruling. Such rolls are marked for all to see.

    Usage: +combat/dice <face> ...
           +combat/dice none

    Example: +combat/dice 7 3
    """
    ruleset, typed = command.live.ruleset, command.args.replace(",", " ").split()
    if not ruleset.largest_die:
        raise Refused(f"The {ruleset.key} rules roll no dice. Type +combat/mod to change a result.")
    if not 0 < len(typed) <= rulings.MOST_RIGGED:
        raise Refused(f"Give 1 to {rulings.MOST_RIGGED} faces, like +combat/dice 7 3, or type +combat/dice none.")
    cleared = command.args.lower() in ("none", "clear", "off")
    faces = [] if cleared else [number(face, "A face", 1, ruleset.largest_die) for face in typed]
    command.rule(rulings.Rig(faces, command.caller.key), "set the dice")


def _last_fight_here(command: FightCommand) -> Live:
    """The room's fight, or else the one that last ended in it."""
    if not tracker_of(command.room):
        here = history.visible_to(command.person).filter(room_id=command.room.id)
        record = here.filter(status="ended").order_by("-ended").first()
        if record and not here.filter(status="paused", pk__gt=record.pk).exists():
            return live_of(record)
    return command.live


@switch("undo")
def undo(command: FightCommand) -> None:
    """Take back the last action, with its defense and all that followed from it.

    Usage: +combat/undo [<number of actions>]

    Joining, leaving, rulings and the end of the fight count as actions. Fresh dice are rolled afterwards, and what was
    taken back stays in the log. With no referee it takes the players' agreement.

    Example: +combat/undo
    """
    typed, step = lateness.unpinned(command.args)
    actions, live = number(typed or "1", "The number of actions", 1, rewind.MOST_UNDONE), _last_fight_here(command)
    publish(live, running.undo(live, command.person, command.room, actions, step))


@switch("reopen")
def reopen(command: FightCommand) -> None:
    """Take back the end of a fight, and carry on with it here.

    Usage: +combat/reopen [<number>]

    It is refused if any fighter's wounds have changed since, other than by resting.

    Example: +combat/reopen
    """
    live = command.numbered_fight(command.args) if command.args else _last_fight_here(command)
    publish(live, running.reopen(live, command.person, command.room))


@switch("amend")
def amend(command: FightCommand) -> None:
    """Redo the last roll with the same dice and a modifier that was forgotten.

    Usage: +combat/amend [<name>=]<number>[/<reason>]

    The modifier is the attacker's, unless you name someone else, such as the defender.

    Example: +combat/amend -2/smoke
    """
    live, room = _last_fight_here(command), command.room
    named = command.rhs is not None and "/" not in command.lhs
    value, reason = _modifier((command.rhs or "") if named else command.args)
    publish(
        live, running.amend(live, command.person, room, Mod(value, reason or "ruling"), command.lhs if named else None)
    )
