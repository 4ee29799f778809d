"""The parts of these rules, joined to the engine's interface."""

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
from world.rulesets.jiffy import (
    actions,
    anatomy,
    attacks,
    board,
    checks,
    clock,
    news,
    parries,
    policy,
    prompts,
    rulings,
    wounds,
)
from world.rulesets.jiffy.anatomy import Vitals
from world.rulesets.jiffy.sheet import Sheet, Sheets
from world.rulesets.jiffy.state import DEFEND, Body, Bout, Clock, Person
from world.rulesets.jiffy.tables import FIRST_AID, MARTIAL_ARTS, REACH, Tables, mistakes
from world.rulesets.jiffy.verbs import STANDING_ORDERS, VERBS


class Jiffy(UsualRules[Tables, Sheet, Vitals, Body, Clock]):
    key = "jiffy"
    summary = "A half-second clock in place of turns: secret orders, timed parries, hit locations, d100."
    tables_type = Tables
    body_type = Body
    rules_type = Clock
    folder = Path(__file__).parent
    essentials = {"weapons": ["hand"], "skills": [MARTIAL_ARTS, FIRST_AID], "races": ["human"], "budgets": ["player"]}
    sheets = Sheets()
    verbs = VERBS
    standing_orders = STANDING_ORDERS
    unit = "meters"
    largest_die = 100
    counted_kinds = KINDS
    touch_reach = REACH

    def embody(self, fight: Bout, sheet: Sheet, vitals: Vitals, earlier: Body | None) -> Body:
        tables, race = fight.tables, sheet.build(fight.tables)
        body = replace(earlier) if earlier else Body()
        if not (earlier and fight.begun):
            body.weapon = tables.in_hand(sheet.weapon)
            body.armor = sheet.armor if sheet.armor in tables.armor else ""
        felled = anatomy.downfall(race, vitals)
        body.vitals, body.down = vitals, felled or (anatomy.HELPLESS if body.held else "")
        body.prone = body.prone or bool(felled) or anatomy.lame(race, vitals)
        if body.weapon and len(anatomy.working(race, vitals, "arm")) < tables.weapons[body.weapon].hands:
            body.weapon = ""
        return body

    def arrive(self, fight: Bout, fighter: Person) -> None:
        clock.arrive(fight, fighter)

    def depart(self, fight: Bout, fighter: Person) -> None:
        clock.depart(fight, fighter)

    def proceed(self, fight: Bout) -> None:
        clock.proceed(fight)

    def asks(self, fight: Bout) -> list[Ask]:
        return clock.asks(fight)

    def is_standing(self, fight: Bout, fighter: Person) -> bool:
        return not fighter.body.down

    def lingers(self, fight: Bout) -> bool:
        return bool(fight.rules.blows)

    def conceal(self, fight: Bout) -> None:
        clock.conceal(fight)

    def question(self, fight: Bout, prompt: Prompt) -> str:
        return prompts.question(fight, prompt)

    def choices(self, fight: Bout, prompt: Prompt) -> list[Choice]:
        return prompts.choices(fight, prompt)

    def choices_against(self, fight: Bout, prompt: Prompt, foe: Person) -> list[Choice]:
        return prompts.choices(fight, prompt, only=foe)

    def default(self, fight: Bout, prompt: Prompt) -> str:
        return "parry" if prompt.kind == DEFEND else "done"

    def ordered(self, fight: Bout, prompt: Prompt) -> str | None:
        return policy.ordered(fight, prompt)

    def tactic(self, fight: Bout, prompt: Prompt) -> str:
        return policy.tactic(fight, prompt)

    def why_not_now(self, fight: Bout, fighter: Person, command: str) -> str:
        return prompts.why_not_now(fight, fighter, command)

    def hurt(self, fight: Bout, fighter: Person, amount: int, kind: str) -> None:
        rulings.hurt(fight, fighter, amount, kind)

    def heal(self, fight: Bout, fighter: Person, amount: int) -> None:
        rulings.heal(fight, fighter, amount)

    def adjust(self, fight: Bout, fighter: Person, field: str, value: str) -> str:
        return rulings.adjust(fight, fighter, field, value)

    def turn_is_over(self, fight: Bout, fighter: Person, key: str) -> bool:
        return clock.turn_is_over(fight, fighter, key)

    def take_action(self, fight: Bout, fighter: Person, deed: Deed) -> None:
        actions.begin_deed(fight, fighter, deed)

    def defense_roll(self, fight: Bout, fighter: Person) -> Roll:
        return checks.check(f"{fighter.name}'s defense", parries.guard_terms(fight, fighter), fight)

    def armor_against(self, fight: Bout, fighter: Person, damage_type: str) -> int:
        return fight.tables.stops(fighter.body.armor)

    def acting_order(self, fight: Bout) -> list[Person]:
        return sorted(fight.present, key=lambda fighter: fighter.body.start or 0)

    def health(self, fight: Bout, fighter: Person) -> Health:
        return wounds.health_of(fight, fighter)

    def card(self, fight: Bout, fighter: Person, viewer: Viewer) -> Card:
        return board.card(fight, fighter)

    def card_in_words(self, fight: Bout, fighter: Person, cells: Mapping[str, str]) -> list[str]:
        weapon, armor = cells.values()
        return [f"the {weapon} in hand"] * bool(weapon) + [f"{armor} armor"] * bool(armor)

    def scene(self, fight: Bout, viewer: Viewer) -> Scene:
        return board.scene(fight, viewer)

    def actions(self, fight: Bout, fighter: Person) -> list[Block]:
        return board.actions(fight, fighter)

    def rehearse(self, fight: Bout, fighter: Person, order: Order) -> Outcome:
        return attacks.rehearse(fight, fighter, order)

    def news(self, tables: Tables, options: Mapping[str, str]) -> dict[str, Page]:
        return news.pages(tables)

    def check_tables(self, tables: Tables) -> Iterable[Mistake]:
        return mistakes(tables)
