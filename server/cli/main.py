"""The skirmush command. Each part is imported only when asked for, so that `stop` and `status` need little."""

import argparse
import importlib
import io
import os
import signal
import sys
from functools import partial
from pathlib import Path

from server import presence
from server.cli import environment, logs, status, stopping
from server.cli.arguments import whole_number
from server.home import CODE, IS_CHECKOUT, Home
from world.core.errors import Refused

HIGHEST_PORT = 65526
MOST_LINES = 100_000
OWN = {
    "start": "start the game, setting up whatever is missing",
    "stop": "stop the game",
    "status": "say whether the game is running, and where",
    "reload": "load changed code, settings and tables, keeping players connected",
    "logs": "show the end of the logs",
    "check": "look for mistakes in skirmush.toml, the game's tables and its own code",
    "new": "write a working feature or ruleset in the home, to make your own",
    "prepare": "set up or upgrade the home without starting the game",
    "import": "make players from a spreadsheet saved as CSV, each with a one-time password",
    "backup": "write the whole game to one file, even while people play",
    "restore": "put a backup in the game's place, keeping what it replaces",
}
PASSED_ON = {
    "simulate": "play fights out by tactics, with no server",
    "manage": "run a Django command for the game, such as changepassword",
    "test": "run the tests; other arguments go to pytest",
    "bench": "measure the game's speed against stock Evennia",
    "soak": "kill a scratch game at random under load, and check that nothing was lost",
}


def main(argv: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="replace")
    try:
        if not os.access(".", os.X_OK):
            # As after su. The settings step into the code's folder, and must be able to step back.
            os.chdir("/")
        if argv and argv[0] in PASSED_ON:
            return _pass_on(argv[0], argv[1:])
        args = _parser().parse_args(argv or ["--help"])
        return _run(args, _enter(args.home))
    except Refused as refusal:
        print(refusal, file=sys.stderr)
    except BrokenPipeError:
        # Whoever was reading, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"{error.filename or 'That failed'}: {error.strerror or error}.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="skirmush", description="A MUSH-style server with coded combat.")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    commands = {
        name: subparsers.add_parser(name, help=text, description=text) for name, text in (OWN | PASSED_ON).items()
    }
    for name in OWN:
        commands[name].add_argument("--home", type=Path, metavar="DIR", help="the folder that holds the game's data")
    port, lines = partial(whole_number, HIGHEST_PORT), partial(whole_number, MOST_LINES)
    start = commands["start"].add_argument
    start("--port", type=port, metavar="N", help="the telnet port; the web is on N+1 (4000, or as last time)")
    start("--public", action="store_true", help="take connections from other machines")
    start("--foreground", action="store_true", help="stay until stopped by Ctrl-C or SIGTERM")
    commands["logs"].add_argument("-n", "--lines", type=lines, default=20, metavar="N", help="lines of each log (20)")
    commands["logs"].add_argument("-f", "--follow", action="store_true", help="keep showing new lines")
    where = commands["backup"].add_mutually_exclusive_group().add_argument
    where("file", nargs="?", type=Path, metavar="FILE", help="the zip file to write (a dated one in backups/)")
    where("--daily", action="store_true", help="write the day's backup if it is due, and drop the oldest")
    commands["restore"].add_argument("file", type=Path, metavar="FILE")
    commands["import"].add_argument("file", type=Path, metavar="FILE")
    commands["import"].add_argument("--dry-run", action="store_true", help="only report what would be done")
    commands["import"].add_argument("--ruleset", help="of the sheets (the game's default)")
    commands["new"].add_argument("kind", type=str.lower, choices=("feature", "ruleset"))
    commands["new"].add_argument("name", metavar="NAME", help="one word, such as tavern")
    return parser


def _enter(path: Path | None) -> Home:
    home = Home(path) if path else Home.default()
    if home.path.exists() and not home.path.is_dir():
        raise Refused(f"{home.path} is a file: a home must be a folder.")
    # A home holds password hashes, private pages and the secret key.
    os.umask(0o077)
    environment.enter(home)
    return home


def _run(args: argparse.Namespace, home: Home) -> int:
    if args.command == "status":
        return status.show(home)
    if args.command == "stop":
        stopping.stop(home)
    elif args.command == "logs":
        logs.show(home, args.lines, args.follow)
    elif args.command == "backup":
        _back_up(home, args.file, args.daily)
    elif args.command == "reload" and not presence.is_running(home):
        raise Refused(f"The game is not running: run {home.command('start')}.")
    else:
        with environment.turn(home):
            _change(args, home)
    return 0


def _change(args: argparse.Namespace, home: Home) -> None:
    from server.cli import importing, new, restore, running

    if args.command == "start":
        running.start(home, args.port, args.public, args.foreground)
    elif args.command == "new":
        new.new(home, args.kind, args.name)
    elif args.command == "import":
        importing.run(home, args.file, args.ruleset, dry_run=args.dry_run)
    elif args.command == "restore":
        restore.restore(home, args.file)
    else:
        {"reload": running.reload, "check": running.check, "prepare": running.prepare}[args.command](home)


def _back_up(home: Home, file: Path | None, daily: bool) -> None:
    from server.cli import backup

    # Unwinds, so that a backup cut off by a stop leaves no draft behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    made = backup.daily(home) if daily else backup.write(home, file) if file else backup.dated(home, "manual")
    if made:
        print(f"Wrote {made}.")


def _pass_on(command: str, argv: list[str]) -> int:
    if command == "test":
        if not IS_CHECKOUT:
            raise Refused("An installed copy has no tests: run ./skirmush test in a checkout.")
        os.chdir(CODE)
        os.execv(sys.executable, [sys.executable, "-m", "pytest", *argv])
    if command in ("bench", "soak"):
        return _call("tools.bench" if command == "bench" else "tools.soak", argv)
    parser = argparse.ArgumentParser(prog=f"skirmush {command}", add_help=False, allow_abbrev=False)
    parser.add_argument("--home", type=Path)
    args, rest = parser.parse_known_args(argv)
    with environment.stored_game(
        _enter(args.home), required=command == "simulate" and not {"-h", "--help"} & set(rest)
    ):
        if command == "simulate":
            return _call("server.cli.simulate", rest)
        from django.core.management import execute_from_command_line

        from server.cli import migrating

        migrating.leave_evennia_alone()
        execute_from_command_line(["skirmush manage", *rest])
    return 0


def _call(module: str, argv: list[str]) -> int:
    return int(importlib.import_module(module).main(argv))
