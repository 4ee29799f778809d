"""A page that many strangers ask for at once is drawn for a few of them, and the rest get a copy."""

import hashlib

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse

from web.security import View

COPY_SECONDS = 2
DRAWN_FIRST = 4
"""Times in those seconds. Someone who refreshes a page that has just changed gets it as it is."""
_LARGEST = 300_000
_VARIES_BY = ("Host", "Cookie", "Authorization", "X-Forwarded-Proto")


def _is_for_anyone(response: HttpResponse) -> bool:
    is_plain = response.status_code == 200 and not (response.streaming or response.cookies)
    return is_plain and len(response.content) <= _LARGEST


def copies(respond: View) -> View:
    """Middleware. Nobody who is signed in is given a copy, and no page that has a form is kept: it sets a cookie."""

    def answer(request: HttpRequest) -> HttpResponse:
        if request.method != "GET" or settings.SESSION_COOKIE_NAME in request.COOKIES:
            return respond(request)
        asked = [request.get_full_path(), *map(request.headers.get, _VARIES_BY)]
        cache, key = caches["pages"], hashlib.sha256(ascii(asked).encode()).hexdigest()
        if (response := cache.get(key)) is None:
            response = respond(request)
            # Each drawing leaves a mark that lapses. With no mark left to make, the page is in demand.
            marked = any(cache.add(f"{key}-{mark}", True, COPY_SECONDS) for mark in range(DRAWN_FIRST - 1))
            if not marked and _is_for_anyone(response):
                cache.set(key, response, COPY_SECONDS)
        return response

    return answer
