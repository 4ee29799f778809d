"""Automatic NPCs that wait before each turn or round, so that people can pose."""

from world.engine.fight import AnyFight
from world.engine.state import Prompt


def of(fight: AnyFight) -> str:
    return fight.state.pace or fight.shared_option("pace")


def _occasion(fight: AnyFight, prompt: Prompt) -> str:
    """Those who declare in secret at one moment share a key, and so wait as one."""
    return f"turn {prompt.key}" if of(fight) == "turn" else f"round {max(fight.round, 1)}"


def holds(fight: AnyFight, prompt: Prompt) -> bool:
    if of(fight) == "off" or prompt.reaction:
        return False
    fighter = fight.fighter(prompt.fighter)
    return fighter.npc and fighter.auto and fight.state.released != _occasion(fight, prompt) and not fight.cleared


def held(fight: AnyFight) -> list[Prompt]:
    return [prompt for prompt in fight.state.prompts if holds(fight, prompt)]


def holds_all(fight: AnyFight) -> bool:
    """Whether nobody is being waited for but automatic NPCs."""
    prompts = fight.state.prompts
    return bool(prompts) and all(holds(fight, prompt) for prompt in prompts)


def release(fight: AnyFight, prompt: Prompt) -> None:
    fight.state.released = _occasion(fight, prompt)
