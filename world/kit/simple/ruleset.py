"""A simple system as the engine meets it."""

from collections.abc import Iterable, Mapping
from inspect import getfile
from pathlib import Path

from msgspec.structs import replace

from world.core.matching import number
from world.core.page import Block, Page
from world.engine import deeds
from world.engine.cards import Card, Health, Outcome
from world.engine.events import Viewer
from world.engine.orders import Choice, Order, Setting
from world.engine.parts import KINDS, Deed
from world.engine.ruleset import Mistake, Ruleset
from world.engine.state import Ask, Prompt
from world.kit import fields
from world.kit.simple import attacks, flow, news, prompts
from world.kit.simple.data import FIST, PLAYER, TURN, Body, Fight, Fighter, Rules, Sheet, Tables, Vitals, mistakes
from world.kit.simple.hooks import Hooks
from world.kit.simple.sheets import SimpleSheets, health_of
from world.kit.simple.verbs import USUAL, verbs_of


def _set_health(fight: Fight, fighter: Fighter, value: str) -> str:
    body = fighter.body
    body.lost = body.life - number(value, "Health", 0, body.life)
    return f"health changed, now {health_of(body.life, body.lost).words}"


def _set_mark(fight: Fight, fighter: Fighter, value: str) -> str:
    mark = fields.field_named(value, fighter.body.marks, "The board shows the marks that there are.")
    flow.character(fight, fighter).mark(mark, 0)
    return f"no longer {mark}"


_SETTERS = {"initiative": fields.initiative(-99, 999), "health": _set_health, "unmark": _set_mark}


class SimpleRules(Hooks, Ruleset[Tables, Sheet, Vitals, Body, Rules]):
    tables_type = Tables
    body_type = Body
    rules_type = Rules
    essentials = {"weapons": [FIST], "budgets": [PLAYER]}
    unit = "paces"
    largest_die = 100
    public_scene = True
    counted_kinds = KINDS
    sheets: SimpleSheets

    def __init_subclass__(cls) -> None:
        for name, member in vars(cls).items():
            if hasattr(member, "part") and (name in USUAL or hasattr(SimpleRules, name)):
                raise TypeError(f"the {member.part} {name} needs another name, since the kit uses that one")
        if not hasattr(cls, "folder"):
            cls.folder = Path(getfile(cls)).parent

    def __init__(self) -> None:
        self.sheets, self.verbs = SimpleSheets(self), verbs_of(self)
        orders = ("ask", attacks.BEST, attacks.NONE, *self.defenses)
        self.standing_orders = [Setting("defense", "ask", "How to answer an attack.", orders)]

    def embody(self, fight: Fight, sheet: Sheet, vitals: Vitals, earlier: Body | None) -> Body:
        life = self.sheets.life(fight.tables, sheet)
        # The fallen wake when the fight ends, not by stepping out of it and back in.
        still_out = earlier and earlier.lost >= earlier.life and vitals.lost >= life - 1
        lost = life if still_out else min(life, vitals.lost)
        return replace(earlier or Body(life), life=life, lost=lost, rested=vitals.rested)

    def vitals_of(self, fight: Fight, fighter: Fighter) -> Vitals:
        lost = min(fighter.body.lost, fighter.body.life - 1)
        return Vitals(lost, fighter.body.rested) if lost else Vitals()

    def arrive(self, fight: Fight, fighter: Fighter) -> None:
        flow.arrive(fight, fighter)

    def depart(self, fight: Fight, fighter: Fighter) -> None:
        if fight.rules.target == fighter.id:
            pair = attacks.open_attack(fight)
            attacks.resolve(fight, *pair, attacks.best_defense(fight, *pair))

    def proceed(self, fight: Fight) -> None:
        flow.proceed(fight)

    def asks(self, fight: Fight) -> list[Ask]:
        return flow.asks(fight)

    def is_standing(self, fight: Fight, fighter: Fighter) -> bool:
        return flow.stands(fight, fighter)

    def is_dead(self, fight: Fight, fighter: Fighter) -> bool:
        return False

    def question(self, fight: Fight, prompt: Prompt) -> str:
        return prompts.question(fight, prompt)

    def choices(self, fight: Fight, prompt: Prompt) -> list[Choice]:
        if prompt.kind == TURN:
            return prompts.turn_choices(fight, fight.fighter(prompt.fighter))
        return prompts.defense_choices(fight)

    def choices_against(self, fight: Fight, prompt: Prompt, foe: Fighter) -> list[Choice]:
        return prompts.turn_choices(fight, fight.fighter(prompt.fighter), foe)

    def default(self, fight: Fight, prompt: Prompt) -> str:
        return "done" if prompt.kind == TURN else "defend"

    def ordered(self, fight: Fight, prompt: Prompt) -> str | None:
        return prompts.ordered(fight, prompt)

    def tactic(self, fight: Fight, prompt: Prompt) -> str:
        return prompts.tactic(fight, prompt)

    def hurt(self, fight: Fight, fighter: Fighter, amount: int, kind: str) -> None:
        flow.let_act(fight, lambda me: me.hurt(amount), fighter)

    def heal(self, fight: Fight, fighter: Fighter, amount: int) -> None:
        flow.let_act(fight, lambda me: me.heal(amount), fighter)

    def adjust(self, fight: Fight, fighter: Fighter, field: str, value: str) -> str:
        return fields.adjust(_SETTERS, fight, fighter, field, value)

    def take_action(self, fight: Fight, fighter: Fighter, deed: Deed) -> None:
        flow.begin(fight, fighter)
        deeds.perform(fight, fighter, deed)
        fight.rules.turns.finish()

    def armor_against(self, fight: Fight, fighter: Fighter, damage_type: str) -> int:
        return flow.character(fight, fighter).armor.stops

    def acting_order(self, fight: Fight) -> list[Fighter]:
        return flow.acting_order(fight)

    def health(self, fight: Fight, fighter: Fighter) -> Health:
        return health_of(fighter.body.life, fighter.body.lost)

    def card(self, fight: Fight, fighter: Fighter, viewer: Viewer) -> Card:
        marks = (mark if count == 1 else f"{mark} {count}" for mark, count in fighter.body.marks.items())
        return Card(fighter.body.initiative, {"Weapon": flow.character(fight, fighter).weapon_name}, tuple(marks))

    def actions(self, fight: Fight, fighter: Fighter) -> list[Block]:
        return [*self.sheets.describe_gear(fight.tables, fight.sheet(fighter)), news.commands(self)]

    def rehearse(self, fight: Fight, fighter: Fighter, order: Order) -> Outcome:
        return attacks.rehearse(fight, fighter, order)

    def news(self, tables: Tables, options: Mapping[str, str]) -> dict[str, Page]:
        return news.news(self, tables)

    def check_tables(self, tables: Tables) -> Iterable[Mistake]:
        return mistakes(tables)
