"""Addresses beyond the box: the webhook, and origins. A webhook is a secret, so no message here repeats one."""

import re
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

MAX_LENGTH = 1000
_OWN_NETWORKS = [
    ip_network(network)
    for network in ("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1/128", "fc00::/7")
]


def address_mistake(address: str) -> str:
    """What is wrong with it, or nothing."""
    unreadable = "That is not a web address. Copy the webhook's URL whole: it begins with https://."
    if len(address) > MAX_LENGTH or not address.isprintable() or " " in address or "\\" in address:
        return unreadable
    try:
        parts = urlsplit(address)
        host, port = parts.hostname or "", parts.port
        host.encode("idna")
    except ValueError:
        return unreadable
    if parts.scheme not in ("http", "https") or not host or port == 0:
        return unreadable
    if "@" in parts.netloc:
        return "A webhook's address can't hold a user name or a password. Leave out all that comes before the @."
    try:
        number = ip_address(host)
    except ValueError:
        number = None
    if number and (number.is_link_local or number.is_multicast or number.is_unspecified):
        return "No webhook can be at that IP address. Give the address of a machine on your network, or a name."
    own = host == "localhost" or (number is not None and any(number in network for network in _OWN_NETWORKS))
    if parts.scheme == "http" and not own:
        return "Plain http would show the secret to others. Use https, or a loopback or private IP address."
    return ""


def origin_of(address: str) -> str:
    """As a browser writes it in `Origin`. Empty if the address is anything more or less than a site's."""
    try:
        parts = urlsplit(address.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        return ""
    usual = {"http": 80, "https": 443}.get(parts.scheme)
    more = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
    if more or not usual or not re.fullmatch(r"[\w.:-]+", host):
        return ""
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}" + f":{port}" * (port not in (None, usual))
