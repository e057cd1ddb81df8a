"""What the daemon tells the panel, and what the panel may ask of it."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from stakelight.base.wifi import WifiState

Button: TypeAlias = Literal["1", "2", "3", "4", "undo", "minus", "plus", "go"]
Colour: TypeAlias = tuple[int, int, int]
Power: TypeAlias = Literal["on", "dim", "off"]
Role: TypeAlias = Literal["gm", "player", "viewer"]


@dataclass(frozen=True)
class PairingCode:
    """A one-time code on offer. `url` goes into the QR code; `address` (host and port) and `code` are for typing."""

    role: Role
    code: str
    url: str
    address: str
    seat: int = 0
    """The id of the seat that it invites a player to."""


@dataclass(frozen=True)
class Status:
    """Facts about the box that are no part of the table's state. A time of 0 seconds means never."""

    camera: bool = True
    has_camera: bool = True
    """False if the config says that there is none, which is no fault."""
    strip: bool = True
    buzzer: bool = False
    unsaved: bool = False
    campaign: str = ""
    campaigns: tuple[str, ...] = ()
    network_forced: bool = False
    """The config file, or a phone that is the camera, holds the network on, so the menu can't switch it off."""
    pairing: PairingCode | None = None
    phones: int = 0
    players: frozenset[int] = frozenset()
    """The ids of the seats that have a phone."""
    wifi: WifiState = field(default_factory=WifiState)
    dim_after: float = 120.0
    sleep_after: float = 600.0


@dataclass(frozen=True)
class ShutDown:
    """Power the Pi off."""


@dataclass(frozen=True)
class NewCampaign:
    """Start a campaign and switch to it. The name is not among `Status.campaigns`."""

    name: str


@dataclass(frozen=True)
class SwitchCampaign:
    name: str


@dataclass(frozen=True)
class StartPairing:
    """Offer a one-time code, and keep it in `Status.pairing` until it is used, too old or no longer shown."""

    role: Role
    seat: int = 0
    """The id of a player's."""


@dataclass(frozen=True)
class RevokePhone:
    """Unpair the phones of the seat with this id."""

    seat: int


@dataclass(frozen=True)
class ForgetPhones:
    """Unpair every phone."""


@dataclass(frozen=True)
class StartHotspot:
    """Make the box a Wi-Fi network, if it is not one. `renew` gives that a new name and password."""

    renew: bool = False


@dataclass(frozen=True)
class StopHotspot:
    """Go back to whichever known network is in reach."""


Request: TypeAlias = (
    ShutDown | NewCampaign | SwitchCampaign | StartPairing | RevokePhone | ForgetPhones | StartHotspot | StopHotspot
)
