"""Reading a telnet client's bytes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from server.portal.charsets import chosen, decode, erased
from server.portal.telnet_stream import TelnetStream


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


@pytest.mark.parametrize(
    "chunks",
    [
        (b"a", "é".encode(), b"\x08", b"x", b"\x7f", b"c", b"\r\n"),
        (b"ab\x08c\r\n",),
        (b"\x08a" + "日本".encode() + b"\x7f\x08c\r\n",),
        (b"ab\xff\xf7c\r\n",),
        (b"oops\xff\xf8ac\r\n",),
    ],
)
def test_erasing_works_wherever_it_comes_in_a_packet(chunks):
    assert [erased(decode(line)) for _, line in events(*chunks)] == ["ac"]


@pytest.mark.parametrize("command", range(236, 250))
def test_no_command_is_read_as_a_letter(command):
    assert events(b"\xff" + bytes([command]) + b"ok\r\n")[0][1].lstrip(b"\b") == b"ok"


@pytest.mark.parametrize("size", [b"\0P\0\xff", b"\0\xff\0\x18", b"\0\xff\0\xff", b"\1\0\xff\0", b"\0P\0\xf0"])
@pytest.mark.parametrize("doubled", [True, False])
def test_a_window_of_255_is_read_whether_or_not_that_byte_is_doubled(size, doubled):
    sent = b"\xff\xfa\x1f" + (size.replace(b"\xff", b"\xff\xff") if doubled else size) + b"\xff\xf0look\r\n"
    expected = [("subnegotiation", b"\x1f" + size), ("line", b"look")]
    assert events(sent) == events(*(bytes([byte]) for byte in sent)) == expected


@pytest.mark.parametrize(
    ("line", "encoding", "text"),
    [
        ("café 日本".encode(), "utf-8", "café 日本"),
        (b"caf\xe9", "utf-8", "café"),
        (b"\x93hi\x94 \x80\x81", "utf-8", "“hi” €"),
        (b"Ha\xff", "utf-8", "Haÿ"),
        ("café 日本".encode() + b"\x92", "utf-8", "café 日本’"),
        ("CAFÉ”".encode("cp1252"), "cp1252", "CAFÉ”"),
        ("Ã©".encode("latin-1"), "latin-1", "Ã©"),
        ("café".encode(), "ascii", "café"),
    ],
)
def test_a_line_is_read_in_the_agreed_encoding_and_a_stray_byte_spoils_only_itself(line, encoding, text):
    assert decode(line, encoding) == text


@pytest.mark.parametrize(
    ("offer", "choice"),
    [
        (b";ISO-8859-1;utf-8", (b"utf-8", "utf-8")),
        (b" US-ASCII Windows-1252", (b"Windows-1252", "cp1252")),
        (b"[TTABLE]\x01;ISO_8859-1", (b"ISO_8859-1", "latin-1")),
        (b";KOI8-R", None),
        (b"", None),
    ],
)
def test_the_best_charset_on_offer_is_chosen(offer, choice):
    assert chosen(offer) == choice
