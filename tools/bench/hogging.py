"""One player's heaviest commands, at the stated limits, while a bystander in another room goes on typing."""

import asyncio
import sys
import time
from asyncio.subprocess import PIPE
from collections.abc import AsyncIterator, Callable
from functools import partial
from itertools import cycle

from server.portal.inbox import LONGEST_LINE
from tools.bench import bystander
from tools.bench.games import ROOM_SIZE, Skirmush, names_in, room_name
from tools.bench.telnet import Client
from world.engine.effects import MOST_EFFECTS
from world.engine.roster import MOST_FIGHTERS

Setting = Callable[["Hog"], AsyncIterator[tuple[str, str, str]]]
"""It prepares, and yields what to measure: a name, the line, and a pattern that the answer must hold."""

TEXTS = {
    "prose": "The rain had not let up since dusk, and nobody in the bar had asked it to. ",
    "art": "|  /\\_/\\  |  ( o.{} )  |%r",
    "boxes": "%xr  ─────────{}",
    "line breaks": "a%r",
    "colors": "%xra%x33b",
}
FOES = {"cinematic": "thug", "jiffy": "thug", "horror": "cultist", "horizon": "skeleton", "immortals": "thug"}
_HOG_ROOM = 1
_SETTLING_SECONDS = 0.5
_PLAYING_ITSELF, _PLAYING_SECONDS = "+combat/auto all", 12
_MOST_LETTERS, LONGEST_POST = 200, 16_000
_PATIENCE = 300
_numbers = cycle(range(99_991))


def filled(start: str, text: str, longest: int = LONGEST_LINE) -> str:
    """Where the text has a place for one, each repeat has a number of its own, so that no cache helps."""
    return (start + "".join(text.format(next(_numbers)) for _ in range(longest // 2)))[:longest]


class Hog:
    def __init__(self, game: Skirmush, clients: list[Client]) -> None:
        self.game, self.clients, self.own = game, clients, clients[0]

    async def type(self, *lines: str, wanted: str = "", by: Client | None = None) -> None:
        """Until all have run, and all that they sent has come."""
        client = by or self.own
        for line in lines:
            if len(lines) > 1:
                await self.renew_allowance()
            client.unread.clear()
            client.send(line)
            client.send("think Done with that.")
            await client.watch_for(wanted, "^Done with that", _PATIENCE)

    async def renew_allowance(self) -> None:
        """At the rate at which one player may store, filling the longest logs and mailboxes would take hours."""
        await self.game.order(f"@py self.search('{self.own.name}', global_search=True).ndb.allowance = None")

    async def gather(self, rooms: int) -> None:
        """The players of some more rooms join the hog's."""
        await self.game.order(*(f"@tel/quiet {name}={room_name(_HOG_ROOM)}" for name, _ in self._guests(rooms)))

    async def disperse(self, rooms: int) -> None:
        await self.game.order(*(f"@tel/quiet {name}={room_name(room)}" for name, room in self._guests(rooms)))

    def _guests(self, rooms: int) -> list[tuple[str, int]]:
        return [(name, room) for room in range(_HOG_ROOM + 1, _HOG_ROOM + 1 + rooms) for name in names_in(room)]


async def scenes(hog: Hog) -> AsyncIterator[tuple[str, str, str]]:
    for kind, text in TEXTS.items():
        await hog.type(f"+scene/start {kind}", *[filled(":", text)] * 9)
        yield f"+scene/export, {kind}", "+scene/export =markdown", "^# "
        await hog.type(*[filled(":", text)] * 191)
        yield f"+recap 200, {kind}", "+recap 200", "There is more"
        yield f"+scene/log, {kind}", "+scene/log", "There is more"
        yield f"+pose/replace, {kind}", filled("+pose/replace x", text), "Corrected by"
        yield f"+report/scene, {kind}", f"+report/scene /1-200={time.time()}", "Your report"
        await hog.type("+scene/stop", "+recap/clear")


async def speech(hog: Hog) -> AsyncIterator[tuple[str, str, str]]:
    await hog.gather(9)
    await hog.type("+encoding latin-1", by=hog.clients[1])
    for kind, text in TEXTS.items():
        yield f"say to 100, {kind}", filled("say ", text), "^You say"
    yield "look, 100 here", "look", "^Here"
    await hog.disperse(9)
    twenty = " ".join(names_in(2) + names_in(3))
    yield "page 20", filled(f"page {twenty}=", TEXTS["colors"]), "^You paged"
    await hog.type(filled("@desc me=", TEXTS["boxes"]))
    yield "look at a long description", "look me", "───"
    for client in hog.game.clients.values():
        if client.name != names_in(0)[0]:
            await hog.type("@channel/on Public", by=client)
    await hog.type(*[filled("pub ", TEXTS["colors"], 4000)] * 50)
    yield "channel line to all", filled("pub ", TEXTS["colors"], 4000), "<Public>"
    yield "channel recall", "pub last 50", "<Public>"


async def people(hog: Hog) -> AsyncIterator[tuple[str, str, str]]:
    twenty = [hog.own.name, *names_in(2), *names_in(3)][:20]
    letter = filled(f"@mail {' '.join(twenty)}=Long/", TEXTS["boxes"])
    await hog.type(*[letter] * (_MOST_LETTERS - 1))
    yield "@mail to 20", letter, "is sent"
    yield "@mail, 200 letters", "@mail", "^. +200 "
    yield "@mail 200", "@mail 200", "To answer"
    delete = "@mail/delete " + " ".join(map(str, range(1, _MOST_LETTERS + 1)))
    yield "@mail/delete, 200", delete, "^Deleted"
    for name in twenty[1:]:
        await hog.type(delete, by=await hog.game.player(name))
    await hog.type(*(filled(f"+finger/set Field {number}=", "é─ ", 2000) for number in range(20)))
    yield "+finger, 20 fields", "+finger", "Field 19"
    yield "+who", "+who", "players connected"
    yield "+where", "+where", r"\+meet"
    yield "@channel/who", "@channel/who Public", "^On Public"
    yield "a mistyped name", "page Pat0O0O=hi", "no player"
    yield "+help", "+help", "category"
    yield "news", "news combat maneuvers", "Punch"
    yield "+roll", "+roll 100d1000", "rolls"


async def fight(key: str, hog: Hog) -> AsyncIterator[tuple[str, str, str]]:
    """The hog referees nine players and two teams of NPCs that fill the fight. All ten take GMCP."""
    for client in hog.clients:
        client.take_gmcp(True)
    await hog.type(f"+combat/start {key} mock")
    for client in hog.clients[1:]:
        await hog.type("+combat/join Us", by=client)
    half = (MOST_FIGHTERS - ROOM_SIZE) // 2
    await hog.type(f"+combat/add {half + 1} {FOES[key]}=Red")
    yield "+combat/add", f"+combat/add {half} {FOES[key]}=Blue", "adds"
    yield "+combat", "+combat", "Blue95"
    yield "+combat/mod, 190 names", f"+combat/mod {' '.join(f'red{n} blue{n}' for n in range(1, 96))}=-1/smoke", "gives"
    yield "+damage all", "+damage *=1", "deals"
    await hog.type(*(f"+effect *=Hex{n}/hurts 1d2 fire/heals 2/rolls -1/9 rounds" for n in range(MOST_EFFECTS - 2)))
    yield "+effect all", "+effect *=Last/attack +1", "gives"
    yield "+test all", "+test *=0 vs 6/fail 1 fire/half/effect Singed", "calls on"
    yield "+effect, the list", "+effect", "Blue95"
    yield "+combat/mark", "+combat/mark Hall=-99 to 99/cover", "marks"
    yield "+odds", "+odds Red1 vs Blue95", "Odds for|would give"
    yield "+combat/simulate", "+combat/simulate 1", "Simulating"
    yield "+combat/as Red*", f"+combat/as Red*=attack Blue1{'/times 4' * (key == 'immortals')}", "each in turn"
    yield "+combat/skip", "+combat/skip", "skips"
    yield _PLAYING_ITSELF, "+combat/auto all", "automatic"
    await hog.type("+combat/auto all=off")
    yield "+combat/log", "+combat/log", "replay"
    yield "+combat/why", "+combat/why", "step"
    yield "+combat/undo", "+combat/undo 3", "takes back"
    yield "+combat/stop", "+combat/stop", "ends fight"
    for client in hog.clients:
        client.take_gmcp(False)


async def all_players(hog: Hog) -> AsyncIterator[tuple[str, str, str]]:
    """The hog referees a real fight of 199 players, who all take GMCP."""
    rooms = MOST_FIGHTERS // ROOM_SIZE
    players = [client for room in range(_HOG_ROOM, _HOG_ROOM + rooms) for client in await hog.game.room(room)]
    await hog.gather(rooms - 1)
    await hog.type("+combat/start")
    for client in players[1:]:
        await hog.type("+combat/join", by=client)
    for client in players:
        client.take_gmcp(True)
    yield "+damage all", "+damage *=1", "deals"
    yield "+combat/skip", "+combat/skip", "skips"
    yield "+heal all", "+heal *=1", "heals"
    yield "+combat/stop", "+combat/stop", "ends fight"
    yield "+combat/reopen", "+combat/reopen", "reopens"
    for client in players:
        client.take_gmcp(False)
    await hog.type("+combat/stop")
    await hog.disperse(rooms - 1)


async def boards(hog: Hog) -> AsyncIterator[tuple[str, str, str]]:
    yield "+bbpost", filled("+bbpost General/News=", TEXTS["prose"], LONGEST_POST), "That is post"
    await hog.type(*(filled(f"+bbreply 2/1={n}", TEXTS["prose"], LONGEST_POST) for n in range(5)))
    yield "+bbread", "+bbread 2/1", "next unread"
    yield "+bbsearch", "+bbsearch rain dusk", "to read one"
    yield "+event/create", f"+event/create Ball {next(_numbers)}=tomorrow 8pm/Masks", "That is event"


SETTINGS: dict[str, Setting] = {
    "scenes of the longest poses": scenes,
    "the longest lines, 500 connected": speech,
    "mail and lists, 500 connected": people,
    "boards and events, 500 connected": boards,
    **{f"a {key} fight of 200": partial(fight, key) for key in FOES},
    "a fight of 199 players with GMCP": all_players,
}


async def waits(game: Skirmush, setting: Setting) -> dict[str, float]:
    """The bystander's longest for each command, in milliseconds, from the hog's line until a while after its answer."""
    hog, found = Hog(game, await game.room(_HOG_ROOM)), {}
    command = (sys.executable, "-m", bystander.__name__, str(game.port), names_in(0)[0])
    watcher = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, env=game.scratch.variables)
    assert watcher.stdin
    assert watcher.stdout
    try:
        async for name, line, wanted in setting(hog):
            await hog.renew_allowance()
            await game.rest()
            watcher.stdin.write(b"start\n")
            await watcher.stdout.readline()
            await hog.type(line, wanted=wanted)
            await asyncio.sleep(_PLAYING_SECONDS if name == _PLAYING_ITSELF else _SETTLING_SECONDS)
            watcher.stdin.write(b"stop\n")
            found[name] = float(await watcher.stdout.readline())
    finally:
        watcher.stdin.close()
        await watcher.wait()
    return found
