from django.urls import path

from commands.sheets import COMMANDS
from web.sheets import rules, views
from world.core.features import Feature, Link
from world.sheets import approval

FEATURE = Feature(
    commands=COMMANDS,
    routes=[
        path("rules/", rules.index),
        path("rules/<key>/", rules.news),
        path("rules/<key>/<topic>/", rules.news),
        path("sheet/", views.own_sheet),
        path("sheet/<key>/", views.own_sheet),
    ],
    navigation=[Link("/rules/", "Rules"), Link("/sheet/", "Your sheet")],
    notices=[approval.work_for_staff],
)
