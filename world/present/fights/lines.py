"""The tracker's own lines. Each starts with a mark that no player's text can produce."""

import re
from collections.abc import Iterable

from world.core.words import listed
from world.engine import pace
from world.engine.events import Seen
from world.engine.fight import DRAWN
from world.engine.play import MIDWAY
from world.engine.state import Prompt
from world.engine.view import choices_of, question_of
from world.fights.live import Live
from world.present.markup import escape, link
from world.present.notify import marked as marked

_COLORS = {"down": "|r", "decided": "|w", "ruling": "|y", "round": "|c"}
_MOST_LINKED = 8
NO_FOE = "Nobody is left to fight. Type +combat/stop to end the fight, or +combat/actions for what you can still do."
NO_FOE_YET = "Waiting for a foe. Others can type +combat/join, or +combat/add <template> adds an NPC (news templates)."


def event_lines(events: Iterable[Seen]) -> list[str]:
    return [marked(seen.line, _COLORS.get(seen.kind, "")) for seen in events]


over = Live.is_idle


def question(live: Live, prompt: Prompt) -> str:
    if over(live, prompt):
        return NO_FOE if live.fight.begun else NO_FOE_YET
    return question_of(live.fight, prompt)


def addressed(live: Live, prompt: Prompt, command: str, *, own: bool) -> str:
    """A command as the viewer must type it."""
    return command if own else f"+combat/as {live.fight.fighter(prompt.fighter).name}={command}"


def prompt_line(live: Live, prompt: Prompt, text: str, *, clickable: bool = False) -> str:
    """`text` is its `question`."""
    fighter = live.fight.fighter(prompt.fighter)
    if fighter.npc and not over(live, prompt):
        text += f" ({addressed(live, prompt, '<command>', own=False)}, or +combat/auto {fighter.name})"
    line = marked(f"{fighter.name}: {text}", "|w")
    if not clickable or over(live, prompt):
        return line
    choices = choices_of(live.fight, prompt)
    first_of_each = {choice.target or re.split("[ =]", choice.command)[0]: choice for choice in reversed(choices)}
    offered = choices if len(choices) <= _MOST_LINKED else [c for c in choices if c in first_of_each.values()]
    links = (
        link(
            f"{addressed(live, prompt, choice.command, own=not fighter.npc)} #{prompt.id}",
            f"|u{escape(choice.command)}|n",
        )
        for choice in offered[: 2 * _MOST_LINKED]
    )
    return f"{line}\n{marked('Choose:')} {', '.join(links)}"


def waiting_text(live: Live) -> str:
    fight = live.fight
    if live.record.status == "paused":
        return f"The fight is paused. Type +combat/resume {live.id} to carry on."
    if not live.active:
        return "The fight is over."
    if not (fight.present or fight.begun):
        return "Type +combat/add <template> for an NPC (news templates), or +help +combat."
    if live.ruleset.is_midway(fight):
        return MIDWAY
    if live.ruleset.is_drawn(fight):
        return DRAWN
    if fight.decided and not (fight.state.prompts and live.ruleset.lingers(fight)):
        return "Only one side stands. Type +combat/stop to end the fight." if fight.begun else NO_FOE_YET
    paced = pace.holds_all(fight)
    asked = [fight.fighter(prompt.fighter) for prompt in fight.state.prompts if paced or not pace.holds(fight, prompt)]
    names = listed((fighter.name for fighter in asked), limit=8)
    if paced:
        return f"{names} {'are' if asked[1:] else 'is'} next. Pose if you like, then type +combat/next."
    if all(prompt.reaction for prompt in fight.state.prompts):
        return f"Waiting for {names} to answer."
    gone = next((fighter.name for fighter in asked if fighter.character in live.absent), None)
    if gone and not live.slow:
        return f"Waiting for {names}. {gone} is not here: type +combat/skip {gone}, or +combat/away {gone}."
    return f"Waiting for {names}."
