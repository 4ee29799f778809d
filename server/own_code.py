"""A game's own code, and the last good copy of it, on which a running game falls back."""

import os
import shutil
from pathlib import Path

from server.home import CODE, Home

OLD_CODE = "SKIRMUSH_OLD_CODE"
"""Set, to the reason, for a process that runs the last good copy."""
TRIAL = "SKIRMUSH_TRIAL"
"""Set for a process that only tries the code, and so gets an empty database in memory."""
_PRODUCT = ("commands", "server", "tests", "tools", "typeclasses", "web", "world")


def entries(home: Home) -> list[Path]:
    """The modules and packages at the top of the home."""
    taken = {CODE, home.data, home.local_settings, *(CODE / name for name in _PRODUCT)}
    found = [path for path in sorted(home.path.glob("[!.]*")) if path not in taken and path.stem.isidentifier()]
    return [path for path in found if path.suffix == ".py" or (path.is_dir() and any(path.glob("*.py")))]


def _contents(root: Path, tops: list[Path]) -> dict[Path, bytes]:
    files = (file for top in tops for file in (top, *top.rglob("*")) if file.is_file())
    named = {file.relative_to(root): file for file in files}
    kept = (name for name in named if not any(part == "__pycache__" or part.startswith(".") for part in name.parts))
    return {name: named[name].read_bytes() for name in kept}


def _current(home: Home) -> dict[Path, bytes]:
    return _contents(home.path, [home.config_file, *entries(home)])


def _kept(home: Home) -> dict[Path, bytes]:
    return _contents(home.last_good_code, list(home.last_good_code.glob("*")))


def has_changed(home: Home) -> bool:
    return bool(home.last_good_code.is_dir() and entries(home) and _current(home) != _kept(home))


def has_new_migrations(home: Home) -> bool:
    return any(name.parent.name == "migrations" for name in _current(home).keys() - _kept(home).keys())


def keep(home: Home) -> None:
    """Take the home's code, and the settings that name it, for the last good ones."""
    draft = home.last_good_code.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    for name, content in _current(home).items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(content)
    shutil.rmtree(home.last_good_code, ignore_errors=True)
    draft.replace(home.last_good_code)


def falling_back(home: Home, reason: str) -> dict[str, str]:
    """The environment of a process that is to run the last good copy."""
    path = os.pathsep.join([str(home.last_good_code), os.environ["PYTHONPATH"]])
    return os.environ | {"PYTHONPATH": path, OLD_CODE: reason}
