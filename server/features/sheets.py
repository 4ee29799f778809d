from django.urls import path

from commands.sheets import COMMANDS, growth
from web.sheets import builder, rules, views
from world.core import signals
from world.core.features import Feature, Link, later
from world.sheets import approval, arrival, earning

FEATURE = Feature(
    commands=[*COMMANDS, *later(growth.CmdApplication, growth.CmdExperience)],
    routes=[
        path("rules/", rules.index),
        path("rules/<key>/", rules.news),
        path("rules/<key>/<topic>/", rules.news),
        path("sheet/", views.own_sheet),
        path("sheet/<key>/", views.own_sheet),
        *later(
            path("build/", builder.build),
            path("build/<key>/", builder.build),
            path("build/<key>/budget/", builder.reckon),
        ),
    ],
    navigation=[
        Link("/rules/", "Rules"),
        Link("/sheet/", "Your sheet", personal=True),
        Link("/build/", "Build", personal=True),
    ],
    notices=[approval.work_for_staff, arrival.next_steps],
    subscribers=[(signals.scene_ended, earning.for_a_scene), (signals.player_connected, earning.for_the_week)],
    chores=[earning.for_the_week],
)
