"""Help, the inbox, one's connection, looking around, and the site's front door."""

from django.urls import path
from django.views.generic import RedirectView

from commands import client, paging, stock
from commands.help.command import CmdHelp
from commands.help.topics import CmdSetHelp
from commands.help.unknown import CmdUnknown
from commands.notices import CmdInbox, CmdMotd
from commands.people import surroundings
from web.client.views import manifest, page, worker
from web.site import home, notices, signing_in
from world.core.features import Feature, later
from world.logins.browser import redeem_ticket

FEATURE = Feature(
    commands=[
        *stock.COMMANDS,
        *client.COMMANDS,
        *(surroundings.CmdLook, surroundings.CmdDescribe, surroundings.CmdHome, surroundings.CmdInventory),
        *(surroundings.CmdGet, surroundings.CmdDrop, surroundings.CmdGive),
        *(paging.CmdMore, CmdInbox, CmdMotd, CmdHelp, CmdSetHelp, CmdUnknown),
    ],
    routes=[
        path("", home.front),
        path("webclient/", page, name="webclient"),
        *later(path("webclient/manifest.json", manifest), path("webclient/worker.js", worker)),
        path("session/", redeem_ticket, name="session"),
        path("login/", signing_in.sign_in),
        path("logout/", signing_in.sign_out),
        path("inbox/", notices.waiting),
        path("robots.txt", home.robots),
        path("favicon.ico", RedirectView.as_view(url="/static/skirmush/favicon.svg")),
    ],
)
