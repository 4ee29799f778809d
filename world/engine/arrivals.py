"""Intents that change who is in a fight."""

from typing import Any, Literal

import msgspec

from world.core.errors import Refused
from world.core.matching import fold, lowered
from world.core.words import listed
from world.engine import naming, play, roster
from world.engine.belongings import Belongings, hand_over
from world.engine.fight import AnyFight
from world.engine.intents import Intent


def _taken(fight: AnyFight, *, hidden: bool) -> set[str]:
    return {fold(fighter.name) for fighter in fight.state.fighters if hidden or fighter.presence != "hidden"}


def _make_way(fight: AnyFight, names: list[str]) -> None:
    """An NPC gives up a name that is wanted. A hidden one does so silently, or the clash would betray it."""
    wanted = set(map(fold, names))
    for fighter in fight.state.fighters:
        # Two players whose names fold alike keep them, since typing one exactly tells them apart.
        if fold(fighter.name) in wanted and (fighter.npc or lowered(fighter.name) in map(lowered, names)):
            old, taken = fighter.name, _taken(fight, hidden=True) | wanted
            fighter.name = naming.numbered(old, 1, taken)[0]
            if fighter.presence != "left":
                with fight.concerning(fighter):
                    fight.tell("roster", f"{old} is now called {fighter.name}, to keep names apart.")


def known_team(fight: AnyFight, team: str, *, hidden: bool = False) -> str:
    """A team's name in the letter case that it already has."""
    fighters = fight.state.fighters if hidden else fight.present
    return next((fighter.team for fighter in fighters if fold(fighter.team) == fold(team)), team)


class Join(Intent):
    character: int
    name: str
    sheet: dict[str, Any]
    vitals: dict[str, Any]
    team: str = ""
    orders: dict[str, str] = {}
    belongings: Belongings | None = None
    restricted: list[str] = []

    def apply(self, fight: AnyFight) -> None:
        rules = fight.ruleset.sheets
        sheet, vitals = msgspec.convert(self.sheet, rules.sheet_type), msgspec.convert(self.vitals, rules.vitals_type)
        fighter = next((fighter for fighter in fight.state.fighters if fighter.character == self.character), None)
        back = fighter is not None
        if fighter is None:
            _make_way(fight, [self.name])
            fighter = roster.enlist(fight, self.name, sheet, vitals)
            fighter.character = self.character
        elif fighter.presence == "in":
            raise Refused("You are already in this fight. Type +combat to see the board, or +combat/leave.")
        else:
            roster.require_room(fight)
            if not fight.begun:
                fighter.sheet = fight.keep_sheet(sheet)
            fighter.body = fight.ruleset.embody(fight, fight.sheet(fighter), vitals, fighter.body)
        fighter.team = known_team(fight, self.team) or fighter.team
        fighter.orders, fighter.away = dict(self.orders), False
        hand_over(fight, fighter, self.belongings or Belongings())
        fight.state.restricted = list(self.restricted)
        health = fight.ruleset.health(fight, fighter)
        fighter.came_with = health.current if health.current < health.maximum else None
        team = f", on team {fighter.team}" if fighter.team else ""
        fight.tell("roster", f"{fighter.name} {'rejoins' if back else 'joins'} the fight{team}.", actor=fighter)
        roster.bring_in(fight, fighter)
        for npc in fight.state.fighters:
            npc.auto = npc.auto or npc.keeper == self.character


class Add(Intent):
    name: str
    sheet: dict[str, Any]
    keeper: int
    by: str
    number: int = 1
    hidden: bool = False
    belongings: Belongings | None = None

    def apply(self, fight: AnyFight) -> None:
        rules = fight.ruleset.sheets
        sheet = msgspec.convert(self.sheet, rules.sheet_type)
        names = naming.numbered(self.name, self.number, _taken(fight, hidden=self.hidden))
        _make_way(fight, names)
        team = known_team(fight, self.name, hidden=self.hidden)
        auto = any(fighter.character == self.keeper for fighter in fight.present)
        added = [roster.enlist(fight, name, sheet, rules.vitals_type()) for name in names]
        for fighter in added:
            fighter.team, fighter.keeper, fighter.auto = team, self.keeper, auto
            hand_over(fight, fighter, self.belongings or Belongings())
        text = f"{self.by} adds {listed(names, limit=8)}, on team {team}."
        if self.hidden:
            fight.tell("roster", referee=f"(Hidden) {text} Type +combat/reveal {self.name}* to bring them into play.")
            return
        fight.tell("roster", text)
        for fighter in added:
            roster.bring_in(fight, fighter)


class Reveal(Intent):
    fighters: list[int]

    def apply(self, fight: AnyFight) -> None:
        hidden = [fighter for fighter in map(fight.fighter, self.fighters) if fighter.presence == "hidden"]
        if not hidden:
            raise Refused("Nobody of that name is hidden. Type +combat to see who is.")
        for fighter in hidden:
            roster.reveal(fight, fighter)


class Leave(Intent):
    """With `by`, someone else removes them."""

    fighters: list[int]
    how: Literal["leave", "flee", "yield"] = "leave"
    by: str = ""

    def apply(self, fight: AnyFight) -> None:
        for fighter in map(fight.fighter, self.fighters):
            if fighter.presence == "left":
                raise Refused(f"{fighter.name} has already left the fight.")
            if not (fighter.npc and self.by):
                roster.face_open_attacks(fight, fighter)
            under_threat = fight.begun and fight.ruleset.is_standing(fight, fighter) and not fight.decided
            how = "flee" if self.how == "leave" and under_threat else self.how
            verb = {"leave": "leaves", "flee": "flees", "yield": "yields, and is out of"}[how]
            text = (
                f"{self.by} removes {fighter.name} from the fight." if self.by else f"{fighter.name} {verb} the fight."
            )
            with fight.concerning(fighter):
                roster.take_out(fight, fighter)
                fight.tell("roster", text)
            play.refresh(fight)
