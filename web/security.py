"""What a page may load and connect to."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils.cache import add_never_cache_headers

View = Callable[[HttpRequest], HttpResponse]

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'; connect-src 'self'"
)


def websocket_url(request: HttpRequest) -> str:
    """The game's websocket, under the name by which the page was reached, so that the page's cookie goes with it."""
    host = request.get_host()
    if not settings.WEBSOCKET_CLIENT_URL:
        return f"ws://{split_domain_port(host)[0]}:{settings.WEBSOCKET_CLIENT_PORT}/"
    url, names = urlsplit(str(settings.WEBSOCKET_CLIENT_URL)), settings.SKIRMUSH.hostnames
    return (url._replace(netloc=host) if url.netloc in names and host in names else url).geturl()


def content_policy(respond: View) -> View:
    """Middleware: only the game's own files run, and no cache keeps what was meant for one visitor."""

    def guarded(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        try:
            socket = urlsplit(websocket_url(request))
            # A policy has no way to name an IPv6 address.
            host = f"*:{socket.port or '*'}" if socket.netloc.startswith("[") else socket.netloc
            policy = f"{_POLICY} {socket.scheme}://{host}"
        except DisallowedHost:
            policy = _POLICY
        response.headers.setdefault("Content-Security-Policy", policy)
        if "Cache-Control" not in response.headers:
            add_never_cache_headers(response)
        return response

    return guarded
