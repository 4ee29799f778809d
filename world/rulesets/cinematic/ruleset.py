"""The cinematic rules as the engine sees them."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from world.core.page import Block, Page
from world.engine import deeds
from world.engine.cards import Card, Health, Outcome, Scene
from world.engine.events import Roll, Viewer
from world.engine.orders import Choice, Order
from world.engine.parts import KINDS, Deed
from world.engine.ruleset import Mistake
from world.engine.state import Ask, Prompt
from world.kit.bases import UsualRules
from world.rulesets.cinematic import attacks, board, contest, drama, economy, flow, injury, policy, prompts, rulings
from world.rulesets.cinematic.characters import CHARACTERS
from world.rulesets.cinematic.chart_checks import check_tables
from world.rulesets.cinematic.charts import OWN_TYPES, UNARMED, USUAL_BUDGET, Tables
from world.rulesets.cinematic.news import news
from world.rulesets.cinematic.options import OPTIONS, PRESETS, STANDING_ORDERS
from world.rulesets.cinematic.rolls import DIE, hindrances
from world.rulesets.cinematic.sheet import Sheet, Vitals
from world.rulesets.cinematic.state import REACH, TURN, Body, Brawl, Brawler, Rules, build_of, grip_on, health_of
from world.rulesets.cinematic.verbs import VERBS


class Cinematic(UsualRules[Tables, Sheet, Vitals, Body, Rules]):
    key = "cinematic"
    summary = "Supernatural action on a d10, with chosen defenses, extra actions and Drama Points."
    tables_type = Tables
    body_type = Body
    rules_type = Rules
    folder = Path(__file__).parent
    essentials = {"maneuvers": [UNARMED], "defenses": ["dodge"], "budgets": [USUAL_BUDGET]}
    sheets = CHARACTERS
    verbs = VERBS
    options = OPTIONS
    presets = PRESETS
    standing_orders = STANDING_ORDERS
    unit = "yards"
    largest_die = DIE
    points = "Drama Points"
    public_scene = True
    counted_kinds = KINDS
    touch_reach = REACH
    abbreviations = board.ABBREVIATIONS
    legend = board.LEGEND

    def embody(self, fight: Brawl, sheet: Sheet, vitals: Vitals, earlier: Body | None) -> Body:
        return rulings.embody(sheet.build(fight.tables).life, vitals, earlier)

    def arrive(self, fight: Brawl, fighter: Brawler) -> None:
        flow.arrive(fight, fighter)

    def depart(self, fight: Brawl, fighter: Brawler) -> None:
        attacks.depart(fight, fighter)

    def proceed(self, fight: Brawl) -> None:
        rules = fight.rules
        if rules.attack:
            attacks.review_open_attack(fight)
        if rules.grips:
            flow.loosen_grips(fight)
        if fight.begun and not rules.attack:
            flow.advance(fight)

    def asks(self, fight: Brawl) -> list[Ask]:
        return flow.asks(fight)

    def is_standing(self, fight: Brawl, fighter: Brawler) -> bool:
        return not fighter.body.out

    def question(self, fight: Brawl, prompt: Prompt) -> str:
        fighter = fight.fighter(prompt.fighter)
        if prompt.kind == TURN:
            return prompts.turn_question(fight, fighter)
        return prompts.defense_question(fight, fighter, attacks.open_attack(fight))

    def choices(self, fight: Brawl, prompt: Prompt) -> list[Choice]:
        if prompt.kind == TURN:
            return prompts.turn_choices(fight, fight.fighter(prompt.fighter))
        return prompts.defense_choices(fight, attacks.open_attack(fight))

    def choices_against(self, fight: Brawl, prompt: Prompt, foe: Brawler) -> list[Choice]:
        return prompts.choices_against(fight, fight.fighter(prompt.fighter), foe)

    def default(self, fight: Brawl, prompt: Prompt) -> str:
        return "done" if prompt.kind == TURN else "defend"

    def ordered(self, fight: Brawl, prompt: Prompt) -> str | None:
        fighter = fight.fighter(prompt.fighter)
        order = fight.standing_order(fighter, "defense")
        if prompt.kind == TURN or order == "ask":
            return None
        return policy.defense_by_order(fight, fighter, attacks.open_attack(fight), order)

    def tactic(self, fight: Brawl, prompt: Prompt) -> str:
        fighter = fight.fighter(prompt.fighter)
        if prompt.kind == TURN:
            return policy.turn_tactic(fight, fighter)
        return policy.defense_by_order(fight, fighter, attacks.open_attack(fight), "best")

    def is_grappled(self, fight: Brawl, fighter: Brawler) -> bool:
        return grip_on(fight, fighter) is not None

    def hurt(self, fight: Brawl, fighter: Brawler, amount: int, kind: str) -> None:
        rulings.hurt(fight, fighter, amount)

    def heal(self, fight: Brawl, fighter: Brawler, amount: int) -> None:
        injury.regain_life(fight, fighter, amount)

    def adjust(self, fight: Brawl, fighter: Brawler, field: str, value: str) -> str:
        return rulings.adjust(fight, fighter, field, value)

    def award(self, fight: Brawl, fighter: Brawler, amount: int) -> None:
        drama.award(fight, fighter, amount)

    def balance(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> int:
        return sheet.build(tables).drama_points(vitals)

    def turn_is_over(self, fight: Brawl, fighter: Brawler, key: str) -> bool:
        held = any(delay.fighter == fighter.id for delay in fight.rules.delays)
        return fighter.id in fight.rules.turns.gone if held else super().turn_is_over(fight, fighter, key)

    def could_take_action(self, fight: Brawl, fighter: Brawler) -> bool:
        return economy.attacks_left(fight, fighter) > 0

    def take_action(self, fight: Brawl, fighter: Brawler, deed: Deed) -> None:
        penalty = hindrances(fight, fighter, economy.attack_penalty(fight, fighter), injury=bool(deed.power))
        flow.spend_action(fight, fighter)
        deeds.perform(fight, fighter, deed, penalty)

    def defense_roll(self, fight: Brawl, fighter: Brawler) -> Roll:
        dodge = [*contest.defense_skill(fight, fighter, "dodge"), *hindrances(fight, fighter, 0, injury=True)]
        return self.sheets.check(f"{fighter.name}'s Dodge", dodge + fighter.mod_terms("defense"), fight)

    def armor_against(self, fight: Brawl, fighter: Brawler, damage_type: str) -> int:
        return build_of(fight, fighter).armor[OWN_TYPES.get(damage_type, "bash")]

    def acting_order(self, fight: Brawl) -> list[Brawler]:
        return flow.acting_order(fight)

    def health(self, fight: Brawl, fighter: Brawler) -> Health:
        return health_of(fight, fighter)

    def card(self, fight: Brawl, fighter: Brawler, viewer: Viewer) -> Card:
        return board.card(fight, fighter)

    def card_basis(self, fight: Brawl, fighter: Brawler) -> object:
        return None if fight.rules.grips or fight.rules.delays else fighter.id in fight.rules.turns.gone

    def card_in_words(self, fight: Brawl, fighter: Brawler, cells: Mapping[str, str]) -> list[str]:
        return board.card_in_words(fight, fighter)

    def scene(self, fight: Brawl, viewer: Viewer) -> Scene:
        return board.scene(fight)

    def actions(self, fight: Brawl, fighter: Brawler) -> list[Block]:
        return board.actions(fight, fighter)

    def rehearse(self, fight: Brawl, fighter: Brawler, order: Order) -> Outcome:
        return attacks.rehearse(fight, fighter, order)

    def news(self, tables: Tables, options: Mapping[str, str]) -> dict[str, Page]:
        return news(tables, options)

    def check_tables(self, tables: Tables) -> Iterable[Mistake]:
        return check_tables(tables)
