"""The addresses of the website."""

from django.urls import path
from django.utils.module_loading import import_string

from world.logins.browser import redeem_ticket

urlpatterns = [
    path("webclient/", lambda request: import_string("web.client.views.page")(request), name="webclient"),
    path("session/", redeem_ticket, name="session"),
]
