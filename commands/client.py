"""Commands about one's own connection: leaving, and how things are shown."""

from typing import Any

from commands.base import Command
from world.core.errors import Refused
from world.core.matching import fold, match, number
from world.logins import browser, players, preferences
from world.present import reader, welcome
from world.staff.one_time import CHOOSE_ONE

_ENCODINGS = ("utf-8", "latin-1", "cp1252", "ascii")


class ConnectionCommand(Command):
    help_category = "connection"


def _warn_of_lockout(command: Command) -> None:
    if players.has_spent_password(command.account) and not command.session.ndb.warned_of_lockout:
        command.session.ndb.warned_of_lockout = True
        raise Refused(f"{CHOOSE_ONE} Or type {command.key.upper()} again to go without one.")


class CmdQuit(ConnectionCommand):
    """Leave the game and hang up.

    Usage:
      QUIT
      QUIT/all

    Your other connections stay, unless you add /all or they are tabs of the same browser. You keep your place in a
    fight.

    Example:
      QUIT
    """

    key = "quit"
    aliases = ["@quit"]
    switches_allowed = ("all",)

    def run(self) -> None:
        _warn_of_lockout(self)
        sessions: list[Any] = self.account.sessions.all() if self.switch and self.account else [self.session]
        for session in sessions:
            browser.forget_character(session)
            welcome.sign_out(
                [t for t in browser.tabs_beside(session) if t.account == self.account and t not in sessions]
            )
            session.sessionhandler.disconnect(session, "Goodbye.")


class CmdLogout(ConnectionCommand):
    """Go back to the welcome screen without hanging up.

    Usage:
      LOGOUT

    From there you can connect as another character. In a browser it signs out every tab, and the website.

    Example:
      LOGOUT
    """

    key = "logout"

    def run(self) -> None:
        _warn_of_lockout(self)
        self.reply("You have logged out.")
        browser.forget(self.session)
        welcome.sign_out(browser.tabs_beside(self.session))
        welcome.sign_out([self.session], reason="")


class CmdScreenReader(ConnectionCommand):
    """Have boards, sheets and charts written as short sentences.

    Usage:
      +screenreader [on or off]

    There is no art and no color, and players' text reaches you as they typed it. Your account remembers the choice.
    It also works at the welcome screen.

    Example:
      +screenreader on
    """

    key = "+screenreader"
    aliases = ["screenreader"]

    def run(self) -> None:
        on = self.turned_on()
        preferences.choose(self.session, SCREENREADER=on)
        now, other = ("on", "off") if on else ("off", "on")
        self.reply(f"Screen reader mode is {now}. To turn it {other}, type {self.cmdstring} {other}.")


class CmdColor(ConnectionCommand):
    """Turn color on or off.

    Usage:
      +color [on or off]

    Nothing in the game is told by color alone. Your account remembers the choice.

    Example:
      +color off
    """

    key = "+color"
    aliases = ["+colour"]

    def run(self) -> None:
        on = self.turned_on()
        preferences.choose(self.session, NOCOLOR=not on)
        self.reply("Color is on. To turn it off, type +color off." if on else "Color is off. Type +color on for it.")


class CmdWidth(ConnectionCommand):
    """Set the width that boards, sheets and charts are fitted to.

    Usage:
      +width [columns or auto]

    Most clients report their width by themselves. The setting lasts for this connection. Prose is never wrapped.

    Example:
      +width 60
    """

    key = "+width"

    def run(self) -> None:
        if fold(self.args) == "auto":
            window = self.session.protocol_flags.get("WINDOW_WIDTH") or reader.STANDARD_WIDTH
            self.session.update_flags(SCREENWIDTH={0: window}, AUTORESIZE=True)
        elif self.args:
            width = number(self.args, "The width", reader.NARROWEST, reader.WIDEST)
            self.session.update_flags(SCREENWIDTH={0: width}, AUTORESIZE=False)
        self.reply(
            f"Charts fit {reader.of(self.session).width} columns. To change that, type +width 60 or +width auto."
        )


class CmdEncoding(ConnectionCommand):
    """Choose how accents and other letters pass between your client and the game.

    Usage:
      +encoding [utf-8, latin-1, cp1252 or ascii]

    It is UTF-8, unless your client asks for another or you choose one for this connection. With ascii, what you are
    sent has no accents and straight quotes, and you can still type UTF-8.

    Example:
      +encoding cp1252
    """

    key = "+encoding"

    def run(self) -> None:
        if self.args:
            if browser.is_browser(self.session):
                raise Refused("A browser always uses UTF-8, so there is nothing to set.")
            self.session.update_flags(ENCODING=match(self.args, _ENCODINGS, "encoding"))
        encoding = self.session.protocol_flags["ENCODING"]
        self.reply(f"The game sends you {encoding}. If that suits your client, this is one letter e: é")


SETTINGS = [CmdScreenReader, CmdColor, CmdWidth, CmdEncoding]
COMMANDS = [CmdQuit, CmdLogout, *SETTINGS]
