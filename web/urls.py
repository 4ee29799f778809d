"""The addresses of the website. None of Evennia's own is among them."""

from django.urls import path
from django.views.generic import RedirectView

from web.client import views as client
from web.site import errors, fights, home, rules, scenes, sheet, signing_in
from world.logins.browser import redeem_ticket

urlpatterns = [
    path("", home.front),
    path("webclient/", client.page, name="webclient"),
    path("session/", redeem_ticket, name="session"),
    path("login/", signing_in.sign_in),
    path("logout/", signing_in.sign_out),
    path("rules/", rules.index),
    path("rules/<key>/", rules.news),
    path("rules/<key>/<topic>/", rules.news),
    path("fights/", fights.index),
    path("fights/<int:number>/", fights.replayed),
    path("scenes/", scenes.index),
    path("scenes/<int:number>/", scenes.read),
    path("scenes/<int:number>/log.<extension>", scenes.download),
    path("sheet/", sheet.own_sheet),
    path("sheet/<key>/", sheet.own_sheet),
    path("robots.txt", home.robots),
    path("favicon.ico", RedirectView.as_view(url="/static/skirmush/favicon.svg")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
