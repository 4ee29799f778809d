"""Exact chances, before committing to anything."""

from typing import Any

from twisted.internet import reactor
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.threads import deferToThread

from commands.fights.base import FightCommand
from typeclasses.tracker import tracker_of
from world.core.errors import Refused
from world.engine.fight import AnyFight, AnyFighter
from world.engine.odds import Odds, odds
from world.engine.orders import parse_order
from world.fights import access
from world.present.fights.explain import defense_odds_page, odds_page


def _work_out(fight: AnyFight, fighter_id: int, commands: list[str]) -> list[tuple[str, Odds]]:
    return [(command, odds(fight, fighter_id, parse_order(command))) for command in commands]


class CmdOdds(FightCommand):
    """See the exact chances of an attack, or of the defenses against one that is waiting for you.

    Usage: +odds <target>[=<weapon or maneuver>]
           +odds <NPC> vs <target>[=<weapon or maneuver>]
           +odds

    It takes whatever attack takes, and supposes the target's best defense. It spends nothing.

    Example: +odds Bob
    """

    key = "+odds"
    aliases = ("odds",)
    holds_input = True

    def _who_and_what(self) -> tuple[AnyFighter, list[str]]:
        live = self.live
        attacker, versus, rest = f"{self.args} ".partition(" vs ")
        fighter = live.fight.find(attacker.strip()) if versus else self.own_fighter
        access.require_control(live, self.person, [fighter], "see the odds of")
        if target := (rest if versus else self.args).strip():
            return fighter, [f"attack {target}"]
        prompt = live.fight.prompt_of(fighter)
        if not (prompt and prompt.reaction):
            raise Refused("The odds of what? Type +odds <target>, or +odds <target>=<weapon or maneuver>.")
        verbs = live.ruleset.verbs_by_name
        offered = [choice.command for choice in live.ruleset.choices(live.fight, prompt)]
        return fighter, [command for command in offered if verbs[parse_order(command).verb].answers]

    def means_own_fight(self) -> bool:
        return not tracker_of(self.place)

    def run(self) -> Deferred[Any]:
        live = self.live
        viewer = access.viewer(live, self.person)
        access.require_odds(live, self.person)
        fighter, commands = self._who_and_what()
        # A step never changes a fight in place, so a thread can safely read this one.
        fight = live.fight

        def show(rows: list[tuple[str, Odds]]) -> None:
            title, target = f"Odds for {fighter.name}", rows[0][1].target
            if target == fighter.id:
                self.show(defense_odds_page(title, rows, "For the attack now waiting."))
            else:
                note = "Against the target's best defense."
                self.show(odds_page(title, rows, felling=viewer.knows(target), note=note))

        return (deferToThread if reactor.running else maybeDeferred)(
            _work_out, fight, fighter.id, commands
        ).addCallback(show)
