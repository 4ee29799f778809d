"""The board that +combat shows."""

from collections import defaultdict
from collections.abc import Sequence

from world.engine.events import Viewer
from world.engine.page import Block, Page, Table, Text
from world.engine.view import Gauge, Mark, Row, Views
from world.engine.words import capitalized, listed
from world.fights.live import Live
from world.present.columns import width
from world.present.fight.lines import waiting_text
from world.present.reader import STANDARD_WIDTH

_TRACK = 20


def health_text(health: Gauge) -> str:
    return health.words if health.current is None else f"{health.words} {health.current}/{health.max}"


def title(live: Live, heading: str = "") -> str:
    record, fight = live.record, live.fight
    stage = f"round {fight.round}" if fight.begun else "gathering"
    marks = [record.ruleset, "mock" if record.mock else "", stage, heading, "" if live.active else record.status]
    return f"Fight {live.id}: {', '.join(filter(None, marks))}"


def _notes(row: Row) -> list[str]:
    flags = {"hidden": row.hidden, "away": row.away, "auto": row.auto and row.standing}
    return [*row.conditions, *(flag for flag, holds in flags.items() if holds)]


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
            ", ".join(_notes(row)),
        )
        for row in rows
    ]
    marked = [index for index, row in enumerate(rows) if row.name in waiting]
    return Table(("Name", "Team", "Init", *own_columns, unit.capitalize(), "Health", "Notes"), cells, marked, "to act")


def _fits(table: Table) -> bool:
    """With one line for each row. Every column comes after two spaces, the first after the pointer."""
    columns = [column for column in zip(table.columns, *table.rows, strict=True) if any(column[1:])]
    return sum(2 + max(map(width, column)) for column in columns) <= STANDARD_WIDTH


def _without(table: Table, column: str) -> Table:
    at = table.columns.index(column)
    columns, *rows = ((*cells[:at], *cells[at + 1 :]) for cells in (table.columns, *table.rows))
    return Table(columns, rows, table.marked, table.mark_means)


def _notes_text(rows: Sequence[Row]) -> str:
    having = defaultdict(list)
    for row in rows:
        for note in _notes(row):
            having[note].append(row.name)
    if len(npcs := [row.name for row in rows if row.npc and row.standing]) > 1 and having.get("auto") == npcs:
        having["auto"] = ["all NPCs"]
    return " ".join(f"{capitalized(note)}: {listed(names)}." for note, names in having.items())


def _teams_text(rows: Sequence[Row]) -> str:
    """The largest team is named last, and its members need not be."""
    members = defaultdict(list)
    for row in rows:
        members[f"Team {row.team}" if row.team else "No team"].append(row.name)
    *smaller, largest = sorted(members, key=lambda team: len(members[team]))
    named = [f"{team}: {listed(members[team])}." for team in smaller]
    return " ".join([*named, f"{largest}: {'the rest' if smaller else 'everyone'}."])


def _fitted(table: Table, rows: Sequence[Row]) -> list[Block]:
    """Where a fighter would take two lines, the notes go below the table instead, and then the teams."""
    below: list[str] = []
    for column, words in (("Notes", _notes_text), ("Team", _teams_text)):
        if not _fits(table) and any(cells[table.columns.index(column)] for cells in table.rows):
            table, below = _without(table, column), [words(rows), *below]
    return [table, *map(Text, below)]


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
    table = fighters_table(rows, waiting, live.ruleset.unit)
    blocks: list[Block] = [Text("Nobody has joined yet.")] if not rows else _fitted(table, rows) if art else [table]
    if scene.timeline:
        blocks.append(_timeline(scene.timeline, scene.now or 0, art=art))
    referee = f"Referee: {record.referee_name}." if record.referee_id else "No referee."
    blocks.append(Text("\n".join([*scene.notes, f"{referee} {waiting_text(live)}"])))
    return Page(title(live, scene.heading), blocks)
