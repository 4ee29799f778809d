"""Who may come in from the welcome screen: bans, closed registration and limits on guessing."""

import ipaddress
from collections.abc import Callable
from typing import Any

from django.conf import settings
from evennia.server.throttle import Throttle
from evennia.utils import logger
from evennia.utils.utils import class_from_module

from world.core.errors import Refused
from world.core.pacing import THREADS
from world.core.words import counted, quoted
from world.logins import names, players
from world.logins.addresses import household
from world.logins.fairness import FairQueue

BANNED = "That name or address has been banned from this game. If you think that is a mistake, contact its staff."
CLOSED = "This game does not take new characters here. Ask its staff to make you one, then type connect Name password."
TYPE_CREATE = "type create Name password"

_FAILURES_AN_ADDRESS = 6
"""An address may fail this many times as often as it may for one name, so one forgetful player locks out no others."""

_by_name = Throttle(name="login-name", limit=settings.LOGIN_THROTTLE_LIMIT, timeout=settings.LOGIN_THROTTLE_TIMEOUT)
_by_address = Throttle(name="login-address", limit=_by_name.limit * _FAILURES_AN_ADDRESS, timeout=_by_name.timeout)
_creations = Throttle(name="new", limit=settings.CREATION_THROTTLE_LIMIT, timeout=settings.CREATION_THROTTLE_TIMEOUT)
# Limits are checked inside a turn, or a hundred guesses sent at once would all pass before the first had failed.
turns = FairQueue(THREADS)


def is_banned(name: str, address: str) -> bool:
    return bool(class_from_module(settings.BASE_ACCOUNT_TYPECLASS).is_banned(username=name, ip=address))


async def authenticate(
    name: str,
    password: str,
    address: str,
    to_make_one: str = TYPE_CREATE,
    has_gone: Callable[[], bool] = bool,
) -> Any:
    source = household(address)
    async with turns.taken(address, has_gone):
        account = players.find_account(name)
        attempt = f"{source}-{account.id if account else 0}"
        if _by_address.check(source) or (account and _by_name.check(attempt)):
            raise Refused(f"Too many failed logins. Wait {_minutes(_by_name)}, then try again.")
        if account is None:
            _by_address.update(source, "Too many failed logins.")  # The name is not logged: it may be a password.
            way = to_make_one if settings.SKIRMUSH.registration else "ask staff"
            raise Refused(f"There is no character called {quoted(name)}. To make one, {way}.")
        matches = await players.password_matches(account, password)
        if not matches and (bare := players.without_curly_quotes(password)) != password:
            matches = await players.password_matches(account, bare)
        if not matches:
            logger.log_sec(f"Wrong password for {account} (IP: {address}).")
            _by_name.update(attempt, "Too many wrong passwords.")
            _by_address.update(source, "Too many failed logins.")
            raise Refused(f"That is not the password for {account.key}. Try again, or ask staff to reset it.")
    if is_banned(account.key, address) or not account.is_active:
        logger.log_sec(f"Banned login refused: {account} (IP: {address}).")
        raise Refused(BANNED)
    if players.has_spent_password(account):
        raise Refused(f"That one-time password has been used. Ask staff to give {account.key} a new one.")
    if account.attributes.get(players.ONE_TIME):
        account.attributes.add(players.ONE_TIME, "used")
    _by_name.remove(attempt)
    return account


async def register(name: str, password: str, address: str, has_gone: Callable[[], bool] = bool) -> Any:
    if not settings.SKIRMUSH.registration:
        raise Refused(CLOSED)
    if is_banned(names.tidy(name), address):
        raise Refused(BANNED)
    async with turns.taken(address, has_gone):
        if _creations.check(household(address)):
            raise Refused(
                f"{_creations.limit} characters have just been made from your address, which is the limit."
                f" Wait {_minutes(_creations)}, then try again."
            )
        account = await players.create_player(name, password, address)
        if not ipaddress.ip_address(address).is_loopback:  # Whoever is on the game's own machine is its host.
            _creations.update(household(address), "Too many new characters.")
    return account


def _minutes(throttle: Throttle) -> str:
    return counted(max(round(throttle.timeout / 60), 1), "minute")
