"""The names and the address by which this machine is reached. Nothing here sends a packet."""

import ipaddress
import socket
import struct
import sys
from collections.abc import Iterator

SIOCGIFADDR = 0x8915
# Suffixes that mDNS and home routers put after a machine's name; none can be registered on the internet.
HOME_SUFFIXES = ("", ".local", ".lan", ".home", ".home.arpa", ".localdomain", ".internal")


def is_loopback(address: str) -> bool:
    """Whether an IP address belongs to this machine's loopback interface."""
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return False


def own_names() -> frozenset[str]:
    """The host names that may mean this machine on a home network."""
    return frozenset(_short_name() + suffix for suffix in HOME_SUFFIXES)


def network_address() -> str:
    """What a phone should open: an address on Wi-Fi (perhaps the hotspot), on Ethernet, or else the mDNS name."""
    found = sorted(_interfaces(), key=lambda pair: [not pair[0].startswith(kind) for kind in ("wl", "eth", "en")])
    usable = (address for _, address in found if not is_loopback(address))
    return next(usable, f"{_short_name()}.local")


def _short_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def _interfaces() -> Iterator[tuple[str, str]]:
    if sys.platform != "linux":
        return
    import fcntl

    try:
        names = [name for _, name in socket.if_nameindex()]
    except OSError:  # a sandbox without netlink
        names = ["wlan0", "eth0"]
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for name in names:
            try:
                reply = fcntl.ioctl(handle, SIOCGIFADDR, struct.pack("256s", name.encode()))
            except OSError:  # no IPv4 address
                continue
            yield name, socket.inet_ntoa(reply[20:24])
