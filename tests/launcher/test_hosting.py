"""A game behind the shipped nginx example, with TLS telnet, all on loopback."""

import http.client
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager
from urllib.parse import urlencode

import pytest

from server.home import CODE
from tests.support.server import OWNER_PASSWORD, PASSWORD, Server, free_ports, wait_until

VISITOR = "127.0.0.9" if sys.platform == "linux" else "127.0.0.1"
NGINX = """daemon off; master_process off; pid nginx.pid; events {}
http { access_log off; %s %s }"""


def make_certificate(folder):
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=localhost"
    files = "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
    subprocess.run(f"{request} {files}".split(), cwd=folder, check=True, capture_output=True)


def secure(hosted, port):
    """A connection that trusts only the host's own certificate."""
    context = ssl.create_default_context(cafile=hosted.home / "fullchain.pem")
    plain = socket.create_connection(("127.0.0.1", port), 30, source_address=(VISITOR, 0))
    return context.wrap_socket(plain, server_hostname="localhost")


def read_until(connection, wanted):
    received = b""
    while wanted not in received:
        chunk = connection.recv(65536)
        assert chunk, received
        received += chunk
    return received


@pytest.fixture(scope="module")
def hosted(first_home, tmp_path_factory):
    https = free_ports()
    toml = f"""hostnames = ["localhost:{https}"]
        https_proxy = true
        tls_certificate = "fullchain.pem"
        tls_key = "privkey.pem"
    """
    server = Server(tmp_path_factory.mktemp("hosted"), like=first_home, toml=toml)
    server.https = https
    make_certificate(server.home)
    with closing(server):
        yield server.start()


@pytest.fixture(scope="module")
def nginx(hosted, tmp_path_factory):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        pytest.skip("nginx is not installed")
    example = (CODE / "docs/examples/nginx.conf").read_text()
    for theirs, ours in {
        "/etc/letsencrypt/live/mush.example.org": hosted.home,
        "mush.example.org": "localhost",
        "listen 80": f"listen 127.0.0.1:{hosted.https + 1}",
        "listen 443": f"listen 127.0.0.1:{hosted.https}",
        "listen [::]:": "# listen [::]:",
        "127.0.0.1:4001": f"127.0.0.1:{hosted.web_port}",
        "127.0.0.1:4002": f"127.0.0.1:{hosted.websocket_port}",
    }.items():
        example = example.replace(theirs, str(ours))
    folder = tmp_path_factory.mktemp("nginx")
    scratch = " ".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(NGINX % (scratch, example))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            wait_until(lambda: (folder / "nginx.pid").exists() or process.poll() is not None, "nginx")
            assert process.poll() is None, (folder / "error.log").read_text()
            yield
        finally:
            process.terminate()


@contextmanager
def websocket(hosted, origin):
    headers = {
        "Host": f"localhost:{hosted.https}",
        "Origin": origin,
        "Upgrade": "websocket",
        "Connection": "Upgrade",
        "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
        "Sec-WebSocket-Version": "13",
        "X-Forwarded-For": "203.0.113.5",
    }
    with secure(hosted, hosted.https) as connection:
        lines = ["GET /ws HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        connection.sendall("\r\n".join(lines).encode())
        yield connection, int(read_until(connection, b"\r\n\r\n").split()[1])


def text_frame(line):
    payload = json.dumps(["text", [line], {}]).encode()
    # Final and text; masked and short; then a mask of zeros, which leaves the payload as it is.
    return bytes([0x81, 0x80 | len(payload), 0, 0, 0, 0]) + payload


def https(hosted, path, form=None, **headers):
    with closing(http.client.HTTPConnection("localhost", hosted.https)) as browser:
        browser.sock = secure(hosted, hosted.https)
        headers |= {"Content-Type": "application/x-www-form-urlencoded", "X-Forwarded-For": "203.0.113.5"}
        browser.request("POST" if form else "GET", path, form and urlencode(form), headers)
        response = browser.getresponse()
        return response, response.read().decode()


def test_the_client_is_served_over_https_and_points_at_the_secure_websocket(hosted, nginx):
    response, page = https(hosted, "/webclient/")
    assert response.status == 200
    assert f"wss://localhost:{hosted.https}/ws" in page


@pytest.mark.parametrize("path", ["/health", "/health/"])
def test_a_monitor_is_answered_through_the_proxy(hosted, nginx, path):
    response, page = https(hosted, path)
    assert (response.status, page) == (200, "ok\n")


def test_a_visitor_signs_in_over_https_under_their_real_address(hosted, nginx):
    hosted.create("Vera", "secret-for-the-web")
    response, page = https(hosted, "/login/")
    form = {"name": "Vera", "csrfmiddlewaretoken": re.search(r'"csrfmiddlewaretoken" value="(\w+)"', page)[1]}
    headers = {
        "Cookie": response.getheader("Set-Cookie").partition(";")[0],
        "Origin": f"https://localhost:{hosted.https}",
    }
    https(hosted, "/login/", form | {"password": "secret-mistyped"}, **headers)
    response, _ = https(hosted, "/login/", form | {"password": "secret-for-the-web"}, **headers)
    assert response.status == 302
    assert all("Secure" in cookie for cookie in response.headers.get_all("Set-Cookie"))
    (failure,) = (line for line in hosted.log().splitlines() if "Wrong password for Vera" in line)
    assert VISITOR in failure
    assert "secret-" not in hosted.log()


def test_a_browser_plays_over_wss_under_its_real_address(hosted, nginx):
    with websocket(hosted, f"https://localhost:{hosted.https}") as (connection, status):
        assert status == 101
        connection.sendall(text_frame(f"create Wendy {PASSWORD}") + text_frame("think over the wire"))
        read_until(connection, b"over the wire")
    (login,) = (line for line in hosted.log().splitlines() if "Logged in: Wendy" in line)
    assert VISITOR in login
    assert "203.0.113.5" not in hosted.log()


def test_another_sites_page_is_turned_away(hosted, nginx):
    with websocket(hosted, "https://elsewhere.example") as (_, status):
        assert status == 403


def test_telnet_over_tls_uses_the_hosts_certificate_and_follows_its_renewal(hosted):
    with secure(hosted, hosted.port + 3) as first:
        first.sendall(f"create Tess {PASSWORD}\r\nthink in private\r\n".encode())
        read_until(first, b"in private")
        kept = {file: file.read_bytes() for file in hosted.home.glob("*.pem")}
        try:
            make_certificate(hosted.home)
            with secure(hosted, hosted.port + 3) as second:
                assert second.getpeercert(True) != first.getpeercert(True)
        finally:
            for file, content in kept.items():
                file.write_bytes(content)


def test_no_password_reaches_a_log(hosted):
    stranger = hosted.connect()
    for line in ("connect Wizard secret-wrong", "conect Wizard secret-typo", "connect secret-alone", "secret-bare"):
        stranger.send(line)
    stranger.send("create Wizard secret-taken")
    stranger.send("create Pat secret-first")
    stranger.type("@password secret-first=secret-second")
    wizard = hosted.wizard()
    wizard.type("@pcreate Quin=secret-made")
    wizard.type("@newpassword Quin=secret-reset")
    assert "in at last" in hosted.login("Quin", "secret-reset").type("think in at last")
    assert "Logged in: Pat" in hosted.log()
    assert "secret-" not in hosted.log()
    assert OWNER_PASSWORD not in hosted.log()


def test_mssp_gives_the_host_name_and_the_secure_port(hosted):
    with socket.create_connection(("127.0.0.1", hosted.port), 30) as connection:
        connection.sendall(b"\xff\xfd\x46")
        status = read_until(connection, b"\x01TLS\x02%d" % (hosted.port + 3))
    assert b"\x01HOSTNAME\x02localhost\x01SSL\x02%d" % (hosted.port + 3) in status
