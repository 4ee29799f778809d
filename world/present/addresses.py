"""Addresses on the game's website, as told to players."""

from django.conf import settings


def web_address(path: str) -> str:
    port, config = settings.WEBSERVER_PORTS[0][0], settings.SKIRMUSH
    if config.hostnames:
        host = config.hostnames[0]
        return f"https://{host}{path}" if config.https_proxy else f"http://{host}:{port}{path}"
    if settings.WEBSERVER_INTERFACES == ["127.0.0.1"]:
        return f"http://localhost:{port}{path}"
    return f"{path} on this game's website (port {port})"
