"""`skirmush import`: players from a spreadsheet."""

from pathlib import Path

from server import presence
from server.cli import databases, environment
from server.home import Home
from world.core.errors import Refused
from world.core.words import counted, listed

_MOST_MISTAKES = 50


def run(home: Home, file: Path, ruleset: str | None, *, dry_run: bool) -> None:
    if not databases.of(home).exists():
        raise Refused(f"There is no game in {home.path} yet: first run {home.command('prepare')}.")
    if not dry_run and presence.is_running(home):
        raise Refused(f"The game is running: run {home.command('stop')} first. --dry-run works while it runs.")
    file = file.resolve()
    environment.set_up_django()
    import evennia

    from server.cli.database_setup import needs_migrating

    if needs_migrating():
        raise Refused(f"The database needs upgrading: first run {home.command('prepare')}.")
    evennia._init()
    _import(file, ruleset, dry_run)


def _import(file: Path, key: str | None, dry_run: bool) -> None:
    from world.sheets import library
    from world.staff import moving_in, roster_file

    ruleset = library.ruleset_named(key) if key else library.default_ruleset()
    roster = roster_file.Roster(file, ruleset)
    if roster.mistakes:
        summary = f"Nothing was changed. Mend {counted(len(roster.mistakes), 'mistake')}, and run this again."
        raise Refused("\n".join([*roster.mistakes[:_MOST_MISTAKES], summary]))
    for means in (roster_file.FIGURE, roster_file.PROFILE):
        if headings := [column.heading for column in roster.columns if column.means == means]:
            print(f"Read as {means}s: {listed(headings)}.")
    if over := [comer.name for comer in roster.newcomers if ruleset.sheets.faults(roster.tables, comer.sheet)]:
        print(f"Beyond a new player's budget, and taken as written: {listed(over, limit=20)}.")
    count = f"{counted(len(roster.newcomers), 'player')} with {ruleset.key} sheets"
    if dry_run:
        print(f"This would make {count}: {listed((comer.name for comer in roster.newcomers), limit=20)}.")
        print("Nothing was changed. Run it without --dry-run to make them.")
        return
    passwords = moving_in.move_in(roster)
    print(f"Made {count}. Each password works once, and is shown only now:")
    for name, password in passwords.items():
        print(f"{name}\t{password}")
