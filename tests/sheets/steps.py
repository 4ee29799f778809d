"""What the tests of sheets do again and again."""

from commands.base import APOLOGY
from world.core.person import Person
from world.sheets import library
from world.sheets.profiles import profile


def said(player, *lines):
    """The reply to the last line, unwrapped. No line may have gone wrong."""
    for line in lines:
        reply = " ".join(player.type(line).split())
        assert APOLOGY not in reply, line
    return reply


def heard(player):
    return " ".join(player.heard().split())


def stored(player, key="cinematic"):
    return profile(Person.of(player.character), library.rulesets()[key])


def health(player, key="cinematic"):
    now = stored(player, key).health
    return now.current, now.maximum


def duel(referee, first, second, options=""):
    """A cinematic fight that has not begun, with `first` to act."""
    said(referee, f"+combat/start {options}")
    said(first, "+combat/join")
    said(second, "+combat/join")
    said(referee, f"+combat/init {first.name}=99")
