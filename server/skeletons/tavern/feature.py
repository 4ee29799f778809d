from django.urls import path

from world.core import signals
from world.core.features import Feature, Link

from . import commands, service, views

FEATURE = Feature(
    commands=[commands.CmdTavern],
    routes=[path("tavern/", views.index)],
    navigation=[Link("/tavern/", "Tavern")],
    subscribers=[(signals.fight_ended, service.hear_of_fight)],
)
