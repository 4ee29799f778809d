from django.urls import path

from commands.scenes import aloud, catching_up, logs
from web.scenes import views
from world.core.features import Feature, Link

FEATURE = Feature(
    commands=[
        *(aloud.CmdSay, aloud.CmdPose, aloud.CmdEmit, aloud.CmdOoc, aloud.CmdNospoof),
        *(logs.CmdScene, catching_up.CmdRecap, catching_up.CmdPoseOrder),
    ],
    routes=[
        path("scenes/", views.index),
        path("scenes/<int:number>/", views.read),
        path("scenes/<int:number>/log.<extension>", views.download),
    ],
    navigation=[Link("/scenes/", "Scenes")],
)
