"""Who may see and do what in a fight."""

from world.engine.errors import Refused
from world.engine.events import Viewer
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


def viewer(live: Live, person: Person) -> Viewer:
    """A starter also knows the NPCs that they play by hand."""
    plays_npcs = live.record.starter_id == person.id
    own = frozenset(
        fighter.id
        for fighter in live.fight.state.fighters
        if fighter.character == person.id
        or (plays_npcs and fighter.npc and not fighter.auto and fighter.presence == "in")
    )
    return Viewer(own, is_referee(live.record, person))


def prompts_for(live: Live, character_id: int) -> list[Prompt]:
    """The open prompts that are this character's to answer: their own first, then their NPCs'."""
    runs_it = character_id in (live.record.starter_id, live.record.referee_id)
    own, npcs = [], []
    for prompt in live.fight.state.prompts if live.active else ():
        fighter = live.fight.fighter(prompt.fighter)
        if fighter.character == character_id:
            own.append(prompt)
        elif fighter.npc and not fighter.auto and (runs_it or fighter.keeper == character_id):
            npcs.append(prompt)
    return own + npcs
