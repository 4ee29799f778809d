"""Giving rank, handing the game over, and listing everyone."""

import time
from collections.abc import Iterator
from typing import Any

from django.db.models import Q
from django.db.models.functions import Lower
from evennia.accounts.models import AccountDB
from evennia.comms.models import ChannelDB
from evennia.server.models import ServerConfig

from world.audit import service as audit
from world.channels.service import STAFF_CHANNEL
from world.core import ranks
from world.core.errors import Refused
from world.core.features import Notice
from world.core.leaves import Leaf, leaf_of
from world.core.saving import saving
from world.people import finding
from world.present import notices
from world.present.markup import literal

OFFER_DAYS = 7
_OFFER = "ownership_offer"


def staff() -> list[Any]:
    """Their accounts."""
    ranked = Q(db_tags__db_tagtype="permission", db_tags__db_key__iregex=f"^({'|'.join(ranks.GRANTED)})s?$")
    return list(AccountDB.objects.filter(ranked | Q(is_superuser=True)).distinct().order_by("username"))


def roll(asker: Any, start: str, page: int) -> Leaf:
    """Everyone's accounts, or those whose names begin so."""
    ranks.require_staff(ranks.is_staff(asker))
    leaf = leaf_of(AccountDB.objects.filter(username__istartswith=start).order_by(Lower("username")), page)
    audit.record(asker.key, "listed the players")
    return leaf


def set_rank(by: Any, person: Any, wanted: str) -> None:
    ranks.require_admin(by)
    account = finding.account_of(person)
    ranks.require_above(by.account, account)
    if not ranks.outranks(by.account, wanted):
        raise Refused(f"You can give only a rank below your own, which is {ranks.rank_of(by.account)}.")
    if ranks.rank_of(account) == wanted:
        raise Refused(f"{person.key} already has {wanted} rank. Type +staff for the list.")
    _give(account, wanted)
    audit.record(by.key, f"gave {account.key} the rank {wanted}")
    person.msg(literal(f"{by.key} gives you {wanted} rank. Type +help to see your commands."))


def _give(account: Any, rank: str) -> None:
    for holder in (account, account.own_character):
        holder.permissions.remove([name + ending for name in ranks.GRANTED for ending in ("", "s")])
    account.permissions.add(rank)
    for channel in ChannelDB.objects.filter(db_key=STAFF_CHANNEL):
        (channel.disconnect if rank == ranks.PLAYER else channel.connect)(account)


def _require_owner(character: Any) -> None:
    if not character.is_superuser:
        raise Refused("Only the owner can hand the game over. Type +staff to see who that is.")


def offer_game(owner: Any, heir: Any) -> None:
    """It takes the place of any earlier offer."""
    _require_owner(owner)
    if finding.account_of(heir).is_superuser:
        raise Refused(f"{heir.key} owns the game already. Name someone else.")
    with saving():
        ServerConfig.objects.conf(_OFFER, f"{owner.account.id} {heir.id} {int(time.time())}")
    audit.record(owner.key, f"offered the game to {heir.key}")
    for notice in game_on_offer(heir):
        notices.tell(heir, notice.text)


def _offerer(heir: Any) -> Any:
    """The account of the owner whose offer to this character stands, or None."""
    owner, offered_to, at = map(int, ServerConfig.objects.conf(_OFFER, default="0 0 0").split())
    if offered_to != heir.id or time.time() - at > OFFER_DAYS * 86_400:
        return None
    return AccountDB.objects.filter(id=owner, is_superuser=True).first()


def game_on_offer(character: Any) -> Iterator[Notice]:
    if owner := _offerer(character):
        yield Notice(f"{owner.key} offers you ownership of this game. Type +staff/accept or +staff/decline.")


def call_off(character: Any) -> None:
    """By either side."""
    if not (ServerConfig.objects.conf(_OFFER) and (character.is_superuser or _offerer(character))):
        raise Refused("There is no offer of ownership for you to answer. Type +staff to see who owns the game.")
    with saving():
        ServerConfig.objects.conf(_OFFER, delete=True)
    audit.record(character.key, "called off the offer of the game")
    notices.recount([character])


def accept_game(heir: Any) -> Any:
    """The old owner, whose account it gives, stays on as a Developer."""
    old, new = _offerer(heir), finding.account_of(heir)
    if old is None:
        raise Refused("Nobody is offering you the game. The owner does that with +staff/owner <name>.")
    with saving():
        for account in (old, new):
            AccountDB.objects.filter(id=account.id).update(is_superuser=account is new, is_staff=account is new)
        ServerConfig.objects.conf(_OFFER, delete=True)
        # Evennia locks the first character against everyone, and counts on its player being above all locks.
        old.own_character.locks.add(old.own_character.get_default_lockstring(account=old))
    for account in (old, new):
        account.is_superuser = account.is_staff = account is new
        _give(account, ranks.GRANTED[-1])
        for holder in (account, account.own_character):
            holder.locks.cache_lock_bypass(holder)
    audit.record(new.key, f"took over the game from {old.key}")
    old.msg(literal(f"{new.key} now owns the game. You have Developer rank."))
    notices.recount([heir])
    return old
