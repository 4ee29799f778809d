"""Holding a scene's page's question until there is news. It waits on the reactor, so that it keeps no thread."""

import time
from typing import Any

from twisted.internet import reactor
from twisted.web import resource, server

from world.present import visits

PATH = b"_stirred"
_HELD_SECONDS = 25


class Stirred(resource.Resource):
    """`?visit=KEY&version=N` is answered 200 once the page is out of date, or else 204."""

    isLeaf = True

    def render_GET(self, request: Any) -> Any:
        key, version = (request.args.get(name, [b""])[0].decode("latin-1") for name in (b"visit", b"version"))
        request.setHeader("Cache-Control", "no-store")
        visit = visits.by_key(key)
        if visit is None:
            return b""
        visit.seen = time.time()

        def answer(_: object = None) -> None:
            request.setResponseCode(204 if str(visit.version) == version else 200)
            request.finish()

        if str(visit.version) != version or b"now" in request.args:
            answer()
            return server.NOT_DONE_YET
        waiting = visit.next_stir()
        request.notifyFinish().addErrback(lambda _: waiting.cancel())
        waiting.addTimeout(_HELD_SECONDS, reactor, lambda *_: None).addCallbacks(answer, lambda _: None)
        return server.NOT_DONE_YET
