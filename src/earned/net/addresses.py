"""Where a request may go: public web servers, and the private hosts that a setting lists."""

import asyncio
import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from httpx2 import URL, InvalidURL

from earned import settings
from earned.net.messages import FetchError, RefusedAddressError

STANDARD_PORTS = {"http": 80, "https": 443}
GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# Not the open internet, though some versions of Python call them global.
SPECIAL = tuple(map(ip_network, ("192.0.0.0/24", "168.63.129.16/32", "2001::/23", "2002::/16")))


def web_url(address: str, base: URL | None = None) -> URL:
    try:
        url = base.join(address) if base else URL(address)
        is_web = url.scheme in STANDARD_PORTS and port_of(url) < 2**16
    except (InvalidURL, ValueError):
        is_web = False
    if not is_web or not re.fullmatch(rb"[\w.:-]+", url.raw_host):
        raise RefusedAddressError("it is not an http or https address")
    if url.userinfo:
        raise RefusedAddressError("its address holds a user name or password")
    return url.copy_with(fragment=None)


def port_of(url: URL) -> int:
    return url.port or STANDARD_PORTS[url.scheme]


def same_origin(first: URL, second: URL) -> bool:
    return (first.scheme, first.netloc) == (second.scheme, second.netloc)


def is_listed(url: URL) -> bool:
    host = f"[{url.host}]" if ":" in url.host else url.host
    return bool({host, f"{host}:{port_of(url)}"} & settings.private_hosts())


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if ip.ipv4_mapped or ip in NAT64:
            ip = IPv4Address(ip.packed[-4:])
        elif ip not in GLOBAL_UNICAST:
            return False
    return ip.is_global and not ip.is_multicast and not any(ip in each for each in SPECIAL)


async def resolve(host: str) -> list[str]:
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise FetchError(f"{host} was not found, or there is no network") from error
    return list(dict.fromkeys(str(address[0]) for *_, address in found))
