"""The commands of the welcome screen."""

import re
from collections.abc import Coroutine
from typing import Any

from evennia.commands.cmdhandler import CMD_NOMATCH
from evennia.commands.cmdset import CmdSet
from twisted.internet.defer import Deferred

from commands import client
from commands.base import APOLOGY, Command
from commands.help.library import Library
from commands.people.who import who_page
from world.core.errors import Refused
from world.core.matching import QUOTES, unquoted
from world.core.outages import FAILURES, cause_of, not_saved
from world.core.pacing import own_turn
from world.core.saving import NotSaved, require_writable
from world.logins import browser, gate, players, preferences
from world.present import welcome

MOST_CONNECTIONS = 10
_SIGNED_OUT = "This tab's sign-in has ended: it was signed out, its password was changed, or two weeks have passed."
_NAME_AND_PASSWORD = re.compile(
    rf'(?:"(?P<quoted>[^"]*)"|(?P<name>[{QUOTES}][^{QUOTES}]*[{QUOTES}]|[^"\s]\S*))\s+(?P<password>.+)'
)


def greet(session: Any, browser_key: str = "", browser_id: str = "", name: str = "", switching: str = "") -> None:
    """A tab that names its character gets that one or none. Any other gets the website's."""
    if browser_id:
        session.update_flags(**{browser.BROWSER: browser_id})
    try:
        _resume(session, browser_key, name, switching)
    except (*FAILURES, NotSaved) as error:
        cause = cause_of(error)
        welcome.show(session, f"You could not be signed in, because {cause}. Refresh the page soon, or tell staff.")


def _resume(session: Any, browser_key: str, name: str, switching: str) -> None:
    accounts, on_the_site = browser.signed_in(browser_key)
    account = next((each for each in accounts if each.key == name), None) if name else on_the_site
    if account is None:
        welcome.show(session, _SIGNED_OUT if name and not switching else "")
    elif gate.is_banned(account.key, session.address):
        welcome.show(session, gate.BANNED)
    else:
        session.csessid = browser_key
        _enter(session, account, with_ticket=bool(switching) and account != on_the_site)


def _enter(session: Any, account: Any, *, with_ticket: bool = True) -> None:
    handler = session.sessionhandler
    if handler.get(session.sessid) is not session:  # It was hung up on while its password was hashed.
        return
    require_writable()
    for oldest in account.sessions.all()[: 1 - MOST_CONNECTIONS]:
        handler.disconnect(oldest, f"Disconnected, as the oldest of more than {MOST_CONNECTIONS} connections.")
    preferences.carry_over(session, account)
    try:
        handler.login(session, account)
    except FAILURES:
        handler.logout(session)  # Half logged in, it could neither play nor connect again.
        raise
    if browser.is_browser(session):
        ticket = browser.issue_ticket(session) if with_ticket else None
        session.msg(login={"state": "in", "name": account.key, "ticket": ticket})
        preferences.tell_browser(session)
        if session.puppet:
            session.msg(commands=_command_names(session.puppet))


def _command_names(character: Any) -> dict[str, list[str]]:
    """What a browser completes, which is all that the character's help lists; and their other names."""
    offered = Library(character, character.cmdset.current.commands).commands
    topics = (topic for command in offered for topic in getattr(command, "help_topics", list)())
    aliases = {alias for command in offered for alias in command.aliases}
    return {"names": sorted({*(command.key for command in offered), *topics}), "aliases": sorted(aliases)}


def _unquoted(password: str) -> str:
    return password[1:-1] if len(password) > 1 and password[0] == password[-1] == '"' else password


def _name_in(typed: re.Match[str]) -> str:
    return unquoted(typed["name"]) if typed["name"] else typed["quoted"]


class LoginCommand(Command):
    holds_input = True

    def account_named(self, typed: re.Match[str]) -> Coroutine[Any, Any, Any]:
        raise NotImplementedError

    def run(self) -> Deferred[None]:
        return Deferred.fromCoroutine(self._log_in())

    async def _log_in(self) -> None:
        try:
            typed = _NAME_AND_PASSWORD.fullmatch(self.args)
            if typed is None:
                raise Refused(f"Give both a name and a password, on one line: {self.key} Name password")
            await own_turn()
            account = await self.account_named(typed)
            checked = account.password
            await players.load(account)
            await own_turn()
            if account.password != checked:
                raise Refused(f"The password of {account.key} has just been changed. Connect with the new one.")
            _enter(self.session, account)
        except Exception as error:
            if browser.is_browser(self.session):
                fault = not_saved(error) if isinstance(error, FAILURES) else APOLOGY
                self.msg(login={"state": "failed", "reason": str(error) if isinstance(error, Refused) else fault})
            raise


class CmdConnect(LoginCommand):
    """Log in: connect Name password"""

    key = "connect"
    aliases = ["conn", "con", "co"]

    async def account_named(self, typed: re.Match[str]) -> Any:
        name, password = _name_in(typed), typed["password"]
        if typed["name"] and not players.find_account(name):
            longer_name, _, last_word = self.args.rpartition(" ")
            if players.find_account(longer_name):  # They forgot the quotes.
                name, password = longer_name, last_word
        way = "choose New character" if browser.is_browser(self.session) else gate.TYPE_CREATE
        return await gate.authenticate(name, _unquoted(password), self.session.address, way, self.session.has_gone)


class CmdCreate(LoginCommand):
    """Make a character and log in: create Name password"""

    key = "create"
    aliases = ["cre", "cr"]

    async def account_named(self, typed: re.Match[str]) -> Any:
        name, password = _name_in(typed), unquoted(typed["password"])
        if name == typed["name"] and " " in password and password == typed["password"]:
            raise Refused('If the name or the password has spaces, put it in quotes: create "Mary Jane" password')
        return await gate.register(name, password, self.session.address, self.session.has_gone)


class CmdWho(Command):
    """See who is on."""

    key = "who"
    aliases = ["+who", "doing"]

    holds_input = True

    def run(self) -> Deferred[None]:
        return Deferred.fromCoroutine(who_page()).addCallback(self.show)


class CmdWelcome(Command):
    """See the welcome screen again."""

    key = "look"
    aliases = ["l", "help", "+help", "?"]

    def run(self) -> None:
        welcome.show(self.session)


class CmdNotYet(Command):
    """Answers anything else without repeating it, since it may be a password."""

    key = CMD_NOMATCH

    def func(self) -> None:
        self.refuse("\n".join(["You are not logged in yet.", *welcome.ways_in()]))


class WelcomeCmdSet(CmdSet):
    key = "Welcome"

    def at_cmdset_creation(self) -> None:
        self.add([CmdConnect, CmdCreate, CmdWho, CmdWelcome, CmdNotYet, client.CmdQuit, *client.SETTINGS])
