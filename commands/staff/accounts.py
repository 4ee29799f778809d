"""Renaming and deleting players. A character and its account share a name, so both change together."""

from typing import Any

from django.db import transaction

from typeclasses import bans
from world.audit import service as audit
from world.core import ranks
from world.core.errors import Refused
from world.logins import names
from world.logins.players import require_free
from world.people import finding
from world.present.markup import literal


def rename(staff: Any, player: Any, typed: str) -> str:
    ranks.require_admin(staff)
    account, before = finding.account_of(player), player.key
    if player != staff:
        ranks.require_above(staff.account, account)
    name = names.checked(typed)
    require_free(name, account)
    if bans.is_banned(before, "") or bans.is_banned(name, ""):
        raise Refused("A ban goes by the name, and one of those is banned. Type @ban for the list.")
    if player.seated():
        raise Refused(f"{before} is in a fight. Rename them when it is over.")
    with transaction.atomic():
        account.username = name
        account.save(update_fields=["username"])
        player.key = name
    for session in account.sessions.all():
        session.uname = name
    audit.record(staff.key, f"renamed {before} to {name}")
    player.msg(literal(f"Your name is now {name}. Use it when you next connect."))
    return f"{before} is now {name}, and logs in by that name."


def delete(staff: Any, player: Any, *, confirmed: bool) -> str:
    account, name = finding.account_of(player), player.key
    if not ranks.has(staff, "Developer"):
        raise Refused(f"Only a Developer can delete a player. An Admin can keep one out with @ban {name}.")
    ranks.require_above(staff.account, account)
    if account.id == 1:
        raise Refused(f"{name} is the game's first login, which Evennia needs. Type @ban {name} to close it.")
    if not confirmed:
        raise Refused(f"That would delete {name}, their sheets and their login. Type @destroy/force/override {name}")
    for session in list(account.sessions.all()):
        session.sessionhandler.disconnect(session, "Staff have deleted this character.")
    if not player.delete():
        raise Refused(f"{name} could not be deleted. The server's log says why.")
    account.delete()
    audit.record(staff.key, f"deleted the player {name}")
    return f"{name} is deleted. Scene and fight logs keep what they wrote and did."
