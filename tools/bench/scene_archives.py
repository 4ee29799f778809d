"""What a pose, the list of scenes, a scene's page and a search cost in a game that has years of scenes behind it."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from random import Random

from tools.bench.archives import cpu_each
from tools.bench.games import Skirmush, names_in
from tools.bench.loads import Measures
from tools.bench.scratch import OWNER
from world.core.leaves import ROWS_A_PAGE

SCENES, LINES_A_SCENE = 5_000, 200
SEARCHES = {"a word in every line": "rain", "a rare word": "w4999"}
_WORDS, _WORDS_A_LINE, _DIFFERENT_LINES = 5_000, 45, 20_011
_POSE = "leans on the parapet, and watches the last of the light go out of the river. " * 4
_POSES_A_PAGE = 100


def _texts() -> list[str]:
    """Words are as unevenly used as in English."""
    random, words = Random(1), [f"w{rank}" for rank in range(1, _WORDS + 1)]
    odds = [1 / rank for rank in range(1, _WORDS + 1)]
    drawn = random.choices(words, odds, k=_WORDS_A_LINE * _DIFFERENT_LINES)
    return ["rain " + " ".join(drawn[start::_DIFFERENT_LINES]) for start in range(_DIFFERENT_LINES)]


def fill(game: Skirmush, scenes: int) -> None:
    """In a stopped game. A third are shared, and the owner was in the last page of them and in one of 25 before."""
    texts, numbers = _texts(), range(1, scenes + 1)
    cast = (
        (scene, 1 if not seat and (scene % 25 == 0 or scene > scenes - ROWS_A_PAGE - 1) else 9_000 + seat + scene % 500)
        for scene in numbers
        for seat in range(3)
    )
    lines = (
        (scene, line, texts[(scene * LINES_A_SCENE + line) % len(texts)])
        for scene in numbers
        for line in range(1, LINES_A_SCENE + 1)
    )
    with closing(sqlite3.connect(game.database)) as connection, connection:
        connection.executemany(
            f"""INSERT INTO scenes_scene (id, title, room_id, room_name, status, shared, started, own_room, is_open,
            owner, pace, summary, warning, plot, tags, last_line, size, revision, touched, reminded)
            VALUES (?1, 'A title', 0, 'A place', 'ended', ?1 % 3 = 0, datetime(), 1, 0,
            0, 'live', 'A summary.', '', '', '[]', {LINES_A_SCENE}, 0, 0, 0, 0)""",
            ((scene,) for scene in numbers),
        )
        connection.executemany(
            f"""INSERT INTO scenes_participant (scene_id, character_id, name, member, read_to, read_also, posed)
            VALUES (?, ?, 'Someone', 1, {LINES_A_SCENE}, '[]', 0)""",
            cast,
        )
        connection.executemany(
            """INSERT INTO scenes_line (scene_id, number, kind, author, author_id, text, source, edited, time)
            VALUES (?1, ?2, 'pose', 'Someone', 9000, ?3, ?3, 0, datetime())""",
            lines,
        )


async def costs(game: Skirmush, fetch: Callable[[str], Awaitable[bytes]]) -> Measures:
    """In a new scene of a page's length."""
    owner = await game.player(OWNER)
    number = (await owner.ask("+scene/new Rooftop", r"^This is scene (\d+)"))[1]
    pose = partial(owner.ask, f":{_POSE}", f"^{OWNER} leans")
    for _ in range(_POSES_A_PAGE):
        await pose()
    deeds: dict[str, Callable[[], Awaitable[object]]] = {
        "a scene's page": partial(fetch, f"/scenes/{number}/?page=1"),
        "a pose": pose,
        "+scenes": partial(owner.ask, "+scenes", r"^Type \+scene"),
        "/scenes/": partial(fetch, "/scenes/"),
    }
    measures = await cpu_each(game, deeds)
    await owner.ask("+scene/stop", "stops scene")
    return measures


async def searching(game: Skirmush, word: str) -> Measures:
    """How long it takes, and the longest that a bystander waits for a line meanwhile, in milliseconds."""
    owner, bystander = await game.player(OWNER), await game.player(names_in(0)[0])
    await game.rest()
    began, longest = time.perf_counter(), 0.0
    search = asyncio.ensure_future(owner.ask(f"+scene/search {word}", "Scenes found"))
    while not search.done():
        sent = time.perf_counter()
        await bystander.ask("think Still here.", "^Still here")
        longest = max(longest, time.perf_counter() - sent)
        await asyncio.sleep(0.002)
    await search
    return {"search": 1000 * (time.perf_counter() - began), "bystander": 1000 * longest}
