"""What every command shares: switches, arguments, replies, refusals and apologies."""

import time
from collections.abc import Sequence
from typing import Any

from evennia.commands.command import Command as EvenniaCommand
from evennia.commands.command import InterruptCommand
from evennia.utils import logger
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from world.core.allowance import charged_to
from world.core.errors import Refused
from world.core.matching import earlier_first, match
from world.core.outages import APOLOGY, FAILURES, not_saved
from world.core.page import Page
from world.core.person import Person
from world.core.ranks import is_staff, require_staff
from world.core.words import listed
from world.people import personas
from world.present import deliver, markup, reader

__all__ = ["APOLOGY", "Command", "earlier_first", "is_staff"]

_MOST_SWITCHES = _MOST_SWITCHES_LISTED = 8


class Command(EvenniaCommand):
    """A subclass writes run(), and its docstring is its help."""

    arg_regex = None  # The parser already matches whole words.
    switches_allowed: tuple[str, ...] = ()
    later_switches: tuple[str, ...] = ()
    """Those added since the command was released. A prefix that meant another switch goes on meaning it."""
    holds_input = False
    """Whether the connection's next lines wait for the Deferred that run() returns."""
    works_afar = False
    """Whether +in and a scene's page may run it. It finds its room with `place_of` or `room_of`."""

    args: str
    raw_args: str
    """Everything after the name and switches, with its leading space."""
    switches: list[str]
    switch: str
    lhs: str
    rhs: str | None
    received: float
    """When the portal got the line, as time.time()."""

    def run(self) -> Deferred[Any] | None:
        raise NotImplementedError

    def run_in_place(self) -> Deferred[Any] | None:
        """For a base class whose commands may mean another room than the caller's."""
        return self.run()

    def func(self) -> None:
        self.received = getattr(self.session, "line_received", None) or time.time()
        try:
            self._split_arguments()
            with charged_to(self.caller):
                result = self.run_in_place()
        except InterruptCommand:
            raise
        except Exception:
            self._report(Failure())
            return
        if isinstance(result, Deferred):
            result.addErrback(self._report)
            if self.holds_input and hasattr(self.session, "hold_input"):
                self.session.hold_input(result)

    def _split_arguments(self) -> None:
        rest = self.args
        typed: list[str] = []
        # After a sign such as : or ", a slash is the start of the text.
        if rest.startswith("/") and self.cmdstring[-1:].isalnum():
            word = rest.split(None, 1)[0]
            typed, rest = word[1:].split("/"), rest[len(word) :]
        if len(typed) > _MOST_SWITCHES:
            raise Refused(f"A command takes at most {_MOST_SWITCHES} switches. Type +help {self.key}.")
        self.switches = [self._switch_named(name) for name in typed]
        self.switch = self.switches[0] if self.switches else ""
        self.raw_args = rest
        self.args = rest.strip()
        left, equals, right = self.args.partition("=")
        self.lhs = left.strip()
        self.rhs = right.strip() if equals else None

    def switch_names(self) -> Sequence[str]:
        return self.switches_allowed

    def _switch_named(self, typed: str) -> str:
        names = [f"/{name}" for name in self.switch_names()]
        if not any(name.startswith(f"/{typed.lower()}") for name in names):
            self._point_to_twin(typed.lower())
        if not names:
            raise Refused(f"{self.cmdstring} takes no switches. Type +help {self.key} to see how it is used.")
        hint = f"Type +help {self.key} for the list."
        if len(names) <= _MOST_SWITCHES_LISTED:
            hint = f"{self.cmdstring} takes {listed(names, 'or')}."
        names = [f"/{name}" for name in earlier_first(typed, self.switch_names(), self.later_switches)]
        return match(f"/{typed}" if typed else "", names, "switch", hint)[1:]

    def _point_to_twin(self, switch: str) -> None:
        """For a + left off, where the name without it is a command too."""
        twin = self.cmdset and self.cmdset.get(f"+{self.key}")
        if isinstance(twin, Command) and switch in twin.switch_names():
            raise Refused(f"{self.cmdstring} has no /{switch}. Did you mean {twin.key}/{switch}?")

    def _report(self, failure: Failure) -> None:
        if isinstance(failure.value, Refused):
            self.refuse(str(failure.value))
        elif isinstance(failure.value, FAILURES):
            logger.log_err(f"{self.key} could not be saved for {self.caller}: {failure.value}")
            self.refuse(not_saved(failure.value))
        else:
            # The arguments stay out of the log: they may hold a password or a private message.
            logger.log_err(f"{self.key} failed for {self.caller}:\n{failure.getTraceback()}")
            self.refuse(APOLOGY)

    def refuse(self, reason: str) -> None:
        """Reply, and let a page know that its line did nothing, so that it can give the words back."""
        if self.session:
            self.session.refusal = reason
        self.reply(reason)

    def reply(self, text: str) -> None:
        """Send plain text to the connection that typed the command."""
        self.msg(markup.escape(text))

    def show(self, page: Page) -> None:
        deliver.show(self.session or self.caller, page)

    def turned_on(self) -> bool:
        """Bare, a command turns its setting on."""
        return match(self.args or "on", ("on", "off"), "choice", f"Type {self.key} on or {self.key} off.") == "on"

    @property
    def by_ear(self) -> bool:
        return bool(self.session) and reader.of(self.session).screen_reader

    @property
    def is_staff(self) -> bool:
        return is_staff(self.caller)

    def require_staff(self) -> None:
        require_staff(self.is_staff)

    @property
    def person(self) -> Person:
        return Person.of(self.caller)

    @property
    def zone(self) -> str:
        return personas.zone_of(self.caller)
