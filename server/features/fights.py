from django.urls import path

from commands.fights import COMMANDS
from typeclasses import turns
from web.fights import views
from world.core import signals
from world.core.features import Feature, Link
from world.fights import characters

FEATURE = Feature(
    commands=COMMANDS,
    routes=[path("fights/", views.index), path("fights/<int:number>/", views.replayed)],
    navigation=[Link("/fights/", "Fights")],
    notices=[characters.fight_elsewhere, turns.moves_due],
    subscribers=[
        (signal, characters.recount) for signal in (signals.fight_paused, signals.fight_resumed, signals.fight_ended)
    ],
)
