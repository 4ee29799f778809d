"""Intents that change who is in a fight."""

from typing import Any, Literal

import msgspec

from world.core.errors import Refused
from world.core.matching import fold, lowered
from world.core.words import listed
from world.engine import naming, play, returning, roster, teams
from world.engine.belongings import Belongings, hand_over
from world.engine.fight import AnyFight, AnyFighter
from world.engine.intents import Intent
from world.engine.state import PLAIN_TACTICS, Tactics

LAST_WAVE = 99
COMING_BACK = "If you rejoin, it is with the wounds, the team and any hold that you left with."


def names_taken(fight: AnyFight, *, hidden: bool) -> set[str]:
    return {fold(fighter.name) for fighter in fight.state.fighters if hidden or fighter.presence != "hidden"}


def played_by(fight: AnyFight, character: int) -> list[int]:
    """The id of their fighter, if it is in play."""
    return [fighter.id for fighter in fight.present if fighter.character == character]


def make_way(fight: AnyFight, names: list[str]) -> None:
    """An NPC gives up a name that is wanted. A hidden one does so silently, or the clash would betray it."""
    wanted = set(map(fold, names))
    for fighter in fight.state.fighters:
        # Two players whose names fold alike keep them, since typing one exactly tells them apart.
        if fold(fighter.name) in wanted and (fighter.npc or lowered(fighter.name) in map(lowered, names)):
            old, taken = fighter.name, names_taken(fight, hidden=True) | wanted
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
    mock: bool = False
    """Then nothing that is spent or suffered here reaches the character, and so nothing of theirs comes back in."""

    def _come_back(self, fight: AnyFight, fighter: AnyFighter, sheet: Any, vitals: Any) -> None:
        roster.require_room(fight)
        if not fight.begun:
            fighter.sheet = fight.keep_sheet(sheet)
        elif self.character not in fight.state.invited:
            if self.team and fold(self.team) != fold(fighter.team):
                raise Refused(
                    f"You fought on {f'team {fighter.team}' if fighter.team else 'no team'}, and come back as you "
                    "left. Type +combat/join alone; +combat/team changes sides."
                )
            earlier = fight.ruleset.vitals_of(fight, fighter)
            vitals = earlier if self.mock else returning.wounds_to_bring(fight, fighter, vitals)
        fighter.body = fight.ruleset.embody(fight, fight.sheet(fighter), vitals, fighter.body)

    def apply(self, fight: AnyFight) -> None:
        rules = fight.ruleset.sheets
        sheet, vitals = msgspec.convert(self.sheet, rules.sheet_type), msgspec.convert(self.vitals, rules.vitals_type)
        fighter = next((fighter for fighter in fight.state.fighters if fighter.character == self.character), None)
        back = fighter is not None
        if fighter is None:
            make_way(fight, [self.name])
            fighter = roster.enlist(fight, self.name, sheet, vitals)
            fighter.character, fighter.follows = self.character, ("place",)
        elif fighter.presence == "in":
            raise Refused("You are already in this fight. Type +combat to see the board, or +combat/leave.")
        else:
            self._come_back(fight, fighter, sheet, vitals)
        fighter.team = known_team(fight, self.team) or fighter.team
        fighter.orders, fighter.away, fighter.removed = dict(self.orders), False, False
        if not (back and fight.begun and self.mock):
            hand_over(fight, fighter, self.belongings or Belongings())
            health = fight.ruleset.health(fight, fighter)
            fighter.came_with = health.current if health.current < health.maximum else None
        fight.state.restricted = list(self.restricted)
        fight.state.invited = [each for each in fight.state.invited if each != self.character]
        team = f", on team {fighter.team}" if fighter.team else ""
        fight.tell("roster", f"{fighter.name} {'rejoins' if back else 'joins'} the fight{team}.", actor=fighter)
        fight.bring_in(fighter)
        returning.take_up_again(fight, fighter)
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
    team: str = ""
    position: int | None = None
    auto: bool | None = None
    tactics: Tactics = PLAIN_TACTICS
    enters: int = 0

    def _enlist(self, fight: AnyFight, names: list[str], team: str) -> list[AnyFighter]:
        rules = fight.ruleset.sheets
        sheet = msgspec.convert(self.sheet, rules.sheet_type)
        auto = bool(played_by(fight, self.keeper)) if self.auto is None else self.auto
        position = teams.usual_place(team, fight.present) if self.position is None else self.position
        added = [roster.enlist(fight, name, sheet, rules.vitals_type()) for name in names]
        for fighter in added:
            fighter.team, fighter.keeper, fighter.enters = team, self.keeper, self.enters
            fighter.auto, fighter.tactics, fighter.position = auto, self.tactics, position
            fighter.follows = ("place",) if self.position is None else ()
            fighter.follows += ("tactics",) if self.auto is not False and self.tactics == PLAIN_TACTICS else ()
            hand_over(fight, fighter, self.belongings or Belongings())
        fight.count_present()
        return added

    def apply(self, fight: AnyFight) -> None:
        if 0 < self.enters <= fight.round:
            raise Refused(f"Round {self.enters} has begun already. Name a later one, or leave out /round.")
        hidden = self.hidden or bool(self.enters)
        names = naming.numbered(self.name, self.number, names_taken(fight, hidden=hidden))
        make_way(fight, names)
        team = known_team(fight, self.team or self.name, hidden=hidden)
        added = self._enlist(fight, names, team)
        text = f"{self.by} adds {listed(names, limit=8)}, on team {team}"
        text += "." if self.position is None else f", at {self.position} {fight.ruleset.unit}."
        if hidden:
            revealing = f"Type +combat/reveal {self.name}* to bring them into play."
            text = f"(Hidden) {text} {f'They appear as round {self.enters} begins.' if self.enters else revealing}"
            fight.tell("roster", private=dict.fromkeys(played_by(fight, self.keeper), text), referee=text)
        else:
            fight.tell("roster", text)
            fight.bring_in(*added)


class Reveal(Intent):
    fighters: list[int]

    def apply(self, fight: AnyFight) -> None:
        hidden = [fighter for fighter in map(fight.fighter, self.fighters) if fighter.presence == "hidden"]
        if not hidden:
            raise Refused("Nobody of that name is hidden. Type +combat to see who is.")
        roster.reveal(fight, *hidden)


class Lock(Intent):
    on: bool
    by: str

    def apply(self, fight: AnyFight) -> None:
        if fight.state.locked == self.on:
            raise Refused(f"The fight is {'already' if self.on else 'not'} locked. Type +combat to see the board.")
        fight.state.locked = self.on
        deed = "locks the fight: joining it takes a +combat/invite" if self.on else "unlocks the fight"
        fight.tell("ruling", f"{self.by} {deed}.")


class Invite(Intent):
    """It holds for one joining."""

    character: int
    name: str
    by: str

    def apply(self, fight: AnyFight) -> None:
        if played_by(fight, self.character):
            raise Refused(f"{self.name} is in the fight already. Type +combat to see the board.")
        fight.state.invited = sorted({*fight.state.invited, self.character})
        fight.tell("ruling", f"{self.by} invites {self.name} into the fight.")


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
            warned = {fighter.id: f"{text} {COMING_BACK}"} if how == "flee" and not (self.by or fighter.npc) else None
            with fight.concerning(fighter):
                fight.take_out(fighter)
                fight.tell("roster", text, private=warned, referee=text if warned else "")
            fighter.removed = bool(self.by) and self.by != fighter.name and not fighter.npc
            play.refresh(fight)
