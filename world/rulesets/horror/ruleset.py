"""The horror rules as the engine meets them."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec.structs import replace

from world.core.page import Block, Page
from world.engine.cards import Card, Health, Outcome, Scene
from world.engine.events import Roll, Viewer
from world.engine.orders import Choice, Order
from world.engine.parts import KINDS, Deed
from world.engine.ruleset import Mistake
from world.engine.state import Ask, Prompt
from world.kit.bases import UsualRules
from world.rulesets.horror import board, figures, flow, news, policy, prompts, rehearsal, rulings, wounds
from world.rulesets.horror.reading import plan_for
from world.rulesets.horror.sheets import Sheets
from world.rulesets.horror.state import Body, Fight, Fighter, Rules, Vitals, conscious, speed
from world.rulesets.horror.tables import DODGE, FIST, GRAPPLE, Sheet, Tables, mistakes
from world.rulesets.horror.verbs import STANDING_ORDERS, VERBS


class Horror(UsualRules[Tables, Sheet, Vitals, Body, Rules]):
    key = "horror"
    summary = "Percentile skills, secret declarations and four phases; wounds are slow to heal."
    tables_type = Tables
    body_type = Body
    rules_type = Rules
    folder = Path(__file__).parent
    essentials = {"weapons": [FIST, GRAPPLE], "skills": [DODGE]}
    sheets = Sheets()
    verbs = VERBS
    standing_orders = STANDING_ORDERS
    unit = "yards"
    largest_die = 100
    counted_kinds = KINDS
    touch_reach = figures.REACH
    abbreviations = {"HP": "hit points", "STR": "Strength", "CON": "Constitution", "SIZ": "Size", "DEX": "Dexterity"}

    def embody(self, fight: Fight, sheet: Sheet, vitals: Vitals, earlier: Body | None) -> Body:
        if earlier is None:
            return Body(vitals, figures.wielded(fight.tables, sheet), figures.worn(fight.tables, sheet))
        still_down = vitals.lost >= sheet.max_hp and not vitals.dead
        return replace(earlier, vitals=vitals, bleeds_from=earlier.bleeds_from if still_down else 0)

    def arrive(self, fight: Fight, fighter: Fighter) -> None:
        flow.arrive(fight, fighter)

    def depart(self, fight: Fight, fighter: Fighter) -> None:
        flow.depart(fight, fighter)

    def proceed(self, fight: Fight) -> None:
        flow.proceed(fight)

    def asks(self, fight: Fight) -> list[Ask]:
        return flow.asks(fight)

    def is_standing(self, fight: Fight, fighter: Fighter) -> bool:
        return conscious(fight, fighter)

    def lingers(self, fight: Fight) -> bool:
        return any(fighter.body.bleeds_from for fighter in fight.present)

    def conceal(self, fight: Fight) -> None:
        for fighter in fight.present:
            fighter.body.plan = None

    def why_not_now(self, fight: Fight, fighter: Fighter, command: str) -> str:
        return prompts.why_not_asked(fight, fighter, command)

    def question(self, fight: Fight, prompt: Prompt) -> str:
        return prompts.question(fight, fight.fighter(prompt.fighter))

    def choices(self, fight: Fight, prompt: Prompt) -> list[Choice]:
        return prompts.choices(fight, fight.fighter(prompt.fighter))

    def choices_against(self, fight: Fight, prompt: Prompt, foe: Fighter) -> list[Choice]:
        return prompts.choices(fight, fight.fighter(prompt.fighter), only=foe)

    def default(self, fight: Fight, prompt: Prompt) -> str:
        return policy.default(fight, fight.fighter(prompt.fighter))

    def ordered(self, fight: Fight, prompt: Prompt) -> str | None:
        return policy.ordered(fight, fight.fighter(prompt.fighter))

    def tactic(self, fight: Fight, prompt: Prompt) -> str:
        return policy.tactic(fight, fight.fighter(prompt.fighter))

    def is_grappled(self, fight: Fight, fighter: Fighter) -> bool:
        return fighter.body.held_by is not None

    def hurt(self, fight: Fight, fighter: Fighter, amount: int, kind: str) -> None:
        rulings.hurt(fight, fighter, amount)

    def heal(self, fight: Fight, fighter: Fighter, amount: int) -> None:
        rulings.heal(fight, fighter, amount)

    def adjust(self, fight: Fight, fighter: Fighter, field: str, value: str) -> str:
        return rulings.adjust(fight, fighter, field, value)

    def take_action(self, fight: Fight, fighter: Fighter, deed: Deed) -> None:
        flow.seal(fight, fighter, plan_for(fight, fighter, deed))

    def could_take_action(self, fight: Fight, fighter: Fighter) -> bool:
        return fighter.body.held_by is None

    def defense_roll(self, fight: Fight, fighter: Fighter) -> Roll:
        terms = [figures.skill(fight.tables, fight.sheet(fighter), DODGE), *fighter.mod_terms("defense")]
        return self.sheets.check(f"{fighter.name}'s {terms[0].name}", terms, fight)

    def armor_against(self, fight: Fight, fighter: Fighter, damage_type: str) -> int:
        return figures.protection(fight.tables, fight.sheet(fighter), fighter.body.armor)

    def acting_order(self, fight: Fight) -> list[Fighter]:
        return sorted(fight.present, key=lambda fighter: -speed(fight, fighter))

    def health(self, fight: Fight, fighter: Fighter) -> Health:
        return wounds.health(fight, fighter)

    def card(self, fight: Fight, fighter: Fighter, viewer: Viewer) -> Card:
        return board.card(fight, fighter, viewer)

    def card_in_words(self, fight: Fight, fighter: Fighter, cells: Mapping[str, str]) -> list[str]:
        return [f"the {held} in hand" for held in cells.values() if held]

    def scene(self, fight: Fight, viewer: Viewer) -> Scene:
        return board.scene(fight, viewer)

    def actions(self, fight: Fight, fighter: Fighter) -> list[Block]:
        return board.actions(fight, fighter)

    def rehearse(self, fight: Fight, fighter: Fighter, order: Order) -> Outcome:
        return rehearsal.rehearse(fight, fighter, order)

    def news(self, tables: Tables, options: Mapping[str, str]) -> dict[str, Page]:
        return news.pages(tables)

    def check_tables(self, tables: Tables) -> Iterable[Mistake]:
        return mistakes(tables)
