"""What a login and each listing cost in a game that has years of writing behind it."""

import asyncio
import re
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, OpenerDirector, ProxyHandler, build_opener

from tools.bench.games import Skirmush, names_in
from tools.bench.loads import Measures
from tools.bench.scratch import OWNER, PASSWORD, QUICK_HASH
from world.core.leaves import ROWS_A_PAGE

POSTS, REQUESTS = 50_000, 10_000
LISTINGS = ("+bbread", "+bbread 2", "+bbscan", "+jobs", "+jobs/new", "+jobs/mine", "+jobs/closed", "+myjobs")
PAGES = ("/boards/", "/boards/2/", "/requests/")
_TEXT = "The rain had not let up since dusk, and nobody in the bar had asked it to. " * 8
_REPEATS = 20
_COUNTING = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)"


class QuickSkirmush(Skirmush):
    """Its passwords hash at once, so that hashing hides nothing else of a login's cost."""

    def build(self) -> None:
        self.scratch.home.local_settings.write_text(QUICK_HASH)
        super().build()


def fill_community(game: Skirmush, posts: int, requests: int) -> None:
    """In a stopped game. Nobody has read a post, half the requests are open, and the first few are the owner's."""
    with closing(sqlite3.connect(game.database)) as connection, connection:
        connection.execute(
            f"""{_COUNTING} INSERT INTO skirmush_boards_post
            (forum_id, number, stamp, reply, author, author_name, subject, text, made,
            edited, public, pinned, last_reply)
            SELECT n % 3 + 1, (n + 2) / 3, (n + 2) / 3, 0, 9999, 'Someone', 'A subject', ?, datetime(), 0, 1, 0, 0
            FROM numbers""",
            (posts, _TEXT),
        )
        held = "(SELECT count(*) FROM skirmush_boards_post WHERE forum_id = skirmush_boards_forum.id)"
        connection.execute(f"UPDATE skirmush_boards_forum SET posts = {held}, last_number = {held}, stamp = {held}")
        connection.execute(
            f"""{_COUNTING} INSERT INTO skirmush_jobs_job
            (title, category, author, author_name, assignee, assignee_name,
            status, closed, turn, changed, unread, kind, about)
            SELECT 'A title', 'General', iif(n <= {ROWS_A_PAGE + 1}, 1, 9000 + n % 500), 'Someone', 0, '',
            iif(n % 2, 'completed', 'open'), n % 2, iif(n % 2, 'nobody', 'staff'), datetime(), 0, '', ''
            FROM numbers""",
            (requests,),
        )
        connection.execute(
            """INSERT INTO skirmush_jobs_comment (job_id, author_name, deed, text, staff_only, made)
            SELECT id, author_name, '', ?, 0, changed FROM skirmush_jobs_job""",
            (_TEXT,),
        )


def browser_of(game: Skirmush, name: str) -> Callable[[str], Awaitable[bytes]]:
    """Fetches pages, signed in."""
    opener: OpenerDirector = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def fetch(path: str, form: bytes | None = None) -> bytes:
        with opener.open(f"http://127.0.0.1:{game.port + 1}{path}", form) as response:
            return bytes(response.read())

    (token,) = re.findall(rb'"csrfmiddlewaretoken" value="(\w+)"', fetch("/login/"))
    fetch("/login/", urlencode({"csrfmiddlewaretoken": token, "name": name, "password": PASSWORD}).encode())
    return lambda path: asyncio.to_thread(fetch, path)


async def cpu_each(game: Skirmush, deeds: dict[str, Callable[[], Awaitable[object]]]) -> Measures:
    """Milliseconds of the game's CPU for each."""
    measures = {}
    for name, deed in deeds.items():
        await game.rest()
        before = game.cpu_seconds()
        for _ in range(_REPEATS):
            await deed()
        measures[name] = 1000 * (game.cpu_seconds() - before) / _REPEATS
    return measures


async def community_costs(game: Skirmush, fetch: Callable[[str], Awaitable[bytes]]) -> Measures:
    owner = await game.player(OWNER)

    async def log_in() -> None:
        client = await game.log_in(names_in(0)[0])
        await client.ask("QUIT", "Goodbye")
        client.close()

    async def list_(line: str) -> None:
        owner.send(line)
        await owner.ask("think Listed.", "^Listed")

    listings = {line: partial(list_, line) for line in LISTINGS}
    return await cpu_each(game, {"login": log_in, **listings, **{path: partial(fetch, path) for path in PAGES}})
