"""+combat: the board, and the way to every switch."""

from inspect import cleandoc
from typing import Any

from commands.fights import (  # noqa: F401  Importing a module registers its switches.
    admission,
    against,
    agreement,
    glances,
    housekeeping,
    lifecycle,
    pacing,
    records,
    refereeing,
    scenery,
    simulating,
    verbs,
)
from commands.fights.base import SWITCHES, FightCommand
from commands.relay import pass_on
from typeclasses.tracker import paused_for, tracker_of
from world.core.errors import Refused
from world.core.matching import candidates, match
from world.fights.agreement import remind
from world.fights.live import Live
from world.present.fights.broadcast import catch_up
from world.sheets import library

_VERBS = verbs.verb_names(library.installed())
_OTHER_COMMANDS = ("odds", "defense", "defence", *verbs.OWN_COMMANDS)


class CmdCombat(FightCommand):
    """See the board, and start, join or run a fight.

    Usage: +combat
           +combat/<switch> ...

    To fight: +combat/start, then everyone types +combat/join, and the prompts say what to do. Alone, add a foe with
    +combat/add ruffian. +combat/stop ends it. For a first fight, +combat/start mock leaves no wounds.

      Fighting       start join leave stop me foes actions against queue cancel hold
      Pace           waiting nudge away back skip pace next agree refuse pause resume
      Looking back   why log list
      NPCs           add as auto team place remove reveal simulate suggest; see also +encounter
      Referee        dice mod set init undo amend reopen referee lock unlock invite
      The scene      mark unmark note track; see also +effect, +test and +power

    Each has its own help, such as +help +combat/add. Every fight action is a switch too: attack, +attack and
    +combat/attack are the same.

    Example: +combat
    """

    key = "+combat"
    aliases = ("combat",)
    later_switches = (
        "mark",
        "unmark",
        "note",
        "track",
        "me",
        "foes",
        "pace",
        "next",
        "suggest",
        "lock",
        "unlock",
        "invite",
    )

    def _switch_named(self, typed: str) -> str:
        """A prefix means one of +combat's own switches before it means a fight action."""
        others = [*_VERBS, *_OTHER_COMMANDS, housekeeping.HIDDEN]
        if typed.lower() in (*others, *SWITCHES):
            return typed.lower()
        earlier, every = [name for name in SWITCHES if name not in self.later_switches], [*SWITCHES, *others]
        names = dict.fromkeys(next((each for each in (earlier, others) if candidates(typed, each)), every))
        return match(typed, names, "switch", "Type +help +combat for the list.")

    def means_own_fight(self) -> bool:
        return self.switch in _VERBS or not (self.switch in ("start", "resume") or tracker_of(self.place))

    def run(self) -> Any:
        extra = self.switches[1:]
        if self.switch == housekeeping.HIDDEN or (extra and (self.switch, extra) != ("add", [housekeeping.HIDDEN])):
            raise Refused("Give one switch at a time; only +combat/add/hidden takes two. Type +help +combat.")
        if self.switch in SWITCHES:
            return SWITCHES[self.switch](self)
        if self.switch in _OTHER_COMMANDS:
            return pass_on(self.caller, self.session, f"+{self.switch} {self.args}")
        if self.switch:
            return verbs.run_verb(self, self.switch)
        if self.args:
            first = self.args.split()[0].lower()
            advice = f"+combat/{self.args}" if first in (*SWITCHES, *_VERBS) else "+combat alone, or +help +combat."
            raise Refused(f"+combat takes a switch after a slash. Type {advice}")
        live = self._fight_to_show()
        catch_up(live, self.caller, [self.session], with_board=True)
        return remind(live, live.record.room if live.active else self.room, self.caller)

    def _fight_to_show(self) -> Live:
        caller = self.caller
        if tracker_of(self.place):
            return self.live
        seat = caller.seated()
        return seat.live if seat else paused_for(caller, self.place) or self.live

    @classmethod
    def help_topics(cls) -> list[str]:
        return [f"{cls.key}/{name}" for name in dict.fromkeys([*SWITCHES, *verbs.verb_names(library.rulesets())])]

    def help_for(self, topic: str, caller: Any) -> str | None:
        name = topic.partition("/")[2]
        if name in SWITCHES:
            return cleandoc(SWITCHES[name].__doc__ or "")
        return verbs.verb_help(name, caller.ruleset_here().key) if name in _VERBS else None
