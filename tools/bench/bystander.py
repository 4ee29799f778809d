"""A player in a process of their own, so that reading everyone else's megabytes is not counted as their wait.

It takes a port and a name. Each line of input starts or ends a spell of typing, and an end prints the longest wait.
"""

import asyncio
import select
import sys
import time

from tools.bench.scratch import PASSWORD
from tools.bench.telnet import Client

_BETWEEN_TRIES = 0.002
_PATIENCE = 300


async def _stand_by(port: str, name: str) -> None:
    client = await Client.connect(int(port), name)
    await client.ask(f"connect {name} {PASSWORD}", r"^Ring \d")
    while sys.stdin.readline():
        longest = 0.0
        print("Typing.", flush=True)
        while not select.select([sys.stdin], [], [], _BETWEEN_TRIES)[0]:
            sent = time.perf_counter()
            await client.ask("think Still here.", "^Still here", _PATIENCE)
            longest = max(longest, time.perf_counter() - sent)
        sys.stdin.readline()
        print(1000 * longest, flush=True)


if __name__ == "__main__":
    asyncio.run(_stand_by(*sys.argv[1:]))
