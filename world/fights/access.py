"""Who may see and do what in a fight."""

from typing import Literal

from world.core.errors import Refused
from world.core.person import Person
from world.engine import naming, simulation
from world.engine.events import Viewer
from world.engine.fight import AnyFight, AnyFighter
from world.engine.state import Prompt
from world.fights import models
from world.fights.live import Live
from world.people import alts


def is_referee(record: models.Fight, person: Person) -> bool:
    return (person.staff or record.referee_id == person.id) and not has_alt_in(record, person.id)


def has_alt_in(record: models.Fight, character_id: int) -> bool:
    others = alts.ids_of(character_id)
    return bool(others) and record.seats.filter(character_id__in=others).exists()


def keeps_house(record: models.Fight, person: Person) -> bool:
    return is_referee(record, person) or record.starter_id == person.id


def way_in(record: models.Fight, person: Person) -> Literal["open", "until a ruling", "barred"]:
    """As far as refereeing goes: whether someone who is not fighting could still join."""
    if person.staff:
        return "open"
    return "barred" if person.id in record.insiders else "until a ruling" if record.referee_id == person.id else "open"


def took_part(record: models.Fight, person: Person) -> bool:
    return keeps_house(record, person) or record.seats.filter(character_id=person.id).exists()


def _who_instead(record: models.Fight) -> str:
    return f"Ask {record.referee_name}." if record.referee_id else "Type +staff to find someone who can."


def require_referee(record: models.Fight, person: Person, doing: str) -> None:
    if not is_referee(record, person):
        if person.staff or record.referee_id == person.id:
            raise Refused(f"Your own alt has fought here, so someone else must {doing}. Type +staff to find who can.")
        raise Refused(f"Only the referee or staff can {doing}. {_who_instead(record)}")


def require_keeper(record: models.Fight, person: Person, doing: str) -> None:
    if not keeps_house(record, person):
        raise Refused(f"Only {record.starter_name}, who started the fight, or a referee can {doing}. Ask one of them.")


def plays(live: Live, character_id: int, npc: AnyFighter) -> bool:
    """Whether an NPC is this starter's to play. One who fights must not learn the secrets of a referee's NPCs."""
    if live.record.starter_id != character_id:
        return False
    if npc.keeper == character_id:
        return True
    own = alts.one_player(character_id)
    return all(fighter.character not in own for fighter in live.fight.state.fighters)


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


def has_move(live: Live, character_id: int) -> bool:
    """Whether the fight waits for them, and not merely for a foe or to be stopped."""
    return not all(map(live.is_idle, prompts_for(live, character_id)))


def select(live: Live, person: Person, text: str) -> list[AnyFighter]:
    """The fighters whom a typed list means, of those that the person may know of."""
    return naming.select(live.fight, text, hidden=is_referee(live.record, person), me=live.fighter_of(person.id))


def require_part(live: Live, person: Person, doing: str) -> None:
    if not live.fighter_of(person.id):
        require_keeper(live.record, person, doing)


def require_control(
    live: Live, person: Person, fighters: list[AnyFighter], doing: str, *, housekeeping: bool = False
) -> bool:
    """NPCs are the starter's to control, and other players the referee's. True if it took the referee.

    `housekeeping` shows no secret, so the starter may do it even to NPCs that they fight and did not add.
    """
    others = [fighter for fighter in fighters if fighter.character != person.id]
    ruling = any(not fighter.npc or fighter.presence == "hidden" for fighter in others)
    if ruling:
        require_referee(live.record, person, f"{doing} another player")
    elif others:
        require_keeper(live.record, person, f"{doing} an NPC")
        if not (housekeeping or all(plays(live, person.id, npc) for npc in others)):
            require_referee(live.record, person, f"{doing} an NPC that someone else added")
    return ruling


def require_odds(live: Live, person: Person) -> None:
    if not (live.ruleset.open_numbers or is_referee(live.record, person)):
        raise Refused(f"Under the {live.ruleset.key} rules, odds would give a foe's numbers away. +sheet has yours.")


def to_simulate(live: Live, person: Person) -> AnyFight:
    """A copy of the fight with only what the person may know."""
    require_keeper(live.record, person, "simulate it")
    if not live.ruleset.open_numbers:
        require_referee(live.record, person, "simulate a fight whose numbers are secret")
    return simulation.as_known(live.fight, hidden=is_referee(live.record, person))


def to_match(live: Live, person: Person) -> AnyFight:
    """As `to_simulate`, for finding foes. Someone alone in a fight has nobody's numbers to learn."""
    require_part(live, person, "ask for a suggestion without being in it")
    if not (live.ruleset.open_numbers or all(fighter.character == person.id for fighter in live.fight.present)):
        require_referee(live.record, person, "simulate a fight whose numbers are secret")
    return simulation.known_copy(live.fight, hidden=is_referee(live.record, person))
