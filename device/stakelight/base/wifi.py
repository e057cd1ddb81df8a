"""What the menu, the pages and the driver say to each other about Wi-Fi.

A network's name and password are kept out of every repr and every message, and so out of the log.
"""

import re
import secrets
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

from stakelight.base.errors import StakelightError

MAX_NAME_BYTES = 32
PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
PASSWORD_LENGTH = 12  # 59 bits, and the QR code still has two pixels a module

Mode: TypeAlias = Literal["client", "starting", "hotspot", "joining"]
"""As a client, the box is on a network that it knows, or on none."""


class WifiError(StakelightError):
    """Wi-Fi could not be changed as asked. The message is short enough for the OLED."""


@dataclass(frozen=True, repr=False)
class Credentials:
    """A network's name and WPA2 password. An empty password is an open network's."""

    name: str
    password: str

    def __post_init__(self) -> None:
        if not (self.name and len(self.name.encode(errors="replace")) <= MAX_NAME_BYTES):
            raise WifiError(f"A network's name has 1 to {MAX_NAME_BYTES} bytes. Copy it from the phone's Wi-Fi list.")
        if re.search("[\0-\x1f\ud800-\udfff]", self.name + self.password):
            raise WifiError("The name or the password holds a control character. Type it again.")
        if not (len(self.password.encode()) in (0, *range(8, 64)) or re.fullmatch("[0-9a-fA-F]{64}", self.password)):
            raise WifiError("A Wi-Fi password has 8 to 63 characters. Leave it empty for an open network.")

    @classmethod
    def invented(cls) -> Self:
        """For a new hotspot. The number tells two boxes in one room apart."""
        password = "".join(secrets.choice(PASSWORD_LETTERS) for _ in range(PASSWORD_LENGTH))
        return cls(f"Stakelight {secrets.randbelow(90) + 10}", password)

    @property
    def qr_text(self) -> str:
        """What a phone's camera takes as an offer to join."""
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;"


@dataclass(frozen=True)
class WifiState:
    """`hotspot` is set while it is up. `problem` is why the last change failed, until the next one."""

    mode: Mode = "client"
    hotspot: Credentials | None = None
    problem: str = ""
