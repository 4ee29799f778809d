"""Going back. Steps are voided and never erased, and a new step holds the state that was restored."""

from typing import Any, Union

import msgspec

from world.core.errors import Refused
from world.core.person import Person
from world.core.words import counted
from world.engine import arrivals, encounters, intents, inventions, play, rulings, stored
from world.engine.dice import Draw, RecordedDice
from world.engine.events import BYSTANDER, Event, Seen, seen_by
from world.engine.fight import DECLARED, SEALED, AnyFight, AnyFighter
from world.engine.intents import Amend, Amendment, Intent
from world.engine.retelling import gathered
from world.engine.state import Mod
from world.fights import journal, models, service
from world.fights.journal import Entry
from world.fights.live import Live, Report, at_step, events_of, sentences_of
from world.sheets.ledger import TRUE_DICE

MOST_UNDONE = 50
_SEARCHED = 30
_MOST_LISTED = 20
_MOST_READ = 200
"""Steps, for saying what was taken back."""
_UNREMARKED = ("round", "initiative", "start", "decided", "moment", DECLARED, SEALED)
_KINDS = {
    kind
    for module in (intents, arrivals, rulings, inventions, encounters)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Intent)
}
AnyIntent: Any = Union[tuple(_KINDS)]  # noqa: UP007
_INTENTS: msgspec.json.Decoder[Any] = msgspec.json.Decoder(AnyIntent)


def _standing_steps(live: Live) -> Any:
    return live.record.steps.filter(voided=False).order_by("-number")


def _before(live: Live, number: int) -> AnyFight:
    return at_step(live.fight, _standing_steps(live).filter(number__lt=number)[0])


def _renumber_prompts(restored: AnyFight, live: Live) -> None:
    """An answer meant for a prompt on the abandoned line must not fit one on the new."""
    state = restored.state
    state.last_prompt = max(state.last_prompt, live.fight.state.last_prompt)
    for prompt in state.prompts:
        state.last_prompt += 1
        prompt.id, prompt.since = state.last_prompt, 0


def _keep_preferences(restored: AnyFight, live: Live) -> None:
    for then in restored.present:
        if then.character and (now := live.fighter_of(then.character)):
            then.orders, then.away = dict(now.orders), now.away


def _reviving(live: Live, room_id: int, room_name: str) -> dict[str, Any]:
    return {} if live.active else service.returning_to(live.record, room_id, room_name)


def _taken_back(live: Live, first: int) -> str:
    """All that the room read of these steps, to follow 'takes back the last action'."""
    steps = _standing_steps(live).filter(number__gte=first).defer("state", "intent", "dice").order_by("number")
    told: list[Seen] = []
    for step in steps[:_MOST_READ]:
        told += gathered(seen_by(BYSTANDER, sentences_of(step)))
    lines = [f'"{seen.text}"' for seen in [seen for seen in told if seen.kind not in _UNREMARKED] or told[-1:]]
    rest = f" And {len(lines) - _MOST_LISTED} more: see +combat/log." if lines[_MOST_LISTED:] else ""
    others = f" With it: {' '.join(lines[1:_MOST_LISTED])}" if lines[1:] else ""
    return f": {lines[0]}{others}{rest}" if lines else "."


def _last_actions(live: Live, actions: int) -> list[models.Step]:
    undone = list(_standing_steps(live).filter(role="action")[:actions])
    if len(undone) < actions:
        there_are = f"only {counted(len(undone), 'action')}" if undone else "nothing"
        raise Refused(f"There is {there_are} to take back. Type +combat/log to see the fight so far.")
    return undone


def brought_back(live: Live, actions: int) -> dict[int, str]:
    """The players who are out of the fight, and would be in it again."""
    then = _before(live, _last_actions(live, actions)[-1].number).present
    return {each.character: each.name for each in then if each.character and not live.fighter_of(each.character)}


def undo(live: Live, actor: Person, actions: int, room_id: int, room_name: str) -> Report:
    undone = _last_actions(live, actions)
    first = undone[-1]
    restored = _before(live, first.number)
    dice = RecordedDice(TRUE_DICE)
    after = restored.copy(dice)
    after.state.rigged = []
    _renumber_prompts(after, live)
    kinds = {msgspec.json.decode(step.intent)["do"] for step in undone}
    if not kinds & {"away", "orders"}:
        _keep_preferences(after, live)
    if kinds == {"stop"}:
        after.tell("ruling", f"{actor.name} reopens fight {live.id}, just as it stood.")
    else:
        what = "the last action" if actions == 1 else f"the last {actions} actions"
        after.tell("ruling", f"{actor.name} takes back {what}{_taken_back(live, first.number)}")
    more = play.play_on(after)
    is_alone = all(fighter.character in (None, actor.id) for fighter in live.fight.state.fighters)
    changes = _reviving(live, room_id, room_name) | ({} if is_alone else service.as_insider(live, actor))
    intent = {"do": "undo", "from": first.number}
    return journal.write(live, Entry(actor, after, "undo", intent, dice.draws, more, changes, first.number, restored))


def _last_roll(live: Live) -> tuple[models.Step, Event]:
    for step in _standing_steps(live)[:_SEARCHED]:
        rolled = [event for event in events_of(step) if event.rolls and event.actor is not None]
        if rolled and step.role != "undo":
            return step, next((event for event in reversed(rolled) if event.kind == "attack"), rolled[-1])
        if rolled or (step.role == "action" and msgspec.json.decode(step.intent)["do"] != "stop"):
            raise Refused(
                "The last action rolled nothing that can be amended. Type +combat/undo to take it back first."
            )
    raise Refused("Nothing has been rolled lately. Type +combat/mod to change the rolls to come.")


def amend(live: Live, actor: Person, mod: Mod, whose: AnyFighter | None, room_id: int, room_name: str) -> Report:
    """Play the last roll's step again with the same dice, and a modifier on one fighter for that one move."""
    step, event = _last_roll(live)
    fighter = whose or live.fight.fighter(event.actor or 0)
    original, earlier = _INTENTS.decode(step.intent), []
    if isinstance(original, Amend):
        original, earlier = _INTENTS.decode(original.original), original.amendments
    intent = Amend(stored.encode(original), [*earlier, Amendment(event.move, fighter.id, mod)])
    restored = _before(live, step.number)
    dice = RecordedDice(TRUE_DICE, msgspec.json.decode(step.dice, type=list[Draw]))
    after = restored.copy(dice)
    more = intent.replay(after, original)
    _renumber_prompts(after, live)
    _keep_preferences(after, live)
    text = f"{actor.name} amends the last roll: {mod.value:+} for {fighter.name} ({mod.reason}). With the same dice:"
    after.events.insert(0, Event("ruling", text))
    changes = _reviving(live, room_id, room_name) | service.as_insider(live, actor)
    entry = Entry(actor, after, step.role, intent, dice.draws, more, changes, step.number, restored)
    return journal.write(live, entry)
