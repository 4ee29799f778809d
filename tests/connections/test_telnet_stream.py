"""Reading a telnet client's bytes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from server.portal.telnet_stream import TelnetStream, decode


def events(*chunks):
    stream = TelnetStream()
    return [event for chunk in chunks for event in stream.feed(chunk) if event[0] != "signal"]


@pytest.mark.parametrize("end", [b"\r", b"\n", b"\r\n", b"\r\0", b"\n\r"])
def test_a_line_ends_at_once_with_any_line_end(end):
    assert events(b"a" + end, end, b"b" + end) == [("line", b"a"), ("line", b""), ("line", b"b")]


@given(st.data())
def test_it_does_not_matter_where_the_bytes_are_cut(data):
    sent = b"a\xff\xfd\xc9b\r\n\xff\xfa\x1f\x00\xff\xff\x00\x18\xff\xf0c\xffd\xff\xff\xff\xf1\r\n\xff\r\n"
    cuts = sorted(data.draw(st.sets(st.integers(1, len(sent) - 1))))
    assert events(*(sent[start:stop] for start, stop in zip([0, *cuts], [*cuts, None], strict=True))) == [
        ("option", b"\xfd\xc9"),
        ("line", b"ab"),
        ("subnegotiation", b"\x1f\x00\xff\x00\x18"),
        ("line", b"cd\xff"),
        ("line", b""),
    ]


@given(st.lists(st.sampled_from([b"\xff", b"\xfa", b"\xf0", b"\xfb", b"\r", b"x"])))
def test_no_garbage_wedges_the_stream_for_good(garbage):
    assert events(*garbage, b"x" * 9000, b"\r\nlook\r\n")[-1] == ("line", b"look")


def test_an_endless_line_is_reported_and_none_of_it_runs():
    assert events(b"x" * 90_000, b"tail\r\nlook\r\n") == [("overflow", b""), ("line", b"look")]


def test_backspace_erases_for_a_client_that_sends_each_key():
    assert events(b"a", "é".encode(), b"\x08", b"x", b"\x7f", b"b", b"\r\n") == [("line", b"ab")]


@pytest.mark.parametrize(
    ("line", "decoded"),
    [
        ("café 日本".encode(), ("café 日本", False)),
        (b"caf\xe9", ("café", True)),
        (b"\x93hi\x94 \x80\x81", ("“hi” €", True)),
        (b"Ha\xff", ("Haÿ", False)),
        (b"caf\xc3\xa9\xff", ("café", False)),
    ],
)
def test_encodings(line, decoded):
    assert decode(line) == decoded
