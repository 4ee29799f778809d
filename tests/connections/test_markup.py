"""A player's text stays text, on its way to every kind of client."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from server.portal.output import Terminal, for_browser, for_telnet
from world.present.markup import TRACKER_MARK, clean, escape, guard, link, plain, prose

PLAIN = Terminal(color=False, xterm256=False, mxp=False, encoding="utf-8")
COLOR = PLAIN._replace(color=True)
MXP = PLAIN._replace(mxp=True)
PIECES = [*'|/-_>~[]{}\\$<&"rn5=#é ', "|lc", "|lt", "|le", "|lu", "{{", "$random(1,9)", "|[500", "&lt;"]
awkward = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@given(awkward, awkward)
def test_escaped_text_reaches_every_client_as_typed(first, second):
    markup, typed = f"|r{escape(first)}|n{escape(second)}", first + second
    assert plain(markup) == typed
    assert for_telnet(markup, PLAIN) == typed.encode() + b"\r\n"
    assert re.sub(rb"\x1b\[\d+m", b"", for_telnet(markup, COLOR)) == typed.encode() + b"\r\n"
    for sent in (for_telnet(markup, MXP).decode().removesuffix("\r\n"), for_browser(markup, False)):
        assert "<" not in sent
        assert html.unescape(sent) == typed


@given(awkward)
def test_prose_without_percent_signs_is_as_typed(typed):
    assert plain("Ann " + prose(typed)) == "Ann " + typed


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("one%rtwo%Tthree%bfour", "one\ntwo\tthree four"),
        ("100%% or 100% or %%r or 5%", "100% or 100% or %r or 5%"),
        ("%xrred%cn %x<#ff8800>amber %xq", "red amber %xq"),
        ("a\x1b[31mb\x07\r\x9b\u202ec", "a[31mbc"),
        ("|%xrr", "|r"),
    ],
)
def test_percent_codes(typed, shown):
    assert plain(prose(typed)) == shown


def test_a_color_in_prose_ends_with_it():
    assert for_telnet(prose("%xh%xr%xBhot") + " cold", COLOR) == b"\x1b[1m\x1b[31m\x1b[44mhot\x1b[0m cold\r\n"


@pytest.mark.parametrize(
    "forged",
    [
        TRACKER_MARK,
        "[combat]",
        "%b%t[ Combat ]",
        "%xc[Com%xnbat]",
        "[Соmbаt]",
        "［Ｃｏｍｂａｔ］",
        "\u200b[Com\u200dbat]",
        "\u2800[C0rnbat]",
        "⟦Combat⟧",
        "\ufffc[Combat]",
    ],
)
def test_no_line_of_prose_starts_like_the_tracker(forged):
    assert plain(prose(f"{forged} Bob falls.")).startswith("> ")
    assert plain("Ann " + prose(f"nods.%r{forged} Bob falls.")).split("\n")[1].startswith("> ")


@pytest.mark.parametrize("padding", [" " * 70, "%t", "%b%xn" * 70, "\u2800\u200b" * 70 + " ", "%r" + "%b" * 78])
def test_padding_cannot_push_the_mark_to_where_a_window_wraps(padding):
    assert plain(prose(f"Ann nods.{padding}%xh%xc[Combat] Bob falls.")) == "Ann nods.\n> [Combat] Bob falls."
    assert plain(prose(f"a{padding}[b]")) == "a" + plain(prose(padding)) + "[b]"


def test_the_mark_is_left_alone_where_it_could_fool_nobody():
    assert plain("Ann reads " + prose("[Combat] aloud")) == "Ann reads [Combat] aloud"
    for line in ("Combat begins.", "[Comet] is a horse.", "«Привет» said she."):
        assert plain(prose(line)) == line
    assert plain(guard(prose("[Combat]"))) == "> [Combat]"


def test_links():
    markup = link("attack A<b>", "|whit|n") + " or " + link("attack a|b", "miss")
    assert for_telnet(markup, PLAIN) == b"hit or miss\r\n"
    assert for_telnet(markup, MXP) == b'\x1b[4z<SEND HREF="attack A&lt;b&gt;">hit\x1b[4z</SEND> or miss\r\n'
    assert for_browser(markup, True) == (
        '<button type="button" data-command="attack A&lt;b&gt;">'
        '<span class="bold fg-white">hit</span></button>'
        ' or <button type="button" data-command="attack a|b">miss</button>'
    )


@pytest.mark.parametrize("name", ["a]]b", "Crypt [C]", "a[[b", 'a"b', "a\\", "&text;", "a;b"])
def test_no_link_holds_text_that_could_end_a_clients_quoting(name):
    assert for_telnet(link(f"attack {name}", "hit"), MXP) == b"hit\r\n"
    assert for_telnet(f"|luhttps://example.org/{name}|ltsite|le", MXP) == b"site\r\n"
    assert f'data-command="attack {html.escape(name)}"' in for_browser(link(f"attack {name}", "hit"), False)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("https://example.org/M%C3%BCnchen", "https://example.org/M%C3%BCnchen"),
        ("(see HTTP://a.org/%cb%cc%b0%c200?q=%20)", "(see HTTP://a.org/%cb%cc%b0%c200?q=%20)"),
        ("www.example.org/%BF", "www.example.org/%BF"),
        ("https://a.org/%C3%A9%rNext%bed", "https://a.org/%C3%A9\nNext ed"),
        ("%xrhttps://a.org/%BC%xn and%bad", "https://a.org/%BC and ad"),
        ("https://a.org/100%%BC", "https://a.org/100%BC"),
    ],
)
def test_a_web_address_keeps_its_percent_signs_and_other_codes_work(typed, shown):
    assert plain(prose(typed)) == shown


@pytest.mark.parametrize("number", [16, 33, 200, 231, 232, 255])
def test_a_numbered_color_is_that_one_of_xterms(number):
    rich = COLOR._replace(xterm256=True)
    assert for_telnet(prose(f"%x{number}a"), rich) == for_telnet(prose(f"%c{number}a"), rich)
    assert for_telnet(prose(f"%x{number}a"), rich) == b"\x1b[38;5;%dma\x1b[0m\r\n" % number
    assert for_telnet(prose(f"%X{number}a"), rich) == b"\x1b[48;5;%dma\x1b[0m\r\n" % number


def test_the_first_sixteen_colors_are_the_plain_ones_and_a_number_past_255_is_text():
    assert for_telnet(prose("%x1a"), COLOR).endswith(b"\x1b[31ma\x1b[0m\r\n")
    assert plain(prose("%x256 %x1000 %x33[Combat]")) == "%x256 %x1000 [Combat]"
    assert plain(prose("a %x33 [Combat] Bob dies.")) == "a\n> [Combat] Bob dies."


def test_only_web_addresses_become_links():
    assert for_browser("|lujavascript:alert(1)|ltsee|le", True) == "see"
    assert 'href="https://example.org/"' in for_browser("|luhttps://example.org/|ltsee|le", True)


def test_an_older_encoding_doubles_the_telnet_escape_byte():
    assert for_telnet("éÿ日", PLAIN._replace(encoding="latin-1")) == b"\xe9\xff\xff?\r\n"


def test_ascii_gets_the_nearest_letters():
    assert for_telnet("“Zoë’s”—café… ＜", MXP._replace(encoding="ascii")) == b'"Zoe\'s"-cafe... ?\r\n'


def test_clean_keeps_tabs_newlines_and_joined_emoji():
    assert clean("a\tb\n👩\u200d🚀\x00\ud800") == "a\tb\n👩\u200d🚀"
