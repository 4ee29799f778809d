"""Every kind of telnet client, on a real server."""

import contextlib
import re
import socket
import urllib.request

import pytest
from websockets.sync.client import connect

from server.portal.inbox import TOO_LONG, TOO_MANY
from server.portal.telnet import NOT_UTF8
from tests.connections.wires import DO, IAC, WILL, Wire, packages, subnegotiation
from tests.support.server import PASSWORD, wait_until

TTYPE, NAWS, CHARSET, MSSP, MXP, GMCP = 24, 31, 42, 70, 91, 201
DONT, WONT = b"\xfe", b"\xfc"
DO_CHARSET, ACCEPTED, REJECTED = IAC + DO + bytes([CHARSET]), b"\x02UTF-8", b"\x03"


def terminal(*names):
    return IAC + WILL + bytes([TTYPE]) + b"".join(subnegotiation(TTYPE, b"\0" + name) for name in names)


def test_text_arrives_as_typed_with_or_without_a_screen_reader(server):
    wire = Wire(server).create("Literal")
    text = "a|b |/ |lcx|lty|le {{x}} {y $random(1,9) \\o/ \\\\ <b> [##----] 1d10+-2 === é日本 " + "long " * 40 + "end"
    assert wire.type(f"think {text}") == text.encode() + b"\r\n"
    wire.type("+screenreader")
    assert wire.type(f"think %xr{text}") == text.encode() + b"\r\n"


def test_old_encodings_line_ends_and_a_stray_byte(server):
    wire = Wire(server).create("Latin")
    assert wire.type(b"think caf\xe9", b"think \x93a\x94").decode() == f"{NOT_UTF8}\r\ncafé\r\n“a”\r\n"
    assert wire.type(b"think a\xffb\x1b\x07") == b"ab\r\n"
    for end in (b"\r", b"\n", b"\r\0"):
        wire.socket.sendall(b"think now" + end)
        assert wire.until(b"now\r\n") == b""
    wire.type("+encoding cp1252")
    assert wire.type(b"think caf\xe9") == b"caf\xe9\r\n"


@pytest.mark.parametrize(
    ("name", "opening", "encoding"),
    [
        ("Rejecter", DO_CHARSET + subnegotiation(CHARSET, REJECTED), "latin-1"),
        ("Bitless", terminal(b"MUSHCLIENT", b"ANSI", b"MTTS 9"), "latin-1"),
        ("Bitful", terminal(b"MUDLET", b"ANSI", b"MTTS 13"), "utf-8"),
        ("Accepter", terminal(b"A", b"B", b"MTTS 9") + DO_CHARSET + subnegotiation(CHARSET, ACCEPTED), "utf-8"),
        ("Earlier", DO_CHARSET + subnegotiation(CHARSET, ACCEPTED) + terminal(b"A", b"B", b"MTTS 9"), "utf-8"),
    ],
)
def test_a_client_without_utf8_is_not_sent_it(server, name, opening, encoding):
    wire, other = Wire(server, opening).create(name), Wire(server).create(f"Not{name}")
    assert "café Ã©".encode(encoding) in wire.type(f"page Not{name}=café Ã©".encode(encoding))
    other.until("pages: café Ã©".encode())


def test_a_clients_own_charset_request_is_answered(server):
    wire = Wire(server, IAC + WILL + bytes([CHARSET]) + subnegotiation(CHARSET, b"\x01;KOI8-R;WINDOWS-1252"))
    wire.create("Asker")
    assert DO_CHARSET in wire.greeting
    assert subnegotiation(CHARSET, b"\x02WINDOWS-1252") in wire.greeting
    assert wire.type(b"think \x93\xc9\x94") == b"\x93\xc9\x94\r\n"
    wire.socket.sendall(subnegotiation(CHARSET, b"\x01;KOI8-R"))
    assert wire.type(b"think \x93") == subnegotiation(CHARSET, REJECTED) + b"\x93\r\n"


def test_backspace_end_of_record_and_a_tall_window_leave_the_line_whole(server):
    wire = Wire(server).create("Eraser")
    assert wire.type(b"think ab\x08c\xff\xef") == b"ac\r\n"
    assert wire.type(subnegotiation(NAWS, b"\0\x50\0\xff") + b"think tall") == b"tall\r\n"


def test_an_option_that_was_refused_can_be_turned_on_later(server):
    ours = [bytes([option]) for option in (CHARSET, MSSP, MXP, GMCP)]
    wire = Wire(server, b"".join(IAC + DONT + option for option in ours) + IAC + WONT + bytes([TTYPE])).create("Fickle")
    for option, start in zip(ours, (b"\x01;UTF-8", b"\x01NAME", IAC, None), strict=True):
        heard = wire.type(IAC + DO + option)
        assert heard.startswith(IAC + WILL + option + (IAC + b"\xfa" + option + start if start else b""))
    assert subnegotiation(TTYPE, b"\x01") in wire.type(IAC + WILL + bytes([TTYPE]))
    assert b"<SEND" in (heard := wire.type("yard"))
    assert "Room.Info" in packages(heard)


def test_the_game_listens_on_ipv6_too(server):
    with socket.socket(socket.AF_INET6) as probe:
        try:
            probe.bind(("::1", 0))
        except OSError:
            pytest.skip("This machine has no IPv6.")
    assert b"fine" in Wire(server, host="::1").create("Sixer").type("think fine")
    page = f"http://[::1]:{server.web_port}"
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{page}/webclient/") as answer:
        assert f"ws://[::1]:{server.websocket_port}/" in answer.read().decode()
    with connect(f"ws://[::1]:{server.websocket_port}/", origin=page, proxy=None) as browser:
        assert "Welcome" in browser.recv(30)


def test_charts_follow_the_window_unless_a_width_is_set(server):
    def rule():
        return len(re.sub(rb"\x1b\[\d+m", b"", wire.type("+who")).split(b"\r\n")[0])

    wire = Wire(server, IAC + WILL + bytes([NAWS]) + subnegotiation(NAWS, b"\0\x28\0\x18")).create("Narrow")
    assert rule() == 40
    wire.type("+width 50")
    wire.socket.sendall(subnegotiation(NAWS, b"\0\x3c\0\x18"))
    assert rule() == 50
    wire.type("+width auto")
    assert rule() == 60


def test_color_goes_only_where_it_is_wanted(server):
    wire = Wire(server).create("Colorful")
    assert wire.type("think %xrred") == b"\x1b[31mred\x1b[0m\r\n"
    wire.type("+color off")
    assert b"\x1b" not in Wire(server).type(f"connect Colorful {PASSWORD}", "think %xrred")
    assert b"\x1b" not in Wire(server, terminal(b"dumb")).create("Dumb").greeting
    assert b"==" not in Wire(server, terminal(b"Mudlet", b"ANSI", b"MTTS 65")).create("Aloud").type("+who")


def test_mxp_gmcp_and_mssp(server):
    wire = Wire(server, b"".join(IAC + DO + bytes([option]) for option in (MXP, GMCP, MSSP))).create("Modern")
    assert re.search(rb"\xff\xfa\x46\x01NAME\x02Skirmush\x01PLAYERS\x02\d+\x01UPTIME\x02\d+\x01", wire.greeting)
    assert {"Char.Vitals", "Room.Info"} <= packages(wire.greeting).keys()
    assert packages(wire.type("yard"))["Room.Info"]["num"] != packages(wire.greeting)["Room.Info"]["num"]
    assert wire.type("think <send>x & y") == b"&lt;send&gt;x &amp; y\r\n"
    assert not packages(Wire(server).create("Ancient").greeting)


def test_a_long_pose_and_a_long_paste_arrive_whole_and_in_order(server):
    ann, bob = Wire(server).create("Prolix"), Wire(server).create("Patient")
    pose = "🙂" * 15_999 + "."
    ann.send(f":{pose}", *(f":line {number}" for number in range(500)))
    bob.until(f"Prolix {pose}\r\n".encode())
    assert bob.until(b"Prolix line 499\r\n").decode().splitlines() == [f"Prolix line {n}" for n in range(499)]


def test_past_a_limit_comes_one_refusal(server):
    wire = Wire(server).create("Excess")
    assert wire.type("think " + "x" * 20_000, "think " + "x" * 300_000).decode() == TOO_LONG + "\r\n"
    wire.send(*(f"think {number}" for number in range(3000)))
    heard = (wire.until(b"\n999\r\n") + b"\n999").decode().splitlines()
    assert [line for line in heard if line != TOO_MANY] == [str(number) for number in range(1000)]
    assert heard.count(TOO_MANY) == 1


@pytest.mark.parametrize(
    ("name", "unit", "count"),
    [("Lines", b"IDLE\n", 50_000), ("Endless", b"x", 20_000_000), ("Options", IAC + DO + b"x", 50_000)],
)
def test_a_flood_is_dropped_and_others_play_on(server, name, unit, count):
    flooder, other = Wire(server).create(name), Wire(server).create(f"Not{name}")
    with contextlib.suppress(ConnectionError):
        flooder.socket.sendall(unit * count)
    other.until(f"{name} has disconnected".encode())
    assert b"fine" in other.type("think fine")


def test_a_client_that_stops_reading_is_dropped(server):
    deaf, other = Wire(server).create("Deaf"), Wire(server).create("Hearing")
    deaf.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    for _ in range(400):
        if b"Deaf has disconnected" in other.type(":" + "🙂" * 19_000):
            break
    assert "stopped reading" in server.log()


def test_lines_sent_just_before_hanging_up_still_run(server):
    other, hasty = Wire(server).create("Stayer"), Wire(server)
    hasty.send(f"create Hasty {PASSWORD}", ":waves.")
    hasty.socket.shutdown(socket.SHUT_WR)
    assert b"Hasty waves." in other.until(b"Hasty has disconnected")


def test_quit_says_goodbye_and_hangs_up(server):
    for wire in (Wire(server), Wire(server).create("Quitter")):
        wire.send("QUIT", "WHO")
        assert wire.rest().endswith(b"Goodbye.\r\n")


def test_a_web_request_runs_nothing(server):
    wire = Wire(server)
    wire.send("POST / HTTP/1.1", "", f"create Posted {PASSWORD}")
    assert b"for MUSH clients" in wire.rest()
    again = Wire(server)
    again.send(f"connect Posted {PASSWORD}")
    again.until(b"no character called")


def test_passwords_reach_no_log(server):
    wire = Wire(server)
    wire.send("create Secretive hush-hush-1", "LOGOUT", "connect Secretive hush-hush-2", "connect hush-hush-1 x")
    wire.type("hush-hush-1", "connect Secretive hush-hush-1", "connect Secretive hush-hush-1")
    wait_until(lambda: "Wrong password for Secretive" in server.log(), "the log")
    assert "hush-hush" not in server.log()
