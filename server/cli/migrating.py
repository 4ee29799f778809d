"""Making migrations for a game's own models, and for nothing of Evennia's."""

from typing import Any

from django.core.management.commands import makemigrations, migrate
from django.db.migrations.autodetector import MigrationAutodetector


class _WithoutTypeclasses(MigrationAutodetector):
    """Each typeclass is a proxy model. Django would write a migration for it into the installed Evennia."""

    def __init__(self, from_state: Any, to_state: Any, *others: Any) -> None:
        for key in [key for key, model in to_state.models.items() if model.options.get("proxy")]:
            del to_state.models[key]
        to_state.models |= {key: model for key, model in from_state.models.items() if model.options.get("proxy")}
        super().__init__(from_state, to_state, *others)


def leave_evennia_alone() -> None:
    makemigrations.Command.autodetector = migrate.Command.autodetector = _WithoutTypeclasses
