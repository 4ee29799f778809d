"""Whom a network address stands for."""

from ipaddress import IPv6Address, IPv6Network, ip_address


def household(address: str) -> str:
    """What limits count by. One IPv6 customer has a whole /64, and could take a new address for every guess."""
    host = ip_address(address)
    if isinstance(host, IPv6Address) and not host.is_loopback:
        return str(host.ipv4_mapped or IPv6Network((int(host), 64), strict=False))
    return address
