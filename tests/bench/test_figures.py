import asyncio

import pytest

from tools.bench.cli import chosen, run
from tools.bench.figures import Figure, Target, interleaved, percentile, rounded
from world.core.errors import Refused


def words(figure):
    return [" ".join(line.split()) for line in figure.lines()]


def test_a_ratio_is_taken_run_by_run():
    figure = Figure("CPU", "ms", {"ours": [1, 4, 3], "peer": [10, 20, 60], "extra": [7, 8, 9]}, Target(0.2))
    assert words(figure) == [
        "CPU",
        "ours 3.00 ms (1.00 to 4.00)",
        "peer 20.0 ms (10.0 to 60.0)",
        "ratio 0.100 (0.0500 to 0.200) target 0.2 or less: met",
        "extra 8.00 ms (7.00 to 9.00)",
    ]


@pytest.mark.parametrize(
    ("target", "missed"),
    [
        (Target(5, at_least=True), ["ratio"]),
        (Target(4, at_least=True), []),
        (Target(3), ["ratio"]),
        (Target(50, sides=["ours"]), ["ours"]),
        (Target(80, sides=["ours"]), []),
    ],
)
def test_a_missed_target_is_named(target, missed):
    lines = words(Figure("Rate", "", {"ours": [80], "peer": [20]}, target))
    assert [line.split()[0] for line in lines if "MISSED" in line] == missed
    assert sum("target" in line for line in lines) == 1


def test_the_sides_take_turns_to_go_first():
    order = []

    def side(name):
        async def once():
            order.append(name)
            return {"place": len(order)}

        return once

    taken = asyncio.run(interleaved(3, {"a": side("a"), "b": side("b")}))
    assert "".join(order) == "abbaab"
    assert taken == {"place": {"a": [1, 4, 5], "b": [2, 3, 6]}}


def test_the_99th_percentile_leaves_out_only_one_in_a_hundred():
    assert percentile(range(200, 0, -1), 0.99) == 198
    assert percentile([3, 9, 5], 0.99) == 9


def test_figures_are_rounded_to_three_places():
    assert [rounded(value) for value in (0, 0.06349, 24.14, 4096.4)] == ["0", "0.0635", "24.1", "4,096"]


def test_scenarios_run_in_their_own_order():
    assert chosen("crowd, att") == ["attack", "crowd"]


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (["--only", "atack"], "attack"),
        (["--runs", "26"], "--runs"),
        (["--seconds", "0"], "--seconds"),
        (["--port", "80"], "--port"),
        (["--folder", __file__], "not a folder"),
    ],
)
def test_a_mistake_is_refused_before_anything_starts(argv, cause):
    with pytest.raises(Refused, match=cause):
        run(argv)
