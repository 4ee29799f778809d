from django.urls import path

from commands.jobs import answering, asking
from web.jobs import views
from world.core.features import Feature, Link, later
from world.jobs import queue

FEATURE = Feature(
    commands=later(asking.CmdRequest, asking.CmdMyJob, answering.CmdJobs, answering.CmdJob, answering.CmdBucket),
    routes=later(path("requests/", views.index), path("requests/<int:number>/", views.read)),
    navigation=[Link("/requests/", "Requests", personal=True)],
    notices=[queue.news],
)
