"""Plays a small game on a real server, and stores its backup here with the facts that it must still show.

    python3.11 -m tests.stored.make NAME

It needs Python 3.11 with the requirements, since the oldest Evennia cannot open a later one's database. Once a
release is out, its game is never made again: a later format gets a game of its own, under a new name.
"""

import json
import os
import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from server.home import Home
from tests.stored.playing import answer, asked, facts, lasting_health, state
from tests.support.server import Server

KINDS = {
    "cinematic": ("finished", "paused", "defense"),
    "horizon": ("finished", "paused", "defense"),
    "horror": ("finished", "paused", "secret"),
    "immortals": ("finished", "paused", "defense", "secret"),
    "jiffy": ("finished", "paused", "defense", "secret"),
}
"""All that each ruleset has: two take no secret orders, and one asks for no defense."""
FEWEST_MOVES, MOST_MOVES = 8, 200
# However many years later the game is opened, nothing has timed out or healed.
SETTINGS = """\
name = "The Stored Game"
day_hours = 1_000_000
defense_seconds = 1_000_000
dropped_seconds = 1_000_000
idle_hours = 1_000_000

[options.cinematic]
initiative = "each_round"
"""
OWN_TABLE = '[weapons."boat hook"]\nbase = "3 x Str"\ntype = "bash"\n'


def is_hurt(player):
    current, most = facts(player)["health"]
    return current < most


def is_defending(players):
    return any(state(player)["prompt"]["kind"] in ("defend", "react") for player in asked(players))


REACHED = {
    "finished": lambda players: any(map(is_hurt, players)),
    "paused": lambda players: any(map(is_hurt, players)),
    "defense": is_defending,
    "secret": lambda players: len(asked(players)) == 2 and not is_defending(players),
}


def play_until(kind, players, wizard, random):
    for move in range(MOST_MOVES):
        if state(wizard)["decided"]:
            wizard.type("+combat/undo")
            wizard.type("+heal *=all/second wind")
        elif move >= FEWEST_MOVES and REACHED[kind](players):
            return
        elif waiting := asked(players):
            answer(waiting[0], random)
    sys.exit(f"The fight never came to be {kind}:\n{wizard.transcript[-3000:]}")


def fight(server, wizard, ruleset, kind, random):
    room, names = f"{ruleset}-{kind}", [f"{name}-{ruleset[:5]}-{kind[:3]}" for name in ("Ann", "Bob")]
    players = [server.create(name) for name in names]
    wizard.type(f"@dig/tel {room}")
    for name in names:
        wizard.type(f"@tel {name}=here")
    if ruleset == "cinematic":
        assert "boat hook" in players[0].type("+wield boat hook")
    wizard.type(f"+combat/start {ruleset}")
    for player in players:
        player.type("+combat/join")
        if kind == "defense":
            player.type("+defense ask")
    # A ruling, a hidden NPC, an effect and a step that was taken back, so that those forms are stored too.
    wizard.type(f"+combat/add/hidden {state(wizard)['templates'][0]}=Lurker")
    wizard.type(f"+combat/mod {names[1]}=-1/smoke")
    assert "Soaked" in wizard.type(f"+effect {names[0]}=Soaked/rolls -1/99 rounds")
    answer(asked(players)[0], random)
    wizard.type("+combat/undo")
    play_until(kind, players, wizard, random)
    while kind == "secret" and len(asked(players)) == 2:
        answer(players[0], random)
    stored = {"kind": kind, "room": room, "players": dict(zip(names, map(facts, players), strict=True))}
    if kind in ("finished", "paused"):
        wizard.type("+combat/stop" if kind == "finished" else "+combat/pause")
        assert state(wizard)["status"] != "active", wizard.transcript[-1000:]
    if kind == "finished":
        stored["wounds"] = {name: lasting_health(player, ruleset) for name, player in zip(names, players, strict=True)}
    print(f"{room}: {state(wizard)['step']} steps")
    for player in players:
        player.close()
    return stored | {"step": state(wizard)["step"]}


def everyday_life(server, wizard):
    """Give, for each line that Cyd can type, some of what its answer holds."""
    cyd = server.create("Cyd")
    for line in (
        "@desc me=A ferryman with ink on his cuffs.",
        "+sheet/set dex=1",
        "+wield boat hook",
        "+npc/create Mordant=vampire",
        "+scene/start A Quiet Crossing",
        ":leans on his boat hook at the café.",
        "+scene/stop",
        "+bbpost 2/Crossings=The ferry runs at dusk.",
        "+request Oars=May I have a second pair?",
        "+finger/set Motto=No credit.",
        "+scene/new Below Decks",
        ":counts the fares.",
        "+scene/return",
    ):
        cyd.type(line)
    wizard.type("+damage Cyd=5/bash/fell off the ferry")
    wizard.type("@mail Cyd=Fares/They go up at midsummer.")
    wizard.type("+bbreply 2/1=And at dawn.")
    wizard.type("+job/reply 1=One pair is plenty.")
    wizard.type("+xp/award Cyd=7/a hard winter")
    wizard.type("+event/create Regatta=friday 8pm/Bring a boat.")
    expected = {
        "+bbread 2/1": "And at dawn.",
        "+myjob 1": "One pair is plenty.",
        "+xp": "a hard winter",
        "+event 1": "Bring a boat.",
        "+finger Cyd": "No credit.",
        "+scene/log 2": "Cyd counts the fares.",
        "look me": "ink on his cuffs",
        "+gear": "boat hook",
        "news weapons": "boat hook",
        "news ferry": "No credit.",
        "+npc/list": "Mordant",
        "+scene/log 1": "Cyd leans on his boat hook at the café.",
        "+ledger": "fell off the ferry",
        "@mail 1": "They go up at midsummer.",
    }
    for line, text in expected.items():
        assert text.lower() in (said := cyd.type(line)).lower(), said
    return {"answers": expected, "health": lasting_health(cyd, "cinematic")}


def make(name, folder):
    home, target = Home(folder), Path(__file__).with_name(f"{name}.zip")
    (home.tables / "cinematic").mkdir(parents=True)
    (home.tables / "cinematic/ferry.toml").write_text(OWN_TABLE)
    home.news.mkdir()
    (home.news / "ferry.txt").write_text("No credit.\n")
    with closing(Server(folder, toml=SETTINGS)) as server:
        wizard, random = server.start().wizard(), Random(1)
        stored = {"cyd": everyday_life(server, wizard), "fights": []}
        for ruleset, kinds in KINDS.items():
            stored["fights"] += [fight(server, wizard, ruleset, kind, random) for kind in kinds]
        server.stop()
        assert "Traceback" not in server.log(), server.log()
        shutil.rmtree(home.logs)
        for private in (home.key_file, home.launch_file):
            private.unlink()
        server.run("backup", target)
    target.chmod(0o644)
    target.with_suffix(".json").write_text(json.dumps(stored, indent=1, ensure_ascii=False) + "\n")
    print(f"Wrote {target}, of {target.stat().st_size:,} bytes.")


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.version_info[:2] != (3, 11):
        sys.exit(__doc__)
    os.environ.pop("DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as scratch:
        make(sys.argv[1], Path(scratch))
