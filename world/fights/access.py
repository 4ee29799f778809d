"""Who may see and do what in a fight."""

from world.engine.errors import Refused
from world.engine.events import Viewer
from world.engine.fight import AnyFighter
from world.engine.state import Prompt
from world.fights import models
from world.fights.live import Live
from world.sheets.profiles import Person


def is_referee(record: models.Fight, person: Person) -> bool:
    return person.staff or record.referee_id == person.id


def keeps_house(record: models.Fight, person: Person) -> bool:
    return is_referee(record, person) or record.starter_id == person.id


def took_part(record: models.Fight, person: Person) -> bool:
    return keeps_house(record, person) or record.seats.filter(character_id=person.id).exists()


def _who_instead(record: models.Fight) -> str:
    return f"Ask {record.referee_name}." if record.referee_id else "Type +staff to find someone who can."


def require_referee(record: models.Fight, person: Person, doing: str) -> None:
    if not is_referee(record, person):
        raise Refused(f"Only the referee or staff can {doing}. {_who_instead(record)}")


def require_keeper(record: models.Fight, person: Person, doing: str) -> None:
    if not keeps_house(record, person):
        raise Refused(f"Only {record.starter_name}, who started the fight, or a referee can {doing}. Ask one of them.")


def plays(live: Live, character_id: int, npc: AnyFighter) -> bool:
    """Whether an NPC is this starter's to play. One who fights must not learn the secrets of a referee's NPCs."""
    if live.record.starter_id != character_id:
        return False
    return npc.keeper == character_id or all(fighter.character != character_id for fighter in live.fight.state.fighters)


def viewer(live: Live, person: Person) -> Viewer:
    """A starter also knows the NPCs that they play by hand."""
    own = frozenset(
        fighter.id
        for fighter in live.fight.state.fighters
        if fighter.character == person.id
        or (fighter.npc and not fighter.auto and fighter.presence == "in" and plays(live, person.id, fighter))
    )
    return Viewer(own, is_referee(live.record, person))


def _answers_for(live: Live, character_id: int, npc: AnyFighter) -> bool:
    return character_id in (live.record.referee_id, npc.keeper) or plays(live, character_id, npc)


def prompts_for(live: Live, character_id: int) -> list[Prompt]:
    """The open prompts that are this character's to answer: their own first, then their NPCs'."""
    own, npcs = [], []
    for prompt in live.fight.state.prompts if live.active else ():
        fighter = live.fight.fighter(prompt.fighter)
        if fighter.character == character_id:
            own.append(prompt)
        elif fighter.npc and not fighter.auto and _answers_for(live, character_id, fighter):
            npcs.append(prompt)
    return own + npcs
