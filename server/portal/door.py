"""Who may hold one of the portal's connections, and for how long, so that a newcomer always finds one free."""

import ipaddress
import time
from collections import defaultdict
from typing import Protocol

from django.conf import settings

from server import process
from world.core.words import counted
from world.logins.addresses import household

MOST_STRANGERS_AN_ADDRESS = 200
"""Connections on which nobody is logged in, the website's among them."""
MOST_AN_ADDRESS = 500
MOST_STRANGERS = 4_000
SWEEP_SECONDS = 5
_FILES_KEPT = 100
"""For logs, the server and the supervisor."""

TOO_MANY = "Your address has too many connections to the game. Close some, and connect again."
FULL = "The game has no room for another connection just now. Please try again in a few minutes."
CROWDED_OUT = "Disconnected, to make room for others while you were not logged in. Please connect again."


class Guest(Protocol):
    logged_in: bool

    def show_out(self, reason: str) -> None:
        """Hang up at once, after a word if one can be sent."""


class Door:
    def __init__(self) -> None:
        self._addresses: dict[Guest, str] = {}
        self._households: dict[str, set[Guest]] = defaultdict(set)
        self._strangers: dict[Guest, float] = {}
        """Since when, the longest first. Those who have logged in since the last sweep are still among them."""

    def refusal(self, guest: Guest, address: str) -> str:
        """Admit a connection, or say why not. One from a proxy is admitted again once it says whose it is."""
        self.leave(guest)
        who = household(address)
        if not (address in settings.UPSTREAM_IPS or ipaddress.ip_address(address).is_loopback):
            own = self._households.get(who, ())
            if len(own) >= MOST_AN_ADDRESS or sum(not each.logged_in for each in own) >= MOST_STRANGERS_AN_ADDRESS:
                return TOO_MANY
        room = process.most_files() - _FILES_KEPT
        # A page that waits for news holds a second file.
        while len(self._strangers) >= MOST_STRANGERS or len(self._addresses) + len(self._strangers) >= room:
            if not self._strangers:
                return FULL
            self._crowd_out(next(iter(self._strangers)))
        self._addresses[guest], self._strangers[guest] = who, time.monotonic()
        self._households[who].add(guest)
        return ""

    def _crowd_out(self, guest: Guest) -> None:
        del self._strangers[guest]
        if not guest.logged_in:
            self.leave(guest)
            guest.show_out(CROWDED_OUT)

    def note_use(self, guest: Guest) -> None:
        """A browser that asks for another page is a stranger anew."""
        if self._strangers.pop(guest, None) is not None:
            self._strangers[guest] = time.monotonic()

    def leave(self, guest: Guest) -> None:
        self._strangers.pop(guest, None)
        if (who := self._addresses.pop(guest, None)) is not None:
            self._households[who].remove(guest)
            if not self._households[who]:
                del self._households[who]

    def sweep(self) -> None:
        now, patience = time.monotonic(), settings.SKIRMUSH_LOGIN_SECONDS
        for guest in list(self._addresses):
            if guest.logged_in:
                self._strangers.pop(guest, None)
            elif now - self._strangers.setdefault(guest, now) > patience:
                self.leave(guest)
                span = counted(max(1, round(patience / 60)), "minute")
                guest.show_out(f"Disconnected after {span} with nobody logged in. Connect again when you are ready.")


DOOR = Door()
