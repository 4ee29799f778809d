"""Reading fights back."""

from commands.fights.base import FightCommand, switch
from typeclasses.tracker import live_of, tracker_of
from world.core.errors import Refused
from world.core.matching import number
from world.core.page import Page, Table, Text
from world.fights import access, history
from world.fights.live import Live
from world.present.addresses import web_address
from world.present.fights import board, explain
from world.present.sheets import moment

STEPS_A_PAGE = 40
MOST_LISTED = 20


def _fight_at_hand(command: FightCommand) -> Live:
    """The room's fight, else the caller's own, else the last one here or that they were in."""
    at_hand = tracker_of(command.place) or command.caller.seated()
    if at_hand:
        live: Live = at_hand.live
        return live
    here = history.visible_to(command.person).filter(room_id=command.room.id)
    record = here.first() or history.own_fights(command.person).first()
    if record is None:
        raise Refused("There has been no fight here. Type +combat/list to see others, or +combat/start to begin one.")
    return live_of(record)


def _step(typed: str, live: Live) -> int:
    return number(typed, "A step's number", 1, live.head)


@switch("log")
def log(command: FightCommand) -> None:
    """Read a fight step by step, 40 steps at a time.

    Usage: +combat/log [<fight>][/<last step>]

    Example: +combat/log
    """
    which, _, last_typed = command.args.partition("/")
    live = command.numbered_fight(which) if which.strip() else _fight_at_hand(command)
    last = _step(last_typed, live) if last_typed else live.head
    steps = history.log(live, access.viewer(live, command.person), last, STEPS_A_PAGE)
    earlier = f"Type +combat/log {live.id}/{last - STEPS_A_PAGE} for earlier steps. " if last > STEPS_A_PAGE else ""
    replay = web_address(f"/fights/{live.id}/")
    advice = f"{earlier}+combat/why {live.id}/<step> shows a step's sums.\nThe replay is at {replay}"
    command.show(explain.log(board.title(live), steps, advice))


@switch("why")
def why(command: FightCommand) -> None:
    """See each die and modifier of the last roll, or of any step, with the news that explains it.

    Usage: +combat/why [[<fight>/]<step>]

    Example: +combat/why
    """
    which, _, step = command.args.rpartition("/")
    live = command.numbered_fight(which) if which.strip() else _fight_at_hand(command)
    told = history.rolled(live, access.viewer(live, command.person), _step(step, live) if step else None)
    command.show(explain.why(live.id, told))


@switch("list")
def list_fights(command: FightCommand) -> None:
    """List the fights that are going on or paused, and your own latest.

    Usage: +combat/list

    Example: +combat/list
    """
    command.require_no_args()
    person = command.person
    unfinished = list(history.visible_to(person).exclude(status="ended")[:MOST_LISTED])
    finished = (history.visible_to(person) if person.staff else history.own_fights(person)).filter(status="ended")
    rows = [
        (str(each.pk), str(each.status), each.ruleset, each.room_name, each.starter_name, moment(each.started)[:10])
        for each in (*unfinished, *finished[: MOST_LISTED // 2])
    ]
    advice = "Type +combat/log <number> to read one." if rows else "There are none. Type +combat/start to begin one."
    command.show(
        Page("Fights", [Table(("Fight", "Status", "Rules", "Room", "Starter", "Started"), rows), Text(advice)])
    )
