"""The names and the address by which this machine is reached. Nothing here sends a packet."""

import ipaddress
import re
import socket

import ifaddr

# Suffixes that mDNS and home routers put after a machine's name; none can be registered on the internet.
HOME_SUFFIXES = ("", ".local", ".lan", ".home", ".home.arpa", ".localdomain", ".internal")
# Adapters, best first: by their names on Linux and macOS, and by their makers' descriptions on Windows.
_LIKELIEST = (r"^wl|wi-?fi|wireless|wlan|802\.11", r"^eth|ethernet|gbe", r"^en")
_VIRTUAL = r"virtual|vmware|hyper-v|vpn|tap-"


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
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # a sandbox without netlink
        adapters = []
    found = [(adapter.nice_name, ip.ip) for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = (
        address for _, address in sorted(found, key=lambda pair: _unlikeliness(*pair)) if not is_loopback(address)
    )
    return next(usable, f"{_short_name()}.local")


def _unlikeliness(adapter: str, address: str) -> list[bool]:
    """Windows gives a link-local address even to an adapter that is unplugged."""
    poor = [ipaddress.ip_address(address).is_link_local, bool(re.search(_VIRTUAL, adapter.lower()))]
    return poor + [not re.search(kind, adapter.lower()) for kind in _LIKELIEST]


def _short_name() -> str:
    return socket.gethostname().partition(".")[0].lower()
