"""Marks, the note and tracks."""

import re

from commands.fights.base import FightCommand, switch
from world.core.errors import Refused
from world.core.matching import fold, number, plain_signs
from world.core.words import listed
from world.engine import inventions, marks
from world.engine.intents import Intent
from world.engine.naming import checked_name, checked_reason
from world.engine.part_reading import split_parts
from world.engine.part_words import effect_in_words
from world.engine.parts import Landmark
from world.engine.rulings import FARTHEST
from world.fights import improvising
from world.sheets import powers

_STRETCH = re.compile(r"(.+?)(?:\s*(?:to|\.\.|(?<=[0-9])\s*-)\s*(.+))?", re.IGNORECASE)


def _set(command: FightCommand, intent: Intent, asking: str) -> None:
    command.publish(improvising.set_scene(command.live, command.person, intent, asking))


@switch("mark")
def mark(command: FightCommand) -> None:
    """Name a place on the line. Whoever stands there has its effect, if it has one.

    Usage: +combat/mark <name>=<position>[ to <position>][/<effect>[/<part>]...][/<number> rounds]

    The effect is as for +effect. Rounds say how long the mark lasts. move <name> goes to it, and use <name>=<power>
    aims at it. The same name again replaces it. A fight has up to 20.

    Example: +combat/mark Bar=10/cover
    Example: +combat/mark Flames=4 to 8/burning/3 rounds
    """
    live, parts = command.live, split_parts(command.rhs or "")
    found = _STRETCH.fullmatch(plain_signs(parts[0]).removesuffix(live.ruleset.unit)) if parts else None
    if not (command.lhs and found):
        raise Refused("That needs a name, = and a position. Type it like +combat/mark Bar=10/cover")
    name = checked_name(command.lhs, "A mark's name")
    start, end = sorted(number(each or found[1], "A position", -FARTHEST, FARTHEST) for each in found.groups())
    effect, rounds = powers.part_reader(command.person, live.ruleset, live.fight.tables).of_a_mark(parts[1:])
    made = Landmark(name, start, end, effect)
    giving = f", with the effect {effect_in_words(effect)}" if effect else ""
    asking = f"mark {name} at {marks.stretch(live.fight, made)}{giving}"
    _set(command, inventions.SetMark(made, command.caller.key, rounds), asking)


@switch("unmark")
def unmark(command: FightCommand) -> None:
    """Take a mark away, and its effect with it.

    Usage: +combat/unmark <names>|all

    Example: +combat/unmark Bar
    """
    fight = command.live.fight
    if fold(command.args) == "all" and fight.state.marks:
        names = [each.name for each in fight.state.marks]
    else:
        names = list(
            dict.fromkeys(marks.named(fight, typed).name for typed in command.args.split(",")[: marks.MOST_MARKS])
        )
    _set(command, inventions.Unmark(names, command.caller.key), f"unmark {listed(names)}")


@switch("note")
def note(command: FightCommand) -> None:
    """Put a line on the board, of up to 200 characters. With no text, clear it.

    Usage: +combat/note [<text>]

    Example: +combat/note The roof is going
    """
    text = " ".join(command.args.split())
    if len(text) > inventions.LONGEST_NOTE:
        raise Refused(f"A note is at most {inventions.LONGEST_NOTE} characters long. Type it again, shorter.")
    if not (text or command.live.fight.state.note):
        raise Refused("There is no note to clear. Type it like +combat/note The roof is going")
    _set(command, inventions.SetNote(text, command.caller.key), f"note: {text}" if text else "clear the note")


@switch("track")
def track(command: FightCommand) -> None:
    """Keep a count on the board: the gap in a chase, a ritual, a fuse.

    Usage: +combat/track <name>=<number>[/<out of>]
           +combat/track <name>=+<number>|-<number>
           +combat/track <name>=

    A sign moves it, never below 0 or past its end. Nothing after the = takes it away. A fight has up to 10.

    Example: +combat/track Gap=3/10
    Example: +combat/track Gap=+1
    """
    if not command.lhs or command.rhs is None:
        raise Refused("That needs a name, = and a number. Type it like +combat/track Gap=3/10")
    name, most = checked_name(command.lhs, "A track's name"), inventions.LARGEST_TRACK
    typed, *out_of = re.split(r"/|\bof\b", plain_signs(command.rhs).strip(), maxsplit=1)
    intent = inventions.SetTrack(name, command.caller.key, relative=typed.startswith(("+", "-")))
    if out_of or fold(typed) not in ("", "none"):
        intent.value = number(typed, "A track's figure", -most, most)
        intent.of = number(out_of[0], "The figure after the slash", 1, most) if out_of else None
    _set(command, intent, f"set the track {name} to {checked_reason(command.rhs) or 'nothing'}")
