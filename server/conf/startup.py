"""What a process does before it loads Evennia."""

import importlib
import subprocess
import sys
from pathlib import Path

from server.home import CODE


def prepare_for_stock_launcher() -> None:
    """Let `evennia start` work in a new checkout, where it would stop to ask for a database and an owner."""
    if Path(sys.argv[0]).name == "evennia" and {"start", "istart"} & set(sys.argv):
        prepared = subprocess.run([sys.executable, "-m", "server.cli", "prepare"], cwd=CODE)
        if prepared.returncode:
            raise SystemExit(prepared.returncode)


def import_inflect_quickly() -> None:
    """Evennia imports inflect, which spends two seconds rewriting itself to check the types of its arguments."""
    import typeguard

    checked = typeguard.typechecked
    typeguard.typechecked = lambda function: function  # type: ignore[assignment]
    try:
        importlib.import_module("inflect")
    finally:
        typeguard.typechecked = checked
