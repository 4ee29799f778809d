"""Making players and keeping their passwords. Each Deferred fails with Refused when the request is not allowed."""

from typing import Any

from django.conf import settings
from django.contrib.auth import hashers, password_validation
from django.core.exceptions import ValidationError
from django.db import transaction
from evennia.accounts.models import AccountDB
from evennia.comms.models import ChannelDB
from evennia.objects.models import ObjectDB
from evennia.server.signals import SIGNAL_ACCOUNT_POST_CREATE
from evennia.utils import create, logger
from twisted.internet.defer import Deferred

from world.core.errors import Refused
from world.core.matching import is_quoted, same_name
from world.core.pacing import off_reactor, own_turn
from world.logins import names
from world.people import personas

LONGEST_PASSWORD = 256
PASSWORD_CHANGED = "Disconnected: this character's password was changed. Connect again with the new one, or ask staff."
ONE_TIME = "one_time_password"
"""An Attribute of an account that has not chosen a password: "unused" or "used"."""
_READ_AT_LOGIN = ("FIRST_LOGIN", "_saved_protocol_flags", "_quell", ONE_TIME)


def find_account(name: str) -> Any:
    """The account of this whole name, however it is typed, or None. Of names that fold alike, the nearest."""
    name = " ".join(name.split())
    if not name or len(name) > names.LONGEST * 4:
        return None
    if name.isascii() and (found := AccountDB.objects.filter(username__iexact=name).first()):
        return found
    # A database knows the case of ASCII letters at best.
    known = dict(AccountDB.objects.order_by("id").values_list("username", "id"))
    alike = same_name(name, known)
    return AccountDB.objects.filter(id=known[alike[0]]).first() if alike else None


def without_curly_quotes(password: str) -> str:
    """A phone curls the quotes around a password. Stored ones may hold theirs, so logging in tries both."""
    return password[1:-1] if len(password) > 1 and not password.isascii() and is_quoted(password) else password


def end_other_connections(account: Any, kept: Any = None) -> int:
    """After a change of password, whoever came in by the old one goes. Gives how many did."""
    others = [session for session in account.sessions.all() if session is not kept]
    for session in others:
        session.sessionhandler.disconnect(session, PASSWORD_CHANGED)
    return len(others)


async def load(account: Any) -> None:
    """Fill the caches that logging in reads, a few queries a turn. Evennia would make them all in one."""
    await own_turn()
    account.permissions.all()
    for name in _READ_AT_LOGIN:
        account.attributes.get(name)
    await own_turn()
    if character := account.db._last_puppet:
        character.permissions.all()
        await own_turn()
        character.attributes.get("prelogout_location")
        character.tags.all()


def create_player(name: str, password: str, address: str = "") -> Deferred[Any]:
    """An account with a character of the same name, in the starting room. The result is the account."""
    return Deferred.fromCoroutine(_create_player(name, password, address))


def set_password(account: Any, password: str) -> Deferred[None]:
    def store(hashed: str) -> None:
        _store_hash(account, hashed)
        account.attributes.remove(ONE_TIME)
        logger.log_sec(f"Password changed for {account}.")

    return off_reactor(_checked_hash, account.username, password).addCallback(store)


def password_matches(account: Any, password: str) -> Deferred[bool]:
    return Deferred.fromCoroutine(_password_matches(account, password))


async def _password_matches(account: Any, password: str) -> bool:
    stored = account.password
    matches, outdated = await off_reactor(hashers.verify_password, password, stored)
    stronger = await off_reactor(hashers.make_password, password) if matches and outdated else None
    if account.password != stored:  # It changed while we were hashing.
        return await _password_matches(account, password)
    if stronger:
        _store_hash(account, stronger)
    return bool(matches)


def _store_hash(account: Any, hashed: str) -> None:
    AccountDB.objects.filter(id=account.id).update(password=hashed)
    account.password = hashed


def _checked_hash(name: str, password: str) -> str:
    if len(password) > LONGEST_PASSWORD:
        raise Refused(f"A password has at most {LONGEST_PASSWORD} characters. Choose a shorter one.")
    try:
        password_validation.validate_password(password, _Named(name))
    except ValidationError as error:
        raise Refused(f"{error.messages[0]} Choose another password.") from None
    return str(hashers.make_password(password))


class _Named:
    """As much of an account as Django's password checks look at."""

    _meta = AccountDB._meta

    def __init__(self, username: str) -> None:
        self.username = username


def require_free(name: str, account: Any = None) -> None:
    """`account` is the one that would take the name."""
    if (taken := find_account(name)) not in (None, account):
        raise Refused(f"There is already a character called {taken.key}. Choose another name.")
    if personas.alias_holder(name) not in (None, account and account.own_character.id):
        raise Refused(f"{name} is someone's alias. Choose another name.")


def has_spent_password(account: Any) -> bool:
    return bool(account and account.attributes.get(ONE_TIME) == "used")


async def _create_player(typed: str, password: str, address: str) -> Any:
    name = names.checked(typed)
    require_free(name)
    hashed = await off_reactor(_checked_hash, name, password)
    await own_turn()
    return make_player(name, hashed, address)


def make_player(name: str, hashed: str, address: str = "") -> Any:
    require_free(name)
    made: list[Any] = []
    try:
        with transaction.atomic():
            made.append(account := create.create_account(name, None, None))
            _store_hash(account, hashed)
            # Evennia's create_character would strip the name of its accents.
            character = create.create_object(settings.BASE_CHARACTER_TYPECLASS, name)
            made.append(character)
            _introduce(account, character, address)
    except Exception:
        for thing in made:  # A rollback does not reach Evennia's caches.
            thing.flush_from_cache(force=True)
        raise
    logger.log_sec(f"Account created: {account} (IP: {address or 'none'}).")
    SIGNAL_ACCOUNT_POST_CREATE.send(sender=account, ip=address)
    return account


def _introduce(account: Any, character: Any, address: str) -> None:
    character.permissions.batch_add(*account.permissions.all())
    # Like anyone who is not connected, it is nowhere until it logs in.
    character.db.prelogout_location = ObjectDB.objects.get_id(settings.START_LOCATION)
    account.at_post_create_character(character, ip=address)
    character.locks.add(character.get_default_lockstring(account=account))
    account.attributes.batch_add(("FIRST_LOGIN", True), ("creator_ip", address))
    for description in settings.DEFAULT_CHANNELS:
        channel = ChannelDB.objects.get_channel(description["key"])
        if channel and channel.access(account, "listen"):
            channel.connect(account)
