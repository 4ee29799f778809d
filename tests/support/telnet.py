"""A blocking telnet client, on telnetlib3."""

import re
import time

from telnetlib3.client import TelnetClient
from telnetlib3.sync import TelnetConnection

ANSI = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
PATIENCE = 30


class Client:
    """`transcript` is all the plain text so far, `raw` the same with its colors, `gmcp` the (package, data) pairs."""

    def __init__(self, port, *, gmcp=True, **options):
        self.raw = ""
        self.gmcp = received = []
        self._read_to = 0

        class Protocol(TelnetClient):
            def setup_gmcp(self):
                if gmcp:
                    super().setup_gmcp()

            def on_gmcp(self, package, data):
                received.append((package, data))

        options = {"term": "xterm", "cols": 78, "rows": 24, "connect_maxwait": 0.2, "force_binary": True} | options
        self._connection = TelnetConnection("127.0.0.1", port, PATIENCE, client_factory=Protocol, **options)
        self._connection.connect()

    @property
    def transcript(self):
        return ANSI.sub("", self.raw).replace("\r", "")

    def send(self, line):
        self._connection.write(line + "\r\n")

    def expect(self, wanted, timeout=PATIENCE):
        """Read up to and including some text, or a compiled pattern, and give all that was read."""
        pattern = re.compile(re.escape(wanted)) if isinstance(wanted, str) else wanted
        found = self._wait(lambda: pattern.search(self.transcript, self._read_to), repr(wanted), timeout)
        text, self._read_to = self.transcript[self._read_to : found.end()], found.end()
        return text

    def type(self, line):
        """Send a line, and give all unread text up to the end of its reply. The client must be logged in."""
        mark = f"mark{time.monotonic_ns()}"
        self.send(line)
        self.send(f"think {mark}")
        return self.expect(mark).removesuffix(mark).strip("\n")

    def last(self, package):
        """The newest GMCP payload of one package, such as "Combat.State", or None."""
        return next((data for name, data in reversed(self.gmcp) if name.lower() == package.lower()), None)

    def expect_gmcp(self, package, test=lambda data: True, timeout=PATIENCE):
        """Wait until the newest payload of a package passes a test, and give it."""
        self._wait(lambda: (data := self.last(package)) is not None and test(data), package, timeout)
        return self.last(package)

    def close(self):
        self._connection.close()

    def _wait(self, look, what, timeout):
        deadline = time.monotonic() + timeout
        while not (found := look()):
            assert time.monotonic() < deadline, f"Waited for {what}, but got:\n{self.transcript[self._read_to :]}"
            self._read(what)
        return found

    def _read(self, what):
        # A read that timed out could lose what arrived as it was canceled, so read only what is there.
        reader = self._connection._reader
        if reader._buffer:
            self.raw += self._connection.read_some()
        elif reader.at_eof() or reader.exception():
            raise EOFError(f"Closed before {what}, after:\n{self.transcript[self._read_to :]}")
        else:
            time.sleep(0.002)
