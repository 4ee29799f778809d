"""The entry of an installed copy, where the game's folders sit inside one package and off the import path."""

import sys
from pathlib import Path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
    from server.cli.main import main as run

    return run(sys.argv[1:])
