"""Pointing this process, and those it starts, at a home."""

import os
import sys

from server.home import CODE, Home


def enter(home: Home) -> None:
    """Make the game's code, and any ruleset kept in the home, importable here and in child processes."""
    inherited = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    paths = dict.fromkeys(filter(None, [str(CODE), str(home.path), *inherited]))
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)
    os.environ["SKIRMUSH_HOME"] = str(home.path)
    os.environ["DJANGO_SETTINGS_MODULE"] = "server.conf.settings"
    if str(home.path) not in sys.path:
        sys.path.append(str(home.path))


def python(module: str, *arguments: str) -> list[str]:
    """The command that runs a module, without letting the working directory shadow the game's packages."""
    return [sys.executable, "-P", "-m", module, *arguments]


def set_up_django() -> None:
    # Imported late, since most commands need no Django and it takes a second to load.
    import django

    django.setup()
