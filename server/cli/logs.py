"""Reading a home's logs."""

import os
import re
import time
from pathlib import Path

from server.home import Home
from world.core.errors import Refused

NAMES = ("supervisor", "portal", "server")
_STAMP = re.compile(r"^(\|Portal\| )?[0-9-]{10} [0-9:]{8} (\[..\] )?")
_ERROR = re.compile(r"(?:[\w.]+\.)?(\w*(?:Error|Exception|Refused)): (.*)")


def path(home: Home, name: str) -> Path:
    return home.logs / f"{name}.log"


def tail(file: Path, count: int) -> list[str]:
    if not file.exists():
        return []
    with file.open("rb") as log:
        log.seek(max(0, log.seek(0, os.SEEK_END) - 1000 * (count + 10)))
        return log.read().decode(errors="replace").splitlines()[-count:]


def last_line(home: Home, name: str) -> str:
    return _STAMP.sub("", "".join(tail(path(home, name), 1)))


def last_error(home: Home, name: str) -> str:
    """The gist of the newest traceback, and where the rest is."""
    gist = next(filter(None, map(error_in, reversed(tail(path(home, name), 60)))), "")
    return f"{gist} See {path(home, name)}.".lstrip()


def error_in(line: str) -> str:
    """The error that a line names, if it is the last of a traceback."""
    error = _ERROR.fullmatch(_STAMP.sub("", line).strip())
    return f"{error[1]}: {error[2].rstrip('.')}." if error else ""


def show(home: Home, lines: int, follow: bool) -> None:
    files = [path(home, name) for name in NAMES]
    if not any(file.exists() for file in files):
        raise Refused(f"There are no logs in {home.logs} yet: run {home.command('start')}.")
    shown = {file: _size(file) for file in files}
    for file in files:
        print(f"==> {file} <==", *tail(file, lines), "", sep="\n")
    while follow:
        time.sleep(0.25)
        for file in files:
            shown[file] = _show_new(file, shown[file])


def _size(file: Path) -> int:
    return file.stat().st_size if file.exists() else 0


def _show_new(file: Path, shown: int) -> int:
    if _size(file) in (0, shown):
        return _size(file)
    with file.open("rb") as log:
        # A file that has shrunk is a new one, after a rotation.
        log.seek(shown if _size(file) > shown else 0)
        print(log.read().decode(errors="replace"), end="", flush=True)
        return log.tell()
