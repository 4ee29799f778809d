"""Where the engine meets these rules."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec.structs import replace

from world.core.page import Block, Page
from world.engine.cards import Card, Health, Outcome, Scene
from world.engine.events import Roll, Viewer, total
from world.engine.orders import Choice, Order, Setting
from world.engine.parts import KINDS, Deed, Traits
from world.engine.ruleset import Mistake
from world.engine.state import Ask, Prompt
from world.kit.bases import UsualRules
from world.rulesets.horizon import (
    acts,
    attacks,
    board,
    conditions,
    flow,
    harm,
    movement,
    news,
    prompts,
    rulings,
    tactics,
)
from world.rulesets.horizon.sheets import HorizonSheets
from world.rulesets.horizon.state import Body, Fight, Fighter, Rules
from world.rulesets.horizon.tables import FIST, REACH, Sheet, Tables, find_mistakes
from world.rulesets.horizon.verbs import VERBS
from world.rulesets.horizon.wounds import Vitals


class Horizon(UsualRules[Tables, Sheet, Vitals, Body, Rules]):
    key = "horizon"
    summary = "d20 against Defense: Move, Act and React, wounds past 0 HP, and the escalation die."
    tables_type = Tables
    body_type = Body
    rules_type = Rules
    folder = Path(__file__).parent
    essentials = {"weapons": [FIST], "skills": ["stealth"]}
    sheets = HorizonSheets()
    verbs = VERBS
    standing_orders = (
        Setting(
            "defense", "ask", "Opportunity attacks: be asked, take them all, or take none.", ("ask", "best", "none")
        ),
        Setting("autodone", "off", "End your turn after your Act, unless that was dash or disengage.", ("off", "on")),
    )
    unit = "feet"
    largest_die = 20
    counted_kinds = KINDS
    hits_on_a_tie = True
    touch_reach = REACH
    abbreviations = {"HP": "hit points", "CR": "challenge rating"}

    def embody(self, fight: Fight, sheet: Sheet, vitals: Vitals, earlier: Body | None) -> Body:
        return replace(earlier, vitals=vitals) if earlier else Body(vitals)

    def arrive(self, fight: Fight, fighter: Fighter) -> None:
        flow.arrive(fight, fighter)

    def depart(self, fight: Fight, fighter: Fighter) -> None:
        flow.depart(fight, fighter)

    def proceed(self, fight: Fight) -> None:
        flow.proceed(fight)

    def asks(self, fight: Fight) -> list[Ask]:
        return flow.asks(fight)

    def is_standing(self, fight: Fight, fighter: Fighter) -> bool:
        return conditions.is_standing(fight, fighter)

    def lingers(self, fight: Fight) -> bool:
        return any(fighter.body.vitals.dying for fighter in fight.present)

    def question(self, fight: Fight, prompt: Prompt) -> str:
        return prompts.question(fight, prompt)

    def choices(self, fight: Fight, prompt: Prompt) -> list[Choice]:
        return prompts.choices(fight, prompt)

    def risk_of_moving(self, fight: Fight, fighter: Fighter, goal: int) -> str:
        return movement.risk(fight, fighter, goal)

    def choices_against(self, fight: Fight, prompt: Prompt, foe: Fighter) -> list[Choice]:
        return prompts.choices(fight, prompt, only=foe)

    def default(self, fight: Fight, prompt: Prompt) -> str:
        return prompts.default(fight, prompt)

    def ordered(self, fight: Fight, prompt: Prompt) -> str | None:
        return prompts.ordered(fight, prompt)

    def tactic(self, fight: Fight, prompt: Prompt) -> str:
        if prompt.reaction:
            return prompts.default(fight, prompt)
        return tactics.turn_tactic(fight, fight.fighter(prompt.fighter))

    def is_grappled(self, fight: Fight, fighter: Fighter) -> bool:
        return not conditions.speed(fight, fighter)

    def hurt(self, fight: Fight, fighter: Fighter, amount: int, kind: str) -> None:
        rulings.hurt(fight, fighter, amount, kind)

    def heal(self, fight: Fight, fighter: Fighter, amount: int) -> None:
        rulings.heal(fight, fighter, amount)

    def adjust(self, fight: Fight, fighter: Fighter, field: str, value: str) -> str:
        return rulings.adjust(fight, fighter, field, value)

    def traits_of(self, fight: Fight, fighter: Fighter) -> Traits:
        sheet = fight.sheet(fighter)
        return replace(fighter.traits, weak=sheet.vulnerable, resists=sheet.resist, immune=sheet.immune)

    def take_wound(self, fight: Fight, fighter: Fighter, amount: int, kind: str) -> None:
        if not conditions.is_finished(fight, fighter):
            harm.deal(fight, fighter, amount, "damage", "", fighter, [])

    def could_take_action(self, fight: Fight, fighter: Fighter) -> bool:
        return flow.can_act(fight, fighter)

    def take_action(self, fight: Fight, fighter: Fighter, deed: Deed) -> None:
        acts.improvise(fight, fighter, deed)

    def defense_roll(self, fight: Fight, fighter: Fighter) -> Roll:
        terms = attacks.defense_terms(fight, fighter)
        return Roll(f"{fighter.name}'s Defense", total(terms), terms=tuple(terms))

    def acting_order(self, fight: Fight) -> list[Fighter]:
        return flow.ranked(fight)

    def health(self, fight: Fight, fighter: Fighter) -> Health:
        return conditions.health(fight, fighter)

    def card(self, fight: Fight, fighter: Fighter, viewer: Viewer) -> Card:
        return board.card(fight, fighter)

    def scene(self, fight: Fight, viewer: Viewer) -> Scene:
        return board.scene(fight)

    def actions(self, fight: Fight, fighter: Fighter) -> list[Block]:
        return board.actions(fight, fighter)

    def rehearse(self, fight: Fight, fighter: Fighter, order: Order) -> Outcome:
        return acts.rehearse(fight, fighter, order)

    def news(self, tables: Tables, options: Mapping[str, str]) -> dict[str, Page]:
        return news.pages(tables)

    def check_tables(self, tables: Tables) -> Iterable[Mistake]:
        return find_mistakes(tables)
