"""The board that +combat shows."""

from collections import defaultdict
from collections.abc import Sequence

from world.core.page import Block, Page, Table, Text
from world.core.words import capitalized, counted, listed
from world.engine import pace, tactic_words
from world.engine.cards import Mark
from world.engine.events import Viewer
from world.engine.fight import AnyFight
from world.engine.view import Gauge, Row, Views, scene_of, setting_lines
from world.fights.live import Live
from world.present.columns import width, wrap
from world.present.fights import spoken
from world.present.fights.lines import over, waiting_text
from world.present.reader import STANDARD_WIDTH, Reader
from world.present.render import render

_TRACK = 20
_HEIGHT = 21
"""The lines of a standard window that a prompt leaves."""


def health_text(health: Gauge) -> str:
    return health.words if health.current is None else f"{health.words} {health.current}/{health.max}"


def title(live: Live, heading: str = "") -> str:
    record, fight = live.record, live.fight
    stage = f"{live.ruleset.round_name} {fight.round_told}" if fight.begun else "gathering"
    marks = [record.ruleset, "mock" if record.mock else "", stage, heading, "" if live.active else record.status]
    return f"Fight {live.id}: {', '.join(filter(None, marks))}"


def _notes(row: Row) -> list[str]:
    flags = {"hidden": row.hidden, "away": row.away, "auto": row.auto and row.standing}
    timed = {each.name: f"{each.name} ({counted(each.rounds, 'round')})" for each in row.effects if each.rounds}
    return [*(timed.get(name, name) for name in row.conditions), *(flag for flag, holds in flags.items() if holds)]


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
    """From now onward: = while it is under way, > where it lands, ~ for a stretch left out."""
    start, end = max(mark.start - now, 0), max(mark.end - now, 0)
    track = "." * start + "=" * (end - start) + ">"
    return track.ljust(_TRACK, ".") if len(track) <= _TRACK else f"{track[: _TRACK - 2]}~>"


def _drawn(marks: Sequence[Mark], now: int) -> Table:
    rows = [(mark.fighter, mark.text, str(mark.end), _track(mark, now)) for mark in marks]
    return Table(("Coming", "Action", "At", f"Now ({now})"), rows)


def _told(marks: Sequence[Mark], left_out: int = 0) -> str:
    moments = defaultdict(list)
    for mark in marks:
        moments[mark.end].append(f"{mark.fighter} ({mark.text})" if mark.fighter else mark.text)
    told = " ".join(f"At {end}: {', '.join(coming)}." for end, coming in moments.items())
    return f"{told} Then {left_out} more." if left_out else told


def _timeline(marks: Sequence[Mark], now: int, room: int) -> Block:
    """Drawn if so many lines hold it, else in words. The latest marks give way if that lets the board fit."""
    if len(marks) < room:
        return _drawn(marks, now)
    for count in range(len(marks), 0, -1) if room > 0 else ():
        if len(wrap(text := _told(marks[:count], len(marks) - count), STANDARD_WIDTH)) <= room:
            return Text(text)
    return Text(_told(marks))


def _terms(live: Live) -> str:
    record, fight = live.record, live.fight
    terms = [f"Referee: {record.referee_name}." if record.referee_id else "No referee."]
    terms += ["Locked."] * fight.state.locked + [f"Pace: {pace.of(fight)}."] * (pace.of(fight) != "off")
    return " ".join([*terms, waiting_text(live)])


def _plans(fight: AnyFight, viewer: Viewer) -> list[str]:
    """Waves and tactics, which are the referee's to know."""
    if not viewer.referee:
        return []
    waves, asked = defaultdict(list), defaultdict(list)
    for fighter in fight.awaited:
        waves[fighter.enters].append(fighter.name)
    for fighter in fight.state.fighters:
        if fighter.presence != "left" and fighter.auto and (words := tactic_words.in_words(fight, fighter.tactics)):
            asked[words].append(fighter.name)
    lines = [f"Round {number} brings {listed(names, limit=8)}." for number, names in sorted(waves.items())]
    lines += [f"{listed(names, limit=8)} will {words}." for words, names in asked.items()]
    return [" ".join(lines)] if lines else []


def by_ear(live: Live, viewer: Viewer, own: str) -> Page:
    """`own` is the listener's name."""
    fight, scene = live.fight, scene_of(live.fight, viewer)
    lines = spoken.fighters(fight, Views(fight).rows(viewer), own, in_turns=scene.now is None)
    lines = lines or ["Nobody has joined yet."]
    lines += [_told(scene.timeline), *_plans(fight, viewer), *setting_lines(fight)]
    lines += [note for note in scene.notes if note != live.ruleset.legend]
    return Page(title(live, scene.heading), [Text(line) for line in (*lines, _terms(live))])


def board(live: Live, viewer: Viewer, *, art: bool = True) -> Page:
    fight = live.fight
    scene = scene_of(fight, viewer)
    asked = [prompt for prompt in fight.state.prompts if live.active and not over(live, prompt)]
    waiting = [fight.fighter(prompt.fighter).name for prompt in asked]
    rows = Views(fight).rows(viewer)
    table = fighters_table(rows, waiting, live.ruleset.unit)
    if scene.now is not None:
        table = _without(table, "Init")  # On a clock, the timeline says who is next.
    blocks: list[Block] = [Text("Nobody has joined yet.")] if not rows else _fitted(table, rows) if art else [table]
    blocks.append(Text("\n".join([*_plans(fight, viewer), *setting_lines(fight), *scene.notes, _terms(live)])))
    heading = title(live, scene.heading)
    if scene.timeline and art:
        room = _HEIGHT - len(render(Page(heading, blocks), Reader()).split("\n"))
        blocks.insert(-1, _timeline(scene.timeline, scene.now or 0, room))
    elif scene.timeline:
        blocks.insert(-1, Text(_told(scene.timeline)))
    return Page(heading, blocks)
