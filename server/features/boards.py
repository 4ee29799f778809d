from django.urls import path

from commands.boards import reading, writing
from web.boards import views
from world.boards.reading import unread
from world.boards.service import DESK
from world.core.features import Feature, Link, later

FEATURE = Feature(
    commands=later(
        *(reading.CmdRead, reading.CmdNext, reading.CmdScan, reading.CmdCatchUp, reading.CmdList, reading.CmdSearch),
        *(writing.CmdPost, writing.CmdReply, writing.CmdEdit, writing.CmdRemove),
        *(writing.CmdNewGroup, writing.CmdLock, writing.CmdPin),
    ),
    routes=later(
        path("boards/", views.index),
        path("boards/<int:board>/", views.board),
        path("boards/<int:board>/<int:number>/", views.thread),
        path("boards/<int:board>/<int:number>/<int:reply>/", views.change),
    ),
    navigation=[Link("/boards/", "Boards")],
    notices=[unread, DESK.unfinished],
)
