"""Checks an installed copy, and the game that it runs on the port given. With `port`, prints a free one."""

import re
import socket
import sys
from importlib import metadata, util
from pathlib import Path
from subprocess import check_output
from urllib.request import ProxyHandler, build_opener

CHECKOUT = Path(__file__).resolve().parent.parent
FOLDERS = ("commands", "server", "tools", "typeclasses", "web", "world")


def free_port() -> int:
    """Below the range that the tests draw from, since they may be running too."""
    for first in range(9000, 10_000, 10):
        try:
            for port in range(first, first + 10):
                socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return first
    sys.exit("No ten ports in a row are free.")


def tracked(*folders: str) -> list[str]:
    return check_output(["git", "ls-files", *folders], cwd=CHECKOUT, text=True).splitlines()


def check_files() -> None:
    shipped = {str(file) for file in metadata.files("skirmush") or ()}
    assert not (missing := [name for name in tracked(*FOLDERS) if f"skirmush/{name}" not in shipped]), missing
    assert not (private := [name for name in shipped if re.search(r"\.(key|db3|log)$", name)]), private
    assert not (exposed := [name for name in FOLDERS if util.find_spec(name)]), exposed


def check_telnet(port: int) -> None:
    with socket.create_connection(("127.0.0.1", port), 60) as telnet:
        telnet.sendall(b"connect Wizard from-the-wheel\r\n+combat/start\r\n+combat/add vampire=Vlad\r\nthink over.\r\n")
        heard = b""
        while b"over." not in heard:
            chunk = telnet.recv(65536)
            assert chunk, heard
            heard += chunk
    assert re.search(rb"\[Combat\].*Vlad", heard), heard


def check_web(port: int) -> None:
    def fetch(path: str) -> bytes:
        return build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}{path}", timeout=60).read()

    client = fetch("/webclient/").decode()
    assert f"ws://127.0.0.1:{port + 1}/" in client, client
    assert re.search(r'<script[^>]* src="/static/', client), client
    for page in (client, fetch("/").decode(), fetch("/rules/").decode()):
        for asset in re.findall(r'"(/static/[^"]+)"', page):
            assert fetch(asset), asset
    # Scripts and styles load others, which no page names.
    for name in tracked("web/static"):
        assert fetch(name.removeprefix("web")) == (CHECKOUT / name).read_bytes(), name


if sys.argv[1] == "port":
    print(free_port())
else:
    check_files()
    check_telnet(int(sys.argv[1]))
    check_web(int(sys.argv[1]) + 1)
    print("The installed game works.")
