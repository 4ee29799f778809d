"""A module that moves stays importable where it was, since a game's own code may name it."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "commands.fight": "commands.fights",
    "commands.people.finding": "world.people.finding",
    "commands.people.mail": "commands.mail.letters",
    "commands.scene": "commands.scenes",
    "commands.sheet": "commands.sheets",
    "commands.speech": "commands.scenes",
    "commands.speech.aloud": "commands.scenes.aloud",
    "commands.speech.channels": "commands.channels.talk",
    "commands.speech.lines": "commands.speaking",
    "commands.speech.private": "commands.people.private",
    "commands.staff.rank": "world.core.ranks",
    "server.bench": "tools.bench",
    "server.bench.soak": "tools.soak",
    "typeclasses.mailbox": "world.mail.service",
    "typeclasses.online": "world.core.online",
    "typeclasses.profile": "world.people.personas",
    "web.site.billing": "web.fights.billing",
    "web.site.chart": "web.fights.chart",
    "web.site.fights": "web.fights.views",
    "web.site.replay": "web.fights.replay",
    "web.site.rules": "web.sheets.rules",
    "web.site.scenes": "web.scenes.views",
    "web.site.sheet": "web.sheets.views",
    "world.config": "world.core.config",
    "world.engine.errors": "world.core.errors",
    "world.engine.matching": "world.core.matching",
    "world.engine.page": "world.core.page",
    "world.engine.words": "world.core.words",
    "world.logins.pacing": "world.core.pacing",
    "world.outages": "world.core.outages",
    "world.present.fight": "world.present.fights",
    "world.ranks": "world.core.ranks",
    "world.sheets.saving": "world.core.saving",
}
"""A package takes all that is in it along, but for what has a line of its own."""


def _new_name(old: str) -> str | None:
    package, _, name = old.rpartition(".")
    return MOVED.get(old) or (f"{moved}.{name}" if package and (moved := _new_name(package)) else None)


class _Forwarder(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if _new_name(fullname) else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(_new_name(module.__name__) or "")


sys.meta_path.insert(0, _Forwarder())
