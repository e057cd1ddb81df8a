"""The forms of the camera setting, as far as they can be told apart without OpenCV."""

import re

PHONE = "phone"
WEBCAM_PREFIX = "webcam:"
"""Before a webcam's name, which unlike its number stays the same when others are plugged in."""

_ADDRESS = re.compile(r"(\w+:/+)(?:[^/?#]*@)?([^/?#]*)([^?#]*)(.*)", re.DOTALL)


def is_address(setting: str) -> bool:
    return "://" in setting


def without_password(setting: str) -> str:
    """The setting as it may be shown or logged. Cameras take passwords before the host, in the path and after it."""
    parts = _ADDRESS.fullmatch(setting.strip())
    if not (parts and is_address(setting)):
        return re.sub(r"(?s)(?<=\w\w):.*@", ":...@", setting)  # an address that lacks its beginning
    scheme, host, path, rest = parts.groups()
    if "@" in path + rest or not re.fullmatch(r"([\w.-]+|\[[\w:.%]+\])(:\d+)?", host):
        return f"{scheme}..."  # there is no telling where the password ends
    return scheme + host + (path if re.fullmatch(r"[\w./-]*", path) else "/...")
