"""These rules as the engine meets them."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.page import Block, Page
from world.core.words import with_article
from world.engine.cards import Card, Health, Outcome, Scene
from world.engine.events import Roll, Viewer
from world.engine.orders import Choice, Order, parse_order
from world.engine.parts import KINDS, Deed
from world.engine.ruleset import Mistake, Ruleset
from world.engine.state import Ask, Prompt
from world.rulesets.immortals import actions, board, damage, defenses, exchange, news, prompts, rulings, tactics, values
from world.rulesets.immortals.options import OPTIONS, PRESETS
from world.rulesets.immortals.plans import read_plan
from world.rulesets.immortals.sheet import SHEETS
from world.rulesets.immortals.state import DECLARE, Battle, Blow, Body, Exchange, Immortal, Vitals
from world.rulesets.immortals.tables import NEUTRAL, REACH, Sheet, Tables, mistakes
from world.rulesets.immortals.verbs import STANDING_ORDERS, VERBS


class Immortals(Ruleset[Tables, Sheet, Vitals, Body, Exchange]):
    key = "immortals"
    summary = "No dice: secret declarations, pools, postures and feints."
    tables_type = Tables
    body_type = Body
    rules_type = Exchange
    folder = Path(__file__).parent
    essentials = {"weapons": ["brawling"], "postures": [NEUTRAL]}
    sheets = SHEETS
    verbs = VERBS
    options = OPTIONS
    presets = PRESETS
    standing_orders = STANDING_ORDERS
    unit = "meters"
    largest_die = 0
    open_numbers = False
    deceives = True
    round_name = "exchange"
    counted_kinds = KINDS
    hits_on_a_tie = True
    touch_reach = REACH

    def embody(self, fight: Battle, sheet: Sheet, vitals: Vitals, earlier: Body | None) -> Body:
        # The fallen wake when the fight ends, not by stepping out of it and back in.
        still_out = earlier is not None and earlier.wounds >= sheet.health and vitals.wounds == sheet.health - 1
        wounds = sheet.health if still_out else vitals.wounds
        return replace(earlier or Body(), wounds=wounds, drained=vitals.drained, dead=vitals.dead, rested=vitals.rested)

    def vitals_of(self, fight: Battle, fighter: Immortal) -> Vitals:
        body = fighter.body
        wounds = body.wounds if body.dead else min(body.wounds, fight.sheet(fighter).health - 1)
        return Vitals(wounds, body.drained, body.dead, body.rested if wounds or body.drained else 0.0)

    def arrive(self, fight: Battle, fighter: Immortal) -> None:
        fight.rules.drawn = False

    def depart(self, fight: Battle, fighter: Immortal) -> None:
        exchange.depart(fight, fighter)

    def proceed(self, fight: Battle) -> None:
        exchange.proceed(fight)

    def asks(self, fight: Battle) -> list[Ask]:
        return exchange.asks(fight)

    def is_midway(self, fight: Battle) -> bool:
        return exchange.is_midway(fight)

    def is_standing(self, fight: Battle, fighter: Immortal) -> bool:
        return values.can_act(fight, fighter)

    def is_dead(self, fight: Battle, fighter: Immortal) -> bool:
        return fighter.body.dead

    def is_drawn(self, fight: Battle) -> bool:
        return fight.rules.drawn

    def question(self, fight: Battle, prompt: Prompt) -> str:
        return prompts.question(fight, prompt)

    def choices(self, fight: Battle, prompt: Prompt) -> list[Choice]:
        return prompts.choices(fight, prompt)

    def choices_against(self, fight: Battle, prompt: Prompt, foe: Immortal) -> list[Choice]:
        return prompts.choices(fight, prompt, only=foe)

    def default(self, fight: Battle, prompt: Prompt) -> str:
        return "defend" if prompt.kind != DECLARE else "draw" if values.draw_offered(fight) else "done"

    def ordered(self, fight: Battle, prompt: Prompt) -> str | None:
        """Standing orders are applied as each blow lands, so a prompt opens only for someone who wants it."""
        return None

    def tactic(self, fight: Battle, prompt: Prompt) -> str:
        return tactics.declaration(fight, fight.fighter(prompt.fighter)) if prompt.kind == DECLARE else "defend"

    def closes_in(self, fight: Battle, fighter: Immortal, command: str) -> bool:
        steps = command.removeprefix("declare ")
        return command != "done" and any(a.kind in ("move", "charge") for a in read_plan(fight, fighter, steps).actions)

    def why_not_now(self, fight: Battle, fighter: Immortal, command: str) -> str:
        return prompts.why_not_now(fight, fighter, self.verbs_by_name[parse_order(command).verb])

    def hurt(self, fight: Battle, fighter: Immortal, amount: int, kind: str) -> None:
        rulings.hurt(fight, fighter, amount)

    def heal(self, fight: Battle, fighter: Immortal, amount: int) -> None:
        rulings.heal(fight, fighter, amount)

    def adjust(self, fight: Battle, fighter: Immortal, field: str, value: str) -> str:
        return rulings.adjust(fight, fighter, field, value)

    def take_action(self, fight: Battle, fighter: Immortal, deed: Deed) -> None:
        exchange.seal_deed(fight, fighter, deed)

    def defense_roll(self, fight: Battle, fighter: Immortal) -> Roll:
        return defenses.against_a_power(fight, fighter)

    def armor_against(self, fight: Battle, fighter: Immortal, damage_type: str) -> int:
        return values.own_armor(fight, fighter)

    @property
    def cost_unit(self) -> str:
        return "power"

    def cost_balance(self, fight: Battle, fighter: Immortal) -> int:
        return values.power(fight, fighter)

    def pay_cost(self, fight: Battle, fighter: Immortal, amount: int) -> None:
        fighter.body.drained += amount

    def acting_order(self, fight: Battle) -> list[Immortal]:
        """The order of joining, since the true order would give initiations away."""
        return list(fight.present)

    def health(self, fight: Battle, fighter: Immortal) -> Health:
        return values.health(fight, fighter)

    def card(self, fight: Battle, fighter: Immortal, viewer: Viewer) -> Card:
        return board.card(fight, fighter, viewer)

    def card_in_words(self, fight: Battle, fighter: Immortal, cells: Mapping[str, str]) -> list[str]:
        return [with_article(f"{cells['Posture']} posture"), *([f"{cells['Power']} power"] if "Power" in cells else [])]

    def scene(self, fight: Battle, viewer: Viewer) -> Scene:
        return board.scene(fight, viewer)

    def actions(self, fight: Battle, fighter: Immortal) -> list[Block]:
        return board.actions(fight, fighter)

    def _rehearsed_blow(self, fight: Battle, fighter: Immortal, order: Order) -> Blow:
        prompt, verb = fight.prompt_of(fighter), self.verbs_by_name.get(order.verb)
        if prompt and prompt.reaction and verb and prompt.kind in verb.answers:
            verb.act(fight, fighter, order)
            return fight.rules.blows[0]
        for action in read_plan(fight, fighter, f"{order.verb} {order.args}").actions:
            if action.strikes and action.target is not None:
                return actions.launch(fight, fighter, action, fight.fighter(action.target))[0]
        raise Refused("That is not an attack. Type +odds <target>.")

    def rehearse(self, fight: Battle, fighter: Immortal, order: Order) -> Outcome:
        blow = self._rehearsed_blow(fight, fighter, order)
        exchange.settle(fight, blow)
        felled = not values.is_conscious(fight, fight.fighter(blow.target))
        return Outcome(blow.target, not blow.stopped, damage.coming(fight, blow), felled)

    def news(self, tables: Tables, options: Mapping[str, str]) -> dict[str, Page]:
        return news.pages(tables, options)

    def check_tables(self, tables: Tables) -> Iterable[Mistake]:
        return mistakes(tables)
