from django.urls import path

from commands.mail.letters import CmdMail, CmdParagraph
from web.mail import views
from world.core.features import Feature, Link, later
from world.mail import service

FEATURE = Feature(
    commands=[CmdMail, *later(CmdParagraph)],
    routes=later(path("mail/", views.index), path("mail/<int:number>/", views.read)),
    navigation=[Link("/mail/", "Mail", personal=True)],
    notices=[service.unread, service.DESK.unfinished],
)
