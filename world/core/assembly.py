"""Putting features' commands and pages together, so that none silently displaces another."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from world.core.features import Feature, installed, is_later

Owned = tuple[str, Any]
"""A command or a route, after the name of its feature."""


class Assembly(NamedTuple):
    commands: list[Any]
    routes: list[Any]
    clashes: list[str]
    warnings: list[str]


def names_of(command: Any) -> list[str]:
    return [name.lower() for name in (command.key, *command.aliases) if name]


def _address_of(route: Any) -> list[str]:
    return [f"/{route.pattern}"]


def _not_replaced(features: Mapping[str, Feature], part: str, names: Callable[[Any], list[str]]) -> list[Owned]:
    kept = []
    for owner, feature in features.items():
        replaced = {name.lower() for other in features.values() if other is not feature for name in other.replaces}
        kept += [
            (owner, each)
            for each in getattr(feature, part)
            if replaced.intersection(names(each)) <= set(map(str.lower, feature.replaces))
        ]
    return kept


def _clashes(owned: Iterable[Owned], what: str, names: Callable[[Any], list[str]]) -> list[str]:
    holders: dict[str, Owned] = {}
    found = []
    for owner, each in owned:
        for name in names(each):
            first_owner, first = holders.setdefault(name, (owner, each))
            if first is not each:
                called = names(first)[0]
                both = f"The {what} '{name}' belongs to both {first_owner} ({called}) and {owner} ({names(each)[0]})."
                replacing = f', or declare replaces=["{called}"] in {owner}' if owner != first_owner else ""
                found.append(f"{both} Rename one{replacing}.")
    return found


def _seniors_first(owned: list[Owned], names: Callable[[Any], list[str]], warnings: list[str]) -> list[Owned]:
    """Without each later shipped one whose name a game has used for its own."""
    holders = {name: owner for owner, each in owned if not is_later(each) for name in names(each)}
    kept = []
    for owner, each in owned:
        if not (taken := [name for name in names(each) if is_later(each) and name in holders]):
            kept.append((owner, each))
            continue
        warnings += [f"'{name}' belongs to {holders[name]}, so Skirmush's own is left out." for name in taken]
        if names(each)[0] not in taken:
            members = {"aliases": [name for name in names(each)[1:] if name not in taken], "__doc__": each.__doc__}
            kept.append((owner, type(each)(each.__name__, (each,), members)))
    return kept


def _giving_way(command: Any, taken: list[str]) -> Any:
    """It keeps its free names, and the parser asks its `claims` about the rest."""
    free = [name for name in names_of(command) if name not in taken]
    key, *aliases = free or [command.sure_name]
    members = {"key": key, "aliases": aliases, "contested": taken, "auto_help": bool(free), "__doc__": command.__doc__}
    return type(command)(command.__name__, (command,), members)


def assemble(features: Mapping[str, Feature]) -> Assembly:
    """A command with a `sure_name`, by which it can always be typed, gives way to any other."""
    declared = _not_replaced(features, "commands", names_of)
    warnings: list[str] = []
    firm = _seniors_first([each for each in declared if not hasattr(each[1], "sure_name")], names_of, warnings)
    routes = _seniors_first(_not_replaced(features, "routes", _address_of), _address_of, warnings)
    routes.sort(key=lambda each: is_later(each[1]))
    clashes = _clashes(firm, "command", names_of) + _clashes(routes, "page", _address_of)
    holders = {name: owner for owner, command in firm for name in names_of(command)}
    commands = [command for _, command in firm]
    for command in (command for _, command in declared if hasattr(command, "sure_name")):
        taken = [name for name in names_of(command) if name in holders]
        commands.append(_giving_way(command, taken) if taken else command)
        warnings += [
            f"'{name}' is a command of {holders[name]} and also {command.description}. It means the verb only when a "
            f"fight asks for that; {command.sure_name} always does."
            for name in taken
        ]
    return Assembly(commands, [route for _, route in routes], clashes + _unknown_replacements(features), warnings)


def _unknown_replacements(features: Mapping[str, Feature]) -> list[str]:
    found = []
    for owner, feature in features.items():
        others = [other for other in features.values() if other is not feature]
        known = {name for other in others for command in other.commands for name in names_of(command)}
        known |= {name for other in others for route in other.routes for name in _address_of(route)}
        found += [
            f"{owner} replaces '{name}', but no other feature has such a command or page."
            for name in feature.replaces
            if name.lower() not in known
        ]
    return found


@cache
def assembled() -> Assembly:
    """Of the installed features, which the launcher has checked."""
    return assemble(installed())
