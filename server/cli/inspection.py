"""What the trial of a game's own code runs. It prints its findings last, after a NUL."""

import io
import os
import sys
from collections.abc import Iterator
from importlib import import_module

import msgspec

from server import configuration, features
from server.cli import environment
from server.cli.trial import Findings
from server.home import Home
from world.conformance import report
from world.core.blame import blame
from world.core.config import Config
from world.core.errors import Refused
from world.engine.tables import BadTables, load_tables
from world.rulesets import registry


def _unloadable(home: Home, config: Config) -> Iterator[str]:
    for name in config.features:
        if name in features.SHIPPED:
            yield f"skirmush.toml: features names {name}, which is a shipped feature's name. Rename yours."
            return
    try:
        environment.set_up_django()
        import evennia

        evennia._init()
    except Exception as error:
        yield f"The game's own code cannot be loaded: {blame(error, home.path)}."
        return
    for name in config.features:
        try:
            import_module(f"{name}.feature")
        except Exception as error:
            yield f"The feature {name} cannot be loaded: {blame(error, home.path)}."


def _model_mistakes(home: Home, config: Config) -> Iterator[str]:
    from django.apps import apps
    from django.core import checks
    from django.core.management import call_command

    from server.cli import migrating

    migrating.leave_evennia_alone()
    for app in (app for app in apps.get_app_configs() if app.name in config.features):
        found = checks.run_checks(app_configs=[app], tags=[checks.Tags.models])
        yield from (f"The feature {app.name}: {each.obj}: {each.msg}" for each in found if each.is_serious())
        try:
            call_command("makemigrations", app.label, check=True, interactive=False, stdout=io.StringIO())
        except SystemExit:
            making = home.command(f"manage makemigrations {app.label}")
            yield f"The feature {app.name} has changed its models: run {making}."


def _displaced_commands() -> Iterator[str]:
    """A command set from local_settings.py declares nothing, so what it lacks is all that shows."""
    from django.conf import settings
    from evennia.utils.utils import class_from_module

    from world.core.assembly import assembled, names_of
    from world.core.features import installed

    owners = {command: owner for owner, feature in installed().items() for command in feature.commands}
    own = class_from_module(settings.CMDSET_CHARACTER)().commands
    for lost in (command for command in assembled().commands if not any(isinstance(each, command) for each in own)):
        for other in (type(each) for each in own if set(names_of(each)) & set(names_of(lost))):
            yield (
                f"local_settings.py: {other.__module__}.{other.__name__} displaces {lost.key}, a command of "
                f'{owners.get(lost, "fights")}. Rename it, or put it in a feature that says replaces=["{lost.key}"].'
            )


def _try_rulesets(home: Home, config: Config, found: Findings, *, thorough: bool) -> None:
    shipped = registry.rulesets()
    for key, ruleset in registry.rulesets(config.extra_rulesets).items():
        if ruleset is shipped.get(key):
            continue
        flaws = report.failures(ruleset, home.path) if thorough else report.missing_parts(ruleset)
        found.flaws.extend(f"The ruleset {key}: {flaw}" for flaw in flaws)
        try:
            load_tables(ruleset)
        except BadTables as bad:
            found.mistakes.extend(bad.mistakes)


def inspect(home: Home, found: Findings, *, thorough: bool) -> None:
    config = configuration.checked(home)
    _try_rulesets(home, config, found, thorough=thorough)
    found.mistakes.extend(() if found.mistakes else _unloadable(home, config))
    if not found.mistakes:
        from world.core.assembly import assembled

        found.mistakes.extend([*assembled().clashes, *_model_mistakes(home, config)])
        found.warnings.extend(assembled().warnings)
        found.flaws.extend(_displaced_commands())


def main(thorough: bool) -> None:
    home, found = Home.default(), Findings([], [], [])
    try:
        inspect(home, found, thorough=thorough)
    except Exception as error:
        cause = str(error) if isinstance(error, Refused) else f"The game's own code fails: {blame(error, home.path)}."
        found.mistakes.extend([] if found.flaws and isinstance(error, AttributeError) else [cause])
        found.mistakes.extend(() if found.mistakes else found.flaws)
    print(end="\0" + msgspec.json.encode(found).decode(), flush=True)
    os._exit(0)  # Whatever threads the game's code has started.


if __name__ == "__main__":
    main("--thorough" in sys.argv)
