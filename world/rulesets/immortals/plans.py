"""Reading a declaration: an ordered list of actions, checked against the pools before anything is sealed."""

from collections import Counter
from itertools import groupby
from math import ceil

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import is_number, match, number
from world.core.words import counted, listed
from world.engine import marks
from world.engine.orders import Order, parse_order
from world.engine.rulings import FARTHEST
from world.rulesets.immortals import defenses, postures, values
from world.rulesets.immortals.options import SHORT_PLAN
from world.rulesets.immortals.sheet import NO_SHIELD, SHEETS, item_named
from world.rulesets.immortals.state import Action, Battle, Immortal, Plan
from world.rulesets.immortals.tables import (
    LONGEST_CHARGE,
    MOST_ACTIONS,
    REACH,
    SHORTEST_CHARGE,
    STALE_EXCHANGES,
    STRIDE,
)

STRIKES = ("attack", "thrust", "swing", "cast", "charge", "finish")
STEPS = (*STRIKES, "move", "wield", "posture", "defend", "draw")


def stride_toward(start: int, goal: int, short_by: int = 0) -> int:
    """Where one move ends."""
    length = max(0, min(STRIDE, abs(goal - start) - short_by))
    return start + (length if goal > start else -length)


def item_to_wield(fight: Battle, fighter: Immortal, typed: str) -> str:
    """The exact name, or the words that empty a hand."""
    _, item = SHEETS.equip(fight.tables, fight.sheet(fighter), "wield", typed)
    return item or match(typed, (NO_SHIELD, "none"), "weapon")


class Planner:
    """Follows where the fighter would stand and what they would hold, step by step. It changes nothing in the fight."""

    def __init__(self, fight: Battle, fighter: Immortal) -> None:
        self.fight, self.fighter, self.tables = fight, fighter, fight.tables
        self.sheet = fight.sheet(fighter)
        self.position = fighter.position
        self.plan = Plan()

    def read(self, text: str) -> Plan:
        steps = [step.strip() for step in text.replace(";", ",").split(",") if step.strip()]
        if not steps:
            raise Refused("Declare what? List actions with commas, as in: declare thrust Bob, swing Bob, move 3")
        for step in steps:
            order = parse_order(step[5:] if step.lower().startswith("then ") else step)
            hint = f"Each part of a declaration starts with {listed(STEPS, 'or')}."
            self._step(order.verb if order.verb in STEPS else match(order.verb, STEPS, "action", hint), order)
        self._check_costs()
        if crowding := self._crowding():
            self.plan.actions = [replace(action, crowding=crowding) for action in self.plan.actions]
        return self.plan

    def _crowding(self) -> int:
        """However far it goes, one move is one action."""
        kinds = [action.kind for action in self.plan.actions]
        count = sum(1 if kind == "move" else len(list(run)) for kind, run in groupby(kinds))
        return max(0, count - SHORT_PLAN) if self.fight.options["actions"] == "each" else 0

    def _step(self, verb: str, order: Order) -> None:
        if verb in STRIKES:
            self._strike(verb, order)
        elif verb == "move":
            self._move(order)
        elif verb == "wield":
            self._wield(item_to_wield(self.fight, self.fighter, order.args))
        elif verb == "posture":
            self.plan.stance = postures.read_posture(self.fight, self.fighter, order)
        elif verb == "defend":
            self.plan.defense = defenses.read_policy(order.args)
        else:
            order.expect_nothing()
            if not values.draw_offered(self.fight):
                raise Refused(
                    f"A draw is offered after {STALE_EXCHANGES} exchanges without damage. Type done to hold back, "
                    "or wield <weapon> to draw a weapon."
                )
            self.plan.draw = True

    def _add(self, action: Action, times: int = 1) -> None:
        if times and action.kind in ("move", "charge"):
            marks.require_free(self.fighter)
        if action.item and action.item not in (NO_SHIELD, "none"):
            self.fight.require_own(self.fighter, action.item)
        if len(self.plan.actions) + times > MOST_ACTIONS:
            raise Refused(
                f"A declaration holds at most {MOST_ACTIONS} actions, and each {STRIDE} m of moving is one. "
                "Declare fewer, or type move <target> to close in."
            )
        self.plan.actions += [action] * times

    def _other(self, name: str, verb: str) -> Immortal:
        if not name and verb != "finish" and len(foes := self.fight.foes(self.fighter)) == 1:
            return foes[0]
        if not name:
            raise Refused(f"{verb.capitalize()} whom? Type {verb} <target>; +combat shows who is here.")
        target = self.fight.find(name, self.fighter)
        if target is self.fighter:
            raise Refused(f"{target.name} cannot be the target of {target.name}'s own {verb}. Name someone else.")
        return target

    def _moves_to_reach(self, target: Immortal, reach: int) -> int:
        return max(0, ceil((abs(target.position - self.position) - reach) / STRIDE))

    def _close(self, target: Immortal, moves: int) -> None:
        self._add(Action("move", "move", target.id), moves)
        for _ in range(moves):
            self.position = stride_toward(self.position, target.position, 1)

    def _move(self, order: Order) -> None:
        order.read_flags(())
        if order.choice or not order.head:
            raise Refused("Move where? Type move <position> or move <name>; +combat shows where everyone stands.")
        if (mark := marks.meant(self.fight, order.head)) or is_number(order.head):
            goal = mark.nearest(self.position) if mark else number(order.head, "A position", -FARTHEST, FARTHEST)
            if goal == self.position:
                raise Refused(f"{self.fighter.name} would already be at {goal}. Name another position.")
            self._add(Action("move", "move", to=goal), ceil(abs(goal - self.position) / STRIDE))
            self.position = goal
            return
        target = self._other(order.head, "move")
        if not (moves := self._moves_to_reach(target, REACH)):
            raise Refused(f"{target.name} is already within reach. Type attack {target.name}, or move <position>.")
        self._close(target, min(moves, max(1, MOST_ACTIONS - len(self.plan.actions))))

    def _wield(self, item: str) -> None:
        sheet, _ = SHEETS.equip(self.tables, self.sheet, "wield", item)
        if sheet == self.sheet:
            raise Refused(
                f"That would change nothing in {self.fighter.name}'s hands. Type +gear to see what they hold."
            )
        self.sheet = sheet
        self._add(Action("wield", "ready", item=item))

    def _weapon(self, verb: str, typed: str) -> str:
        if verb != "cast":
            known = list(self.tables.weapons_for(self.sheet))
            return (
                item_named(self.tables, self.sheet, typed, known, "weapon")
                if typed
                else self.tables.in_hand(self.sheet)
            )
        spells = self.tables.of_kind("spell", self.sheet)
        if typed or not spells:
            return match(typed, spells, "spell")
        return max(spells, key=lambda spell: self.sheet.skills.get(self.tables.skill_of(spell), 0))

    def _pace(self, verb: str, weapon: str, flags: dict[str, str]) -> str:
        paces = self.tables.weapons[weapon].paces
        asked = {name for name in (verb, *flags) if name in self.tables.paces}
        if len(asked) > 1 or any(flags.get(name) for name in asked):
            raise Refused(f"An attack is made in one way, with no figure after it. Choose /{listed(paces, 'or /')}.")
        if verb == "charge":
            return verb
        if not asked.issubset(paces):
            raise Refused(f"The {weapon} has no {asked.pop()}: its use is {listed(paces, 'or')}. Type attack <target>.")
        return asked.pop() if asked else paces[0]

    def _check_target(self, verb: str, target: Immortal) -> None:
        name, words = target.name, values.health(self.fight, target).words
        if target.body.dead:
            raise Refused(f"{name} is dead. Choose another target, or type done.")
        if verb != "finish":
            if not values.is_conscious(self.fight, target):
                raise Refused(f"{name} is {words}. Choose another target; only finish {name} would kill.")
        elif values.can_act(self.fight, target):
            raise Refused(f"A finishing blow is for the helpless, and {name} can still fight. Type attack {name}.")
        elif self.fight.spares(target):
            raise Refused(f"This fight is nonlethal, so {name} cannot be killed. Choose another action, or type done.")

    def _check_charge(self, target: Immortal, weapon: str) -> None:
        name, gap = self.fighter.name, abs(target.position - self.position)
        if not values.posture(self.fight, self.fighter).charge:
            raise Refused("A charge needs the charge posture, taken before the exchange opens. Type posture charge.")
        if any(action.kind == "charge" for action in self.plan.actions):
            raise Refused("The posture allows one charge in an exchange. Follow it with attack <target>.")
        if not self.tables.weapons[weapon].parries:
            raise Refused(
                f"A charge ends in a blow by hand, which the {weapon} cannot give. Type attack {target.name}."
            )
        if not SHORTEST_CHARGE <= gap <= LONGEST_CHARGE:
            raise Refused(
                f"A charge covers {SHORTEST_CHARGE} to {LONGEST_CHARGE} m, and {target.name} would be {gap} m from "
                f"{name}. Type attack {target.name}, or move first."
            )

    def _strike(self, verb: str, order: Order) -> None:
        uses = (
            dict.fromkeys(pace for weapon in self.tables.weapons_for(self.sheet).values() for pace in weapon.paces)
            if order.flags
            else ()
        )
        flags = order.read_flags({"finish": [], "charge": ["power"]}.get(verb, ["times", "shots", "power", *uses]))
        target = self._other(order.head, verb)
        self._check_target(verb, target)
        weapon = self._weapon(verb, order.choice)
        pace = self._pace(verb, weapon, flags)
        if "times" in flags and "shots" in flags:
            raise Refused("/times and /shots mean the same. Give one of them.")
        times = number(flags.get("times", flags.get("shots", "1")), "The number of attacks", 1, MOST_ACTIONS)
        power = number(flags["power"], "Power", 1, 99) if "power" in flags else 0
        if self.tables.weapons[weapon].kind == "held" and weapon != self.sheet.weapon:
            self._wield(weapon)
        if verb == "charge":
            self._check_charge(target, weapon)
            self._add(Action("charge", pace, target.id, weapon, power=power))
            self.position = target.position
        else:
            self._close(target, self._moves_to_reach(target, self.tables.weapons[weapon].reach))
            self._add(Action("finish" if verb == "finish" else "attack", pace, target.id, weapon, power=power), times)

    def _check_costs(self) -> None:
        fight, fighter, name = self.fight, self.fighter, self.fighter.name
        strikes = [action for action in self.plan.actions if action.strikes]
        for skill, count in Counter(self.tables.skill_of(action.item) for action in strikes).items():
            if count > (left := values.pool(fight, fighter, skill)):
                advice = f"Declare at most {left}." if left else "Type +combat/actions to see what you can attack with."
                raise Refused(f"Each action takes 1 from its pool, and {name}'s {skill} pool holds {left}. {advice}")
        for spell, count in Counter(a.item for a in strikes if self.tables.paces[a.pace].precast).items():
            if count > (left := values.magazine(fight, fighter, spell)):
                raise Refused(
                    f"{name}'s {spell} magazine holds {counted(left, 'casting')}. Type cast <target>={spell}."
                )
        if (power := sum(action.power for action in strikes)) > (left := values.power(fight, fighter)):
            raise Refused(f"That overspends {power} power, and {name} has {left}. Lower /power, or leave it out.")


def read_plan(fight: Battle, fighter: Immortal, text: str) -> Plan:
    return Planner(fight, fighter).read(text)
