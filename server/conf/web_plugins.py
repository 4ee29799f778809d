"""Evennia's hooks into the two web servers: the portal's, which faces the world, and the server's, behind it."""

from typing import Any

from django.conf import settings
from twisted.web import resource, static


class _ToDjango(resource.Resource):
    """Has the site answer for the whole address, which gives its own "not found" page."""

    isLeaf = True

    def __init__(self, root: Any) -> None:
        super().__init__()
        self.root = root

    def render(self, request: Any) -> Any:
        first, *request.postpath = [*request.prepath, *request.postpath]
        request.prepath = [first]
        return self.root.getChild(first, request).render(request)


class _Assets(static.File):
    """Styles and scripts, straight from the code, so that they always match it."""

    contentTypes = {**static.File.contentTypes, ".js": "text/javascript", ".svg": "image/svg+xml"}
    indexNames: list[str] = []

    def getChild(self, path: bytes, request: Any) -> Any:
        child = super().getChild(path, request)
        if isinstance(child, _Assets) and (child.isfile() or request.postpath):
            child.childNotFound = self.childNotFound
            return child
        return self.childNotFound

    def render(self, request: Any) -> Any:
        if not self.isfile():
            return self.childNotFound.render(request)
        request.setHeader("Cache-Control", "no-cache")  # A browser asks whether its copy is still good.
        request.setHeader("X-Content-Type-Options", "nosniff")
        return super().render(request)


def at_webserver_root_creation(root: Any) -> Any:
    assets = _Assets(settings.STATICFILES_DIRS[0])
    assets.childNotFound = _ToDjango(root)
    root.putChild(b"static", assets)
    del root.children[b"media"]
    return root


def at_webproxy_root_creation(root: Any) -> Any:
    return root
