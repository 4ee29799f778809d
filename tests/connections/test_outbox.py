"""A long answer goes to the portal a batch at a time, in order, and holds nobody else's up."""

from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from commands.paging import MORE
from server.sessions.outbox import MOST_SECONDS, MOST_WAITING, MOST_WEIGHT, Outbox
from tests.connections.wires import Wire

LONG = "x" * (MOST_WEIGHT // 2)


def texts(batch):
    return [(sessid, markup[:5]) for sessid, markup, _ in batch[0]]


def test_a_short_answer_passes_a_long_one_and_the_long_ones_line_ends_last():
    outbox = Outbox()
    for number in range(5):
        outbox.put(1, (1, f"{number}{LONG}", {}))
    outbox.finish_line(1)
    assert texts(outbox.take_fresh()) == [(1, "0xxxx"), (1, "1xxxx")]
    outbox.put(1, (1, "late", {}))
    outbox.put(2, (2, "short", {}))
    outbox.finish_line(2)
    assert outbox.take_fresh() == ([(2, "short", {})], [2])
    assert outbox.take_behind()[1] == []
    last = outbox.take_behind()
    assert (texts(last), last[1], outbox.is_behind) == ([(1, "4xxxx"), (1, "late")], [1], False)


def test_whoever_has_just_typed_goes_ahead_of_a_crowd_with_all_that_they_are_owed():
    outbox = Outbox()
    for sessid in range(1, 50):
        outbox.put(sessid, (sessid, LONG, {}))
    outbox.take_fresh()
    outbox.put(49, (49, "reply", {}))
    outbox.put_first(49)
    assert texts(outbox.take_fresh()) == [(49, "xxxxx"), (49, "reply")]


def test_a_flood_waits_for_its_listeners_and_other_lines_do_not():
    outbox, ended = Outbox(), []
    outbox.put(2, iter([(2, LONG, {})] * 100))
    outbox.take_fresh()
    for speaker, listener in [(1, 2)] * MOST_WAITING + [(3, 3)]:
        outbox.start_line()
        outbox.put(listener, (listener, "pose", {}))
        outbox.finish_line(speaker)
        ended += outbox.take_fresh()[1]
    assert ended == [1] * (MOST_WAITING - 1) + [3]
    assert outbox.take_all()[1] == [1]


def test_pieces_are_made_only_while_there_is_time():
    made = count()
    outbox = Outbox(clock=count(step=MOST_SECONDS / 2.5).__next__)
    outbox.put(1, (None for _ in range(100) if next(made) >= 0))
    outbox.take_fresh()
    assert (next(made), outbox.is_behind) == (3, True)


def test_a_goodbye_takes_all_of_one_connections_output_and_nobody_elses():
    outbox = Outbox()
    for sessid in (1, 2):
        outbox.put(sessid, iter([(sessid, LONG, {}), None] * 5))
    assert texts(outbox.take_all(2)) == [(2, "xxxxx")] * 5
    assert texts(outbox.take_all()) == [(1, "xxxxx")] * 5


@given(st.lists(st.tuples(st.integers(1, 3), st.sampled_from(["short", "long", "pieces", "fresh", "behind"]))))
def test_nothing_is_lost_or_out_of_order(deeds):
    outbox, numbers, put, taken = Outbox(), count(), [], []
    for sessid, deed in deeds:
        if deed in ("fresh", "behind"):
            taken += getattr(outbox, f"take_{deed}")()[0]
            continue
        outputs = [
            (sessid, f"{next(numbers)}{LONG * (deed != 'short')}", {}) for _ in range(1 + 2 * (deed == "pieces"))
        ]
        outbox.put(sessid, iter(outputs) if deed == "pieces" else outputs[0])
        put += outputs
    taken += outbox.take_fresh()[0]
    while outbox.is_behind:
        taken += outbox.take_behind()[0]
    assert sorted(taken, key=lambda output: output[0]) == sorted(put, key=lambda output: output[0])


def test_a_long_recap_comes_whole_and_in_order_a_page_at_a_time(server):
    wire = Wire(server).create("Chronicler")
    wire.type("cemetery", "+scene/start Long")
    for number in range(60):
        wire.type(f":<{number}> {'%xra' * 4000} {'b' * 3900}")
    pages = [wire.type("+recap 60").decode()]
    while MORE in pages[-1]:
        pages.append(wire.type("+more").decode())
    assert len(pages) == 3
    assert [line.split(">")[0] for line in "".join(pages).split("Chronicler <")[1:]] == list(map(str, range(60)))
    assert "End of recap" in pages[-1]
    assert b"There is no more" in wire.type("+more")
    wire.send("+scene/log", "+scene/stop", "QUIT")
    assert wire.rest().count(b"Chronicler <") == 25
