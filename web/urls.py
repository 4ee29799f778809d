"""The addresses of the website. None of Evennia's own is among them."""

from web.site import errors
from world.core.assembly import assembled

urlpatterns = list(assembled().routes)

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
