"""`skirmush new`: a working feature or ruleset in the home, named in skirmush.toml."""

import keyword
import re
import sys
from importlib.util import find_spec

import tomlkit

from server import configuration, features
from server.home import CODE, Home, write_whole
from world.core.errors import Refused
from world.core.files import read_text
from world.core.matching import lowered
from world.rulesets.registry import rulesets

SKELETONS = {"feature": "server.skeletons.tavern", "ruleset": "server.skeletons.duel"}
"""Each is written out with the new name in place of its own."""
_NAME = re.compile("[a-z][a-z0-9]{1,23}")
_APP_LABELS = "accounts admin admindocs auth comms contenttypes flatpages help objects scripts sessions sites utils"
_HOME_FOLDERS = "backups docs news requirements tables tests text"


def _require_free(home: Home, kind: str, name: str) -> None:
    if not _NAME.fullmatch(name) or keyword.iskeyword(name):
        example = SKELETONS[kind].rpartition(".")[2]
        raise Refused(f"A {kind}'s name is one word of 2 to 24 letters and digits, such as {example}.")
    if (home.path / name).exists() or (home.path / f"{name}.py").exists():
        raise Refused(f"{home.path / name} is there already: choose another name.")
    taken = {*features.SHIPPED, *_APP_LABELS.split(), *_HOME_FOLDERS.split(), *sys.stdlib_module_names}
    if name in taken or name in rulesets(configuration.checked(home).extra_rulesets) or find_spec(name):
        raise Refused(f"The name {name} is taken, by Skirmush or by Python: choose another.")


def _config_naming(home: Home, kind: str, name: str) -> bytes:
    """The settings with their comments and their order, as staff wrote them."""
    config, document = configuration.checked(home), tomlkit.parse(read_text(home.config_file))
    lists = {"features": config.features} if kind == "feature" else {"extra_rulesets": config.extra_rulesets}
    if kind == "ruleset" and config.rulesets:
        lists["rulesets"] = config.rulesets
    spelled = {re.sub("[ -]", "_", lowered(key)): key for key in document}
    for setting, names in lists.items():
        document[spelled.get(setting, setting)] = list(dict.fromkeys([*names, name]))
    return tomlkit.dumps(document).encode()


def new(home: Home, kind: str, typed: str) -> None:
    name, source = lowered(typed), CODE / SKELETONS[kind].replace(".", "/")
    _require_free(home, kind, name)
    settings = _config_naming(home, kind, name)

    def renamed(text: str) -> str:
        return text.replace(source.name, name).replace(source.name.title(), name.title())

    for file in source.rglob("*"):
        if file.is_file() and "__pycache__" not in file.parts:
            target = home.path / name / renamed(str(file.relative_to(source)))
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(renamed(file.read_text()))
    write_whole(home.config_file, settings)
    print(f"Wrote {home.path / name}, and named it in {home.config_file.name}.")
    if kind == "feature":
        print(f"It has a table to make: run {home.command('stop')}, then {home.command('start')}, and type +{name}.")
    else:
        print(f"Run {home.command('reload')} or start the game, and type +combat/start {name}.")
