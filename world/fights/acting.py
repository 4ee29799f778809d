"""Who may act, skip and step away for whom, and the intent that a typed fight command is."""

from typing import Literal

from world.core.errors import Refused
from world.core.matching import fold, match
from world.core.person import Person
from world.core.words import listed
from world.engine import pace, play
from world.engine.arrivals import Leave
from world.engine.fight import AnyFighter
from world.engine.intents import Act, Blanket, Direct, Intent, Next, Orders, Queue, Skip
from world.engine.orders import parse_order, read_standing_orders
from world.engine.rulings import Away
from world.engine.state import Prompt
from world.fights import access, agreement, deeds, lateness, service
from world.fights.live import Live, Report, ids

Leaving = Literal["leave", "flee", "yield"]
LEAVING: dict[str, Leaving] = {"leave": "leave", "flee": "flee", "yield": "yield"}
_ORDERS = ("defense", "defence", "orders")


def bare(typed: str) -> str:
    """`+combat/attack Bob` and `+attack Bob` as `attack Bob`."""
    typed = typed.strip()
    return typed[len("+combat/") :] if typed.lower().startswith("+combat/") else typed.removeprefix("+")


def _blanket(live: Live, typed: str) -> str:
    """What `defend all=dodge` answers each attack with."""
    order = parse_order(typed)
    defense = live.ruleset.standing_orders[0]
    choice = match(order.choice or "best", [value for value in defense.values if value != "ask"], "defense")
    return "defend" if choice == "best" else f"defend {choice}"


def _intent(live: Live, fighters: list[AnyFighter], typed: str, by: str) -> Intent:
    order, first = parse_order(typed), fighters[0]
    if order.verb in _ORDERS:
        return Orders(ids(fighters), read_standing_orders(live.ruleset.standing_orders, order.args), by)
    if order.verb in LEAVING and order.verb not in live.ruleset.verbs_by_name:
        order.expect_nothing()
        return Leave(ids(fighters), LEAVING[order.verb])
    if order.verb == "queue":
        if not order.args:
            raise Refused("Queue what? Type it like +combat/queue attack Bob")
        return Queue(first.id, bare(order.args)) if len(fighters) == 1 else Direct(ids(fighters), bare(order.args), by)
    if len(fighters) > 1:
        return Direct(ids(fighters), typed, by)
    if order.verb == "cancel" and (first.queue or first.blanket):
        return Queue(first.id)
    if order.verb == "cancel" and "cancel" not in live.ruleset.verbs_by_name:
        raise Refused("There is nothing to withdraw. Type +combat to see where the fight stands.")
    if order.verb == "defend" and fold(order.head) == "all":
        play.verb_named(live.fight, "defend")
        return Blanket(first.id, _blanket(live, typed))
    return Act(first.id, typed, "" if first.npc else by)


def give(live: Live, person: Person, fighters: list[AnyFighter], typed: str, received: float) -> Report | None:
    """`received` is when the line reached the game, by which a late answer is told from the next."""
    ruling = access.require_control(live, person, fighters, "act for")
    typed, pin = lateness.unpinned(bare(typed))
    if len(fighters) == 1:
        lateness.require_timely(live, fighters[0], typed, pin, person.id, received)
    own = len(fighters) == 1 and fighters[0].character == person.id
    intent = _intent(live, fighters, typed, "" if own else person.name)
    verb = live.ruleset.verbs_by_name.get(parse_order(typed).verb)
    if verb and verb.needs_referee:
        service.rehearse(live, intent)
        text = f"use {typed}" if own else f"let {listed(fighter.name for fighter in fighters)} use {typed}"
        return agreement.propose(live, person, live.record.room, text, deeds.Take(intent, ruling), consent=True)
    answering = fighters if verb and verb.answers and pin is None else []
    with lateness.only_once(live, answering, f"{ids(fighters)} {typed}", person.id, received):
        return service.take(live, person, intent, as_referee=ruling)


def go_on(live: Live, person: Person, pin: int | None, received: float) -> Report:
    access.require_part(live, person, "move it on without being in it")
    if pin not in (None, *(prompt.id for prompt in pace.held(live.fight))):
        raise Refused("The fight has moved on since that was offered. Type +combat to catch up.")
    with lateness.once_for_all(live, "next", person.id, received, pinned=pin is not None):
        return service.take(live, person, Next())


def skip(live: Live, person: Person, prompts: list[Prompt], typed: str, received: float) -> Report | None:
    if not typed:
        lateness.require_unskipped(live, person.id, received)
    fighters = [live.fight.fighter(prompt.fighter) for prompt in prompts]
    intent, keeper = Skip([prompt.id for prompt in prompts], person.name), access.keeps_house(live.record, person)
    if all(pace.holds(live.fight, prompt) for prompt in prompts) and not (typed and keeper):
        return go_on(live, person, None, received)
    with lateness.only_once(live, fighters, f"skip {typed}", person.id, received):
        if all(fighter.character == person.id or (fighter.npc and keeper) for fighter in fighters):
            return service.take(live, person, intent)
        text = f"skip {listed((fighter.name for fighter in fighters), limit=8)}"
        return agreement.propose(live, person, live.record.room, text, deeds.Take(intent, as_referee=True))


def mark_away(live: Live, person: Person, fighters: list[AnyFighter], *, on: bool) -> Report | None:
    names = listed((fighter.name for fighter in fighters), limit=8)
    if all(fighter.away == on for fighter in fighters):
        raise Refused(f"{names}: already {'away' if on else 'here'}. Type +combat to see the board.")
    intent = Away(ids(fighters), person.name, on)
    if all(fighter.character == person.id for fighter in fighters):
        return service.take(live, person, intent)
    text = f"mark {names} as {'away' if on else 'back'}"
    return agreement.propose(live, person, live.record.room, text, deeds.Take(intent, as_referee=True))
