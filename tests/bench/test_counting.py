"""The benchmark must count only work that was done."""

import asyncio
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tools.bench import bouts, records, scratch
from tools.bench.bouts import SkirmushBout, StockBout
from tools.bench.telnet import Client, Failed

HIT = "Ann punches Bob: 9 against Bob's Dodge 8. Hit for 4 bash."
TURN = "[Combat] Bob: Your turn: 1 free attack."


def client(name=""):
    made = Client(name)
    made.connection_made(Mock())
    return made


def attacked(monkeypatch, ann_reads, bob_reads, kind=SkirmushBout):
    """A fight in which Ann has attacked once."""
    monkeypatch.setattr(bouts, "PATIENCE", 0)
    ann, bob = client("Ann"), client("Bob")

    def answer(typed):
        assert typed == b"attack Bob\r\n"
        for reader, lines in ((ann, ann_reads), (bob, bob_reads)):
            reader.data_received("".join(f"{line}\r\n" for line in lines).encode())

    ann._transport.write = answer
    fight = kind(SimpleNamespace(label="The game", database=None), [ann, bob])
    fight.listen(ann)
    asyncio.run(fight.attack())
    return fight


def test_an_attack_counts_when_all_have_read_it(monkeypatch):
    assert attacked(monkeypatch, [f"[Combat] {HIT}"], [f"[Combat] {HIT}", TURN]).told == [HIT]
    miss = "Ann's attack misses Bob!"
    assert attacked(monkeypatch, [miss], [miss, "It's your turn!"], StockBout).told == [miss]


@pytest.mark.parametrize(
    ("ann_reads", "bob_reads"),
    [
        ([], [HIT]),
        ([HIT, HIT], [HIT]),
        ([HIT], [HIT.replace("4", "5")]),
        [["Ann punches Bob: 9, undefended. Hit for 4 bash."]] * 2,
        [["Bob punches Ann: 9 against Ann's Dodge 8. Hit for 4 bash."]] * 2,
    ],
    ids=["one untold", "told twice", "told differently", "no defense", "another attack"],
)
def test_any_other_attack_fails_the_run(monkeypatch, ann_reads, bob_reads):
    marked = [[f"[Combat] {line}" for line in lines] for lines in (ann_reads, bob_reads)]
    with pytest.raises(Failed):
        attacked(monkeypatch, marked[0], [*marked[1], TURN])


def test_an_attack_that_was_told_must_be_in_the_journal(monkeypatch):
    fight = attacked(monkeypatch, [f"[Combat] {HIT}"], [f"[Combat] {HIT}", TURN])
    monkeypatch.setattr(records, "attacks", lambda database, number: [])
    with pytest.raises(Failed, match="journal"):
        fight.check()


@pytest.mark.parametrize("size", [1, 2, 3, 7, 200])
def test_the_client_reads_a_stream_however_it_is_cut(size):
    stream = b"\xff\xfb\xc9\xff\xfd\x18\x1b[1mOne\x1b[0m\r\nT\xff\xf1wo\r\n\xff\xfa\xc9Char.Vitals {}\xff\xf0Three\r\nF"
    reader = client()
    for start in range(0, len(stream), size):
        reader.data_received(stream[start : start + size])
    assert list(reader.unread) == ["One", "Two", "Three"]
    assert reader.newest == {b"Char.Vitals": b"{}"}
    assert [call.args[0] for call in reader._transport.write.call_args_list] == [b"\xff\xfe\xc9", b"\xff\xfc\x18"]


def test_a_scratch_game_is_kept_from_the_real_one(monkeypatch):
    for name in ("DATABASE_URL", "SKIRMUSH_HOME", "SKIRMUSH_PUBLIC"):
        monkeypatch.setenv(name, "the real one")
    assert "the real one" not in scratch.own_environment().values()
