"""The board that +combat shows."""

from collections.abc import Sequence

from world.engine.events import Viewer
from world.engine.page import Block, Page, Table, Text
from world.engine.view import Gauge, Mark, Row, Views
from world.fights.live import Live
from world.present.fight.lines import waiting_text

_TRACK = 20


def health_text(health: Gauge) -> str:
    return health.words if health.current is None else f"{health.words} {health.current}/{health.max}"


def title(live: Live, heading: str = "") -> str:
    record, fight = live.record, live.fight
    stage = f"round {fight.round}" if fight.begun else "gathering"
    marks = [record.ruleset, "mock" if record.mock else "", stage, heading, "" if live.active else record.status]
    return f"Fight {live.id}: {', '.join(filter(None, marks))}"


def _notes(row: Row) -> str:
    flags = {"hidden": row.hidden, "away": row.away, "auto": row.auto and row.standing}
    return ", ".join([*row.conditions, *(flag for flag, holds in flags.items() if holds)])


def fighters_table(rows: Sequence[Row], waiting: Sequence[str], unit: str) -> Table:
    own_columns = list(dict.fromkeys(column for row in rows for column in row.cells))
    spread = any(row.position for row in rows)
    cells = [
        (
            row.name,
            row.team,
            "" if row.initiative is None else str(row.initiative),
            *(row.cells.get(column, "") for column in own_columns),
            str(row.position) if spread else "",
            health_text(row.health),
            _notes(row),
        )
        for row in rows
    ]
    marked = [index for index, row in enumerate(rows) if row.name in waiting]
    return Table(("Name", "Team", "Init", *own_columns, unit.capitalize(), "Health", "Notes"), cells, marked, "to act")


def _track(mark: Mark, now: int) -> str:
    """From now onward: = while it is under way, > where it lands."""
    start, end = max(mark.start - now, 0), max(mark.end - now, 0)
    return ("." * start + "=" * (end - start) + ">")[:_TRACK].ljust(_TRACK, ".")


def _timeline(marks: Sequence[Mark], now: int, *, art: bool) -> Table:
    rows = [(m.fighter, m.text, str(m.start), str(m.end), _track(m, now) if art else "") for m in marks]
    return Table(("Coming", "Action", "From", "Lands", f"Now ({now})"), rows)


def board(live: Live, viewer: Viewer, *, art: bool = True) -> Page:
    fight, record = live.fight, live.record
    scene = live.ruleset.scene(fight, viewer)
    waiting = [fight.fighter(prompt.fighter).name for prompt in fight.state.prompts if live.active]
    rows = Views(fight).rows(viewer)
    blocks: list[Block] = [fighters_table(rows, waiting, live.ruleset.unit) if rows else Text("Nobody has joined yet.")]
    if scene.timeline:
        blocks.append(_timeline(scene.timeline, scene.now or 0, art=art))
    referee = f"Referee: {record.referee_name}." if record.referee_id else "No referee."
    blocks.append(Text("\n".join([*scene.notes, f"{referee} {waiting_text(live)}"])))
    return Page(title(live, scene.heading), blocks)
