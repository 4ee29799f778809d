"""The skirmush command's arguments."""

import argparse
from pathlib import Path

from server.cli import environment, running
from server.home import Home


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="skirmush")
    parser.add_argument("command", choices=["start", "stop", "reload", "prepare"])
    parser.add_argument("--home", type=Path)
    parser.add_argument("--port", type=int)
    args = parser.parse_args(argv)
    home = Home(args.home) if args.home else Home.default()
    environment.enter(home)
    if args.command == "prepare":
        environment.set_up_django()
        from server.cli.prepare import prepare

        prepare(home)
        return 0
    if args.command == "start":
        return running.start(home, args.port)
    return running.stop(home) if args.command == "stop" else running.reload(home)
