"""The benchmark reads the game's own words and tables, so a change to those must not leave it behind."""

import asyncio

import pytest

from tools.bench import hogging, loads, records, scratch
from tools.bench.games import QUICK_HASH, Skirmush


@pytest.mark.live
@pytest.mark.sqlite
def test_the_benchmark_can_play_this_game(tmp_path):
    game = Skirmush(tmp_path, scratch.free_ports(), rooms=2)
    game.scratch.home.local_settings.write_text(QUICK_HASH)

    async def one_command(hog):
        yield "+who", "+who", "players connected"

    async def play():
        await loads.whole_fight(game, attacks=5)
        async with loads.fighting(game, [0], gmcp=True, asked=True, effects=True):
            pass
        assert set(await hogging.waits(game, one_command)) == {"+who"}
        game.hang_up()

    with game.scratch:
        game.build()
        game.start()
        asyncio.run(play())
    assert [len(records.attacks(game.database, fight)) for fight in (1, 2)] == [5, 10]
