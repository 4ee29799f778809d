from django.urls import path

from commands.scenes import aloud, catching_up, joining, logs, reporting
from web.scenes import keeping, views
from world.core.features import Feature, Link, later
from world.scenes import reminders

FEATURE = Feature(
    commands=[
        *(aloud.CmdSay, aloud.CmdPose, aloud.CmdEmit, aloud.CmdOoc, aloud.CmdNospoof),
        *(logs.CmdScene, catching_up.CmdRecap, catching_up.CmdPoseOrder),
        *later(joining.CmdIn, reporting.CmdReport),
    ],
    routes=[
        path("scenes/", views.index),
        path("scenes/<int:number>/", views.read),
        path("scenes/<int:number>/log.<extension>", views.download),
        *later(
            path("scenes/<int:number>/read.svg", views.confirm),
            path("scenes/<int:number>/about/", keeping.about),
            path("scenes/<int:number>/<int:line>/", keeping.line),
        ),
    ],
    navigation=[Link("/scenes/", "Scenes")],
    notices=[reminders.unread, reminders.invitations, reminders.gone_quiet],
    chores=[reminders.tend_quiet_scenes],
)
