from django.urls import path

from commands.calendar.events import CmdEvent
from web.calendar import views
from world.calendar import service
from world.core.features import Feature, Link, later

FEATURE = Feature(
    commands=later(CmdEvent),
    routes=later(
        path("events/", views.index),
        path("events/<int:number>/", views.read),
        path("events/<int:number>.ics", views.download),
        path("events.ics", views.everything),
    ),
    navigation=[Link("/events/", "Events")],
    notices=[service.news],
    chores=[service.remind],
)
