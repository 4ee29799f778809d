"""Names and addresses that may not log in. Evennia's own list matches 10.0.0.45 against a ban on 10.0.0.4."""

from ipaddress import IPv6Address, ip_address, ip_network

import msgspec
from evennia.server.models import ServerConfig

from world.core.matching import fold

_KEY = "bans"


class Ban(msgspec.Struct, frozen=True):
    target: str
    """An account's name, or a network."""
    is_site: bool
    by: str
    date: str
    reason: str

    def covers(self, name: str, address: str) -> bool:
        if not self.is_site:
            return fold(name) == fold(self.target)
        try:
            host = ip_address(address.strip())
        except ValueError:
            return False
        return ((host.ipv4_mapped or host) if isinstance(host, IPv6Address) else host) in ip_network(self.target)


def site(typed: str) -> str:
    """The network that an address or a range means, in one spelling; or nothing, if it is neither."""
    try:
        network = ip_network(typed, strict=False)
    except ValueError:
        return ""
    return str(network.network_address if network.num_addresses == 1 else network)


def load() -> list[Ban]:
    return msgspec.json.decode(ServerConfig.objects.conf(_KEY, default="[]"), type=list[Ban])


def save(bans: list[Ban]) -> None:
    ServerConfig.objects.conf(_KEY, msgspec.json.encode(bans).decode())


def is_banned(name: str, address: str) -> bool:
    return any(ban.covers(name, address) for ban in load())
